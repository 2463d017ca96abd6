#!/usr/bin/env bash
# A compiler launcher that takes the kernels' objects from the build under test, which saves minutes.
# It compiles all else, and each source that differs without CUDA.
set -euo pipefail
# CMake's command ends in: -o OBJECT -c SOURCE
object=${*: -3:1} source=${*: -1}
compiler=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$VOXELCUT_BUILD/CMakeCache.txt")
if [[ $1 -ef $compiler && $object == Kernels/*.o && -f $VOXELCUT_BUILD/$object ]] &&
  ! grep -q VOXELCUT_HAS_CUDA "$source"; then
  exec cp "$VOXELCUT_BUILD/$object" "$object"
fi
exec "$@"
