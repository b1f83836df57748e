#!/usr/bin/env bash
# Installs what is needed, builds nvvmify, and compiles and runs an example.
# Arguments go to setup.sh.
source "$(dirname "$0")/common.sh"

tools/setup/setup.sh "$@"
export CUDA_HOME=$NVVMIFY_DEPS/toolkit
configure build clang-22 clang++-22
cmake --build build --target nvvmify-python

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

# The toolchain comes last, so that its Python and its g++ don't hide the user's.
{
  printf 'export PATH=%q:$PATH\n' "$PWD/build/bin"
  [[ ! -d $toolchain ]] || printf 'export PATH=$PATH:%q\n' "$toolchain/bin"
  printf 'export PYTHONPATH=%q${PYTHONPATH:+:$PYTHONPATH}\n' "$PWD/build/python"
  [[ -L $CUDA_HOME ]] || printf 'export CUDA_HOME=%q\n' "$CUDA_HOME"
} >build/env.sh
echo "To use this build in your shell: source build/env.sh"
