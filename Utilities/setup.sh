# Shared by run.sh, test.sh and lint.sh: installs missing Debian packages, and builds in build/.
# shellcheck shell=bash

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)

# Usage: install_packages SECTION... for the [sections] of packages.txt.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian. Install what Utilities/packages.txt lists, if the build fails." >&2
    return
  fi
  local section listed package missing=() sudo=()
  for section; do
    listed=$(sed -n "/^\[$section\]/,/^\$/{/^[[#]/!p}" "$root/Utilities/packages.txt")
    for package in $listed; do
      [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
        missing+=("$package")
    done
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  # --no-remove: python3-paraview conflicts with python3-vtk9, which is the user's to give up.
  if ! { "${sudo[@]}" apt-get update -qq &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --no-install-recommends --no-remove "${missing[@]}"; } >&2; then
    echo "That failed. As root, run: apt-get install --no-install-recommends ${missing[*]}" >&2
    return 1
  fi
}

# Usage: build [CMAKE_OPTION...]. VOXELCUT_PRESET names a preset that builds in build/.
build() {
  local log=$root/build/configure.log
  mkdir -p "$root/build"
  echo "Configuring in $root/build" >&2
  if ! cmake -S "$root" --preset "${VOXELCUT_PRESET:-default}" "$@" >"$log" 2>&1; then
    cat "$log" >&2
    return 1
  fi
  grep 'VoxelCut: ' "$log" | sed 's/^-- //' >&2
  cmake --build "$root/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >&2
}
