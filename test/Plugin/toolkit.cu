// clang's toolkit has the ptxas that reads the PTX, so it outranks CUDA_HOME.
// REQUIRES: cuda-12.4
// RUN: rm -rf %t && mkdir -p %t/cuda/{bin,lib64} && cd %t
// RUN: ln -s %deps/cuda-12.4/nvvm %cuda/include cuda && touch cuda/bin/ptxas
// DEFINE: %{ptx} = clang++ -nogpuinc --cuda-path=%t/cuda -Wno-unknown-cuda-version \
// DEFINE:   --offload-arch=sm_80 --cuda-device-only -fpass-plugin=%plugin -S %s -o -
// RUN: %{ptx} -fintegrated-cc1 | grep 'release 12\.4'
// RUN: %{ptx} -fno-integrated-cc1 | grep 'release 12\.4'
// RUN: env NVVMIFY_OPTIONS=--cuda-path=%cuda %{ptx} | not grep 'release 12\.4'

__attribute__((device)) int one() { return 1; }
