"""Usage: skipped.py LAST_TEST_LOG. Says which tests were skipped, and why."""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path


def skips_by_reason(log: str) -> dict[str, Counter[str]]:
    """For each reason, how many tests of each suite it stopped."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for count, suite, reason in re.findall(r"^SKIPPED \[(\d+)\] \S*?(\w+)\.py\S* (.*)", log, re.M):
        found[reason][suite] += int(count)
    for reason, suite in re.findall(r": Skipped\n(.*)\n\s*\[  SKIPPED \] (\w+)", log):
        found[reason][suite] += 1
    return found


def main(log: str) -> None:
    skips = skips_by_reason(Path(log).read_text(errors="replace"))
    if not skips:
        print("No test was skipped.")
    for reason, suites in skips.items():
        print(f"Skipped {suites.total()}: {reason}\n  In {', '.join(sorted(suites))}")


if __name__ == "__main__":
    main(*sys.argv[1:])
