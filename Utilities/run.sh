#!/usr/bin/env bash
# Installs what is missing, builds in build/, and runs `voxelcut ARGS` (the demo if there are none).
set -euo pipefail
# shellcheck source=Utilities/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

install_packages build
build -DBUILD_TESTING=OFF
exec "$root/build/bin/voxelcut" "${@:-demo}"
