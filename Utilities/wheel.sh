#!/usr/bin/env bash
# Builds the binary wheel in dist/, for manylinux_2_28. It needs micromamba, and nvcc 12.8 or later.
set -euo pipefail
# shellcheck source=Utilities/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"
cd "$root"

if ! command -v micromamba >/dev/null; then
  echo "Install micromamba first. It fetches a compiler that builds for older systems." >&2
  exit 1
fi
install_packages wheel
work=$root/build-wheel
tools=$work/tools
if [[ ! -x $tools/bin/auditwheel ]]; then
  # Later builds of oneTBB and LERC need a newer C++ runtime than manylinux_2_28 allows.
  micromamba create --quiet --yes --prefix "$tools" --channel conda-forge \
    gxx_linux-64=13 sysroot_linux-64=2.28 python=3.12 pip cmake ninja patchelf pkg-config \
    tbb-devel=2021.7 lerc=4.0.0=h27087fc_0 libtiff libutf8proc nlohmann_json pugixml zlib
  # So does every build of Highway there. Debian's does not.
  cp -r /usr/include/hwy "$tools/include"
  "$tools/bin/pip" install --quiet auditwheel
fi
mkdir -p "$work/highway"
cp -L /usr/lib/x86_64-linux-gnu/libhwy.so.1 "$tools/lib"
cat >"$work/highway/hwy-config.cmake" <<END
add_library(hwy::hwy SHARED IMPORTED)
set_target_properties(hwy::hwy PROPERTIES IMPORTED_LOCATION "$tools/lib/libhwy.so.1"
  INTERFACE_INCLUDE_DIRECTORIES "$tools/include" INTERFACE_COMPILE_DEFINITIONS HWY_SHARED_DEFINE)
END

# The libraries that go inside ask for their licences to go with them.
licences=$work/licences
mkdir -p "$licences"
for name in lerc libdeflate libjpeg-turbo liblzma libtiff libutf8proc libwebp-base nlohmann_json \
  pugixml tbb zstd; do
  unpacked=$(grep -ohP '"extracted_package_dir": "\K[^"]+' "$tools/conda-meta/$name"-[0-9]*.json)
  cp -rT "$unpacked/info/licenses" "$licences/$name"
done
cp /usr/share/doc/libhwy-dev/copyright "$licences/highway"

compiler=$tools/bin/x86_64-conda-linux-gnu
export PATH=$tools/bin:$PATH CC=$compiler-gcc CXX=$compiler-g++ CUDAHOSTCXX=$compiler-g++
export LDFLAGS="-static-libstdc++ -Wl,-rpath-link,$tools/lib"
rm -rf "$work/plain"
pip wheel --no-deps --wheel-dir "$work/plain" . -C "build-dir=$work/cmake" \
  -C cmake.define.VOXELCUT_CUDA=ON -C cmake.define.VOXELCUT_EVERY_GPU=ON \
  -C "cmake.define.CMAKE_PREFIX_PATH=$tools" -C "cmake.define.hwy_DIR=$work/highway" \
  -C "cmake.define.VOXELCUT_LICENCES=$licences"
LD_LIBRARY_PATH=$tools/lib auditwheel repair --plat manylinux_2_28_x86_64 --only-plat \
  --wheel-dir dist "$work"/plain/*.whl
