#!/usr/bin/env bash
# Builds the release into build/dist: a manylinux_2_28 wheel and an archive. It
# needs micromamba, mamba or conda, and takes all else from conda-forge.
source "$(dirname "$0")/common.sh"

[[ $(uname -m) == x86_64 ]] || die "the release is built on x86-64 only"
from_conda release {llvmdev,clangxx,lld}=22.1 {libgcc,libstdcxx}-devel_linux-64=14 \
  sysroot_linux-64=2.28 auditwheel ccache cmake ninja patchelf pip python=3.12 zlib zstd-static
from_conda release-gcc {libgcc,libstdcxx}-{devel_linux-64,ng}=9.5

# An active conda environment sets these for its own compilers.
unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH LIBRARY_PATH LD_LIBRARY_PATH
PATH=$NVVMIFY_DEPS/release/bin:$PATH

# The release holds zstd, whose licence must go with it. Only the package has that.
licence=$NVVMIFY_DEPS/release/LICENSE-zstd.txt
if [[ ! -e $licence ]]; then
  package=$(python3 -c 'import json, sys; print(json.load(sys.stdin)["extracted_package_dir"])' \
    <"$NVVMIFY_DEPS"/release/conda-meta/zstd-static-*.json)
  cp "$package/info/licenses/LICENSE" "$licence"
fi

cmake -S . -B build/release -G Ninja --toolchain "$PWD/cmake/Manylinux.cmake" -DNVVMIFY_BUILD_TESTS=OFF
cmake --build build/release

packed=build/release/packed
rm -rf $packed build/dist
pip wheel --quiet --no-index --no-cache-dir --config-settings build-dir="$PWD/build/release" \
  --wheel-dir $packed ./tools/python
auditwheel repair --plat manylinux_2_28_x86_64 --only-plat --wheel-dir build/dist $packed/*.whl
cpack --config build/release/CPackConfig.cmake -B $packed
mv $packed/*.tar.gz build/dist
ls -sh1 build/dist/*
