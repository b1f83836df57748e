#!/usr/bin/env bash
# Installs what is needed, builds with clang and with g++, and runs every test
# and lint. Tests that need a GPU are listed as unsupported where there is none.
source "$(dirname "$0")/common.sh"

tools/setup/setup.sh --tests
export CUDA_HOME=$NVVMIFY_DEPS/toolkit

configure build clang-22 clang++-22 -DNVVMIFY_WERROR=ON
cmake --build build --target all nvvmify-test-depends
/usr/lib/llvm-22/bin/lit -sv --show-unsupported --param rebuild=1 build/test

# This build is only for g++'s diagnostics, so it needs no optimization.
configure build/gcc gcc g++ -DNVVMIFY_WERROR=ON -DCMAKE_BUILD_TYPE=None
cmake --build build/gcc --target all nvvmify-test-depends

tools/setup/lint.sh
echo "All tests and lints pass."
