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
    tbb-devel=2021.7 lerc=4.0.0=h27087fc_0 bzip2 libtiff libutf8proc nlohmann_json openjpeg pugixml zlib
  # So do its builds of Highway and CharLS. Debian's do not.
  cp -r /usr/include/{hwy,charls,gdcm-3.0,minizip} "$tools/include"
  "$tools/bin/pip" install --quiet auditwheel
fi
mkdir -p "$work/highway"
cp -P /usr/lib/x86_64-linux-gnu/lib{hwy,charls,gdcmjpeg8,gdcmjpeg12,gdcmjpeg16,minizip}.so* "$tools/lib"
printf 'Name: charls\nDescription: JPEG-LS\nVersion: 2.4\nLibs: -L%s -lcharls\n' "$tools/lib" \
  >"$tools/lib/pkgconfig/charls.pc"
printf 'Name: minizip\nDescription: Zip\nVersion: 1.1\nLibs: -L%s -lminizip\n' "$tools/lib" \
  >"$tools/lib/pkgconfig/minizip.pc"
cat >"$work/highway/hwy-config.cmake" <<END
add_library(hwy::hwy SHARED IMPORTED)
set_target_properties(hwy::hwy PROPERTIES IMPORTED_LOCATION "$tools/lib/libhwy.so.1"
  INTERFACE_INCLUDE_DIRECTORIES "$tools/include" INTERFACE_COMPILE_DEFINITIONS HWY_SHARED_DEFINE)
END

# The libraries that go inside ask for their licences to go with them.
licences=$work/licences
mkdir -p "$licences"
for name in bzip2 lerc libdeflate libjpeg-turbo liblzma libtiff libutf8proc libwebp-base nlohmann_json \
  openjpeg pugixml tbb zstd; do
  unpacked=$(grep -ohP '"extracted_package_dir": "\K[^"]+' "$tools/conda-meta/$name"-[0-9]*.json)
  cp -rT "$unpacked/info/licenses" "$licences/$name"
done
for name in charls gdcm hwy minizip; do
  cp "/usr/share/doc/lib$name-dev/copyright" "$licences/$name"
done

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
