// clang-format off
// Options on the command line overrule those in the environment.
// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{compile} = %clang_cuda --offload-arch=sm_90 -O2 -fpass-plugin=%plugin %s
// DEFINE: %{ptx} = %{compile} --cuda-device-only -S -o -
// RUN: %{ptx} -mllvm -nvvmify-options=--ftz | grep mul.ftz
// RUN: env NVVMIFY_OPTIONS=--ftz %{ptx} -mllvm '-nvvmify-options=--fma --no-ftz' | not grep ftz
// RUN: not %{ptx} -mllvm -nvvmify-options=--ftz -mllvm -nvvmify-options=--fzt 2>&1 \
// RUN:   | grep "nvvmify: -nvvmify-options: unknown option 'fzt'"
// RUN: llc -load-pass-plugin=%plugin -nvvmify-options=--dump-dir=dump -mcpu=sm_90 %S/../Inputs/store.ll -o out && ls dump

// ccache sees them, as it does no variable of ours.
// RUN: export CCACHE_DIR=%t/ccache CCACHE_STATSLOG=%t/log
// RUN: for option in ftz ftz no-ftz; do ccache %{compile} -c -o $option.o -mllvm -nvvmify-options=--$option || exit 1; done
// RUN: grep -E '^(cache_miss|.*_cache_hit)$' log | FileCheck %s && not cmp ftz.o no-ftz.o
// CHECK:      cache_miss
// CHECK-NEXT: cache_hit
// CHECK-NEXT: cache_miss
// clang-format on

__global__ void square(float *X) { *X *= *X; }
