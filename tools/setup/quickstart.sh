#!/usr/bin/env bash
# Installs what is needed, builds nvvmify, and compiles and runs an example.
source "$(dirname "$0")/common.sh"

tools/setup/setup.sh
if [[ ! -L $NVVMIFY_DEPS/toolkit ]]; then
  advice="To use the CUDA that was fetched: export CUDA_HOME=$NVVMIFY_DEPS/toolkit"
fi
export CUDA_HOME=$NVVMIFY_DEPS/toolkit
configure build clang-22 clang++-22
cmake --build build --target nvvmify-command nvvmify-plugin

show() {
  echo "\$ $*"
  "$@"
}

if build/bin/nvvmify info --json | python3 -c 'import json, sys; sys.exit(not json.load(sys.stdin)["gpus"])'; then
  show build/bin/nvvmify compile docs/saxpy.ll -o build/saxpy.cubin
  show build/bin/nvvmify run docs/saxpy.ll --block=8 -- i32=8 f32=2 f32:8=1.. f32:8=10:print
else
  show build/bin/nvvmify compile docs/saxpy.ll --arch=sm_90 -o build/saxpy.cubin
  echo "There is no NVIDIA GPU here, so this stops at build/saxpy.cubin."
fi
echo "${advice:-Done.}"
