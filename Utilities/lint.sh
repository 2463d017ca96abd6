#!/usr/bin/env bash
# Checks the format and the lint of every source. Run it after test.sh, whose build it reads.
set -euo pipefail
# shellcheck source=Utilities/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"
cd "$root"

install_packages lint
tools=build/lint-tools/bin
if ! cmp -s Utilities/lint-requirements.txt build/lint-tools/requirements.txt; then
  /usr/bin/python3 -m venv build/lint-tools
  $tools/pip install --quiet --requirement Utilities/lint-requirements.txt
  cp Utilities/lint-requirements.txt build/lint-tools/requirements.txt
fi

git ls-files -z --cached --others --exclude-standard '*.h' '*.cxx' '*.cu' '*.cuh' |
  xargs -0 clang-format --dry-run --Werror
shellcheck .ci/run Utilities/*.sh Testing/Install/*.sh
$tools/ruff format --check .
$tools/ruff check .
$tools/mypy
$tools/python Utilities/tidy.py $tools/clang-tidy build
