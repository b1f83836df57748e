//===- Hooks.cpp - What programs built with `adapt` call ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No header declares these. tools/plugin/HostLaunches.cpp puts calls of them
// into programs, so they must never change. Each takes the arguments of the
// function that it stands in for, and then a RuntimeCalls.
//
//===----------------------------------------------------------------------===//

#include "Runtime/CudaPrograms.h"

using namespace nvvmify;

namespace {
/// cudaLaunchConfig_t.
struct RuntimeConfig {
  Dim3 Grid, Block;
  size_t SharedMemory;
  CUstream_st *On;
  const void *Attributes;
  unsigned NumAttributes;
};
} // namespace

static_assert(sizeof(Dim3) == 12 && std::is_trivially_copyable_v<Dim3>,
              "it must be passed as CUDA's dim3 is");

template <typename Returned = int, typename... Ts>
static Returned forward(const RuntimeCalls *Calls, Ts... Args) {
  return reinterpret_cast<Returned (*)(Ts...)>(Calls->Original)(Args...);
}

// NOLINTBEGIN(readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {

int nvvmify_hook_launch(const void *Stub, Dim3 Grid, Dim3 Block, void **Args,
                        size_t SharedMemory, CUstream_st *On,
                        const RuntimeCalls *Calls) {
  auto Plain = [&] {
    return forward(Calls, Stub, Grid, Block, Args, SharedMemory, On);
  };
  if (SharedMemory > INT32_MAX)
    return Plain();
  return launchForProgram(Stub, LaunchConfig(Grid, Block, SharedMemory, On),
                          Args, *Calls, Plain);
}

int nvvmify_hook_launch_ex(const RuntimeConfig *Config, const void *Stub,
                           void **Args, const RuntimeCalls *Calls) {
  auto Plain = [&] { return forward(Calls, Config, Stub, Args); };
  if (!Config || Config->NumAttributes || Config->SharedMemory > INT32_MAX)
    return Plain();
  return launchForProgram(Stub,
                          LaunchConfig(Config->Grid, Config->Block,
                                       Config->SharedMemory, Config->On),
                          Args, *Calls, Plain);
}

int nvvmify_hook_write_constant(const void *Symbol, const char *From,
                                size_t Size, size_t Offset, int Kind,
                                const RuntimeCalls *Calls) {
  int Status = forward(Calls, Symbol, From, Size, Offset, Kind);
  if (!Status && Size)
    wroteConstant(Symbol, {From, Size}, Offset, *Calls);
  return Status;
}

int nvvmify_hook_reset(const RuntimeCalls *Calls) {
  forgetContext();
  return forward(Calls);
}

void nvvmify_hook_unregister(void **Handle, const RuntimeCalls *Calls) {
  forgetKernelsBeside(Calls);
  forward<void>(Calls, Handle);
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)
