#!/usr/bin/env bash
# Installs what is needed, builds with clang and with g++, and runs every test
# and lint. Tests that need a GPU are listed as unsupported where there is none.
# Arguments go to setup.sh.
source "$(dirname "$0")/common.sh"

tools/setup/setup.sh --tests "$@"
export CUDA_HOME=$NVVMIFY_DEPS/toolkit

configure build clang-22 clang++-22 -DNVVMIFY_WERROR=ON
cmake --build build --target all nvvmify-test-depends
slow=(--param rebuild=1)
if [[ $conda && $(uname -m) == x86_64 ]]; then
  tools/setup/release.sh
  slow+=(--param release=1)
fi
PATH=$toolchain/bin:/usr/lib/llvm-22/bin:$PATH lit -sv --show-unsupported "${slow[@]}" build/test

# This build is only for g++'s diagnostics, so it needs no optimization.
configure build/gcc gcc g++ -DNVVMIFY_WERROR=ON -DCMAKE_BUILD_TYPE=None
cmake --build build/gcc --target all nvvmify-test-depends

tools/setup/lint.sh
echo "All tests and lints pass."
