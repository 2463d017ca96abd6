#!/usr/bin/env bash
# Installs what is missing, builds in build/, and runs the tests. Arguments go to ctest.
set -euo pipefail
# shellcheck source=Utilities/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

install_packages build test
build -DBUILD_TESTING=ON
status=0
ctest --test-dir "$root/build" --output-on-failure --no-tests=error --timeout 900 \
  --parallel "$(nproc)" "$@" || status=$?
/usr/bin/python3 "$root/Utilities/skipped.py" "$root/build/Testing/Temporary/LastTest.log"
exit "$status"
