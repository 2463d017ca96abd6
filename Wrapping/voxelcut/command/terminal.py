"""What the command shows: its report, its warnings and its progress."""

import json
import sys
import time
from collections.abc import Iterable, Sequence
from typing import Any

_START = time.monotonic()
_WIDTH = 40
_CLEAR_LINE = "\r\x1b[K"


def show_progress(fraction: float) -> None:
    """On a terminal, once the work has taken long enough to wait for."""
    if sys.stderr.isatty() and (seconds := time.monotonic() - _START) > 0.25:
        bar = ("#" * round(fraction * _WIDTH)).ljust(_WIDTH, ".")
        print(f"\r[{bar}] {fraction:4.0%} {seconds:.0f} s", end="", file=sys.stderr, flush=True)


def _clear_progress() -> None:
    if sys.stderr.isatty():
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)


def say(text: str) -> None:
    _clear_progress()
    print(text)


def json_text(facts: dict[str, Any]) -> str:
    """JSON has neither NaN nor infinity, so they become null."""
    return json.dumps(json.loads(json.dumps(facts), parse_constant=lambda _: None), indent=2)


def say_json(facts: dict[str, Any]) -> None:
    say(json_text(facts))


def say_shift(shift: Sequence[float]) -> None:
    say("Shifted the mesh by {!r} {!r} {!r}. Subtract that to place it on the scan.".format(*shift))


def warn(text: str) -> None:
    _clear_progress()
    print(f"voxelcut: {text}", file=sys.stderr, flush=True)


def warn_all(texts: Iterable[str]) -> None:
    for text in texts:
        warn(text)
