//===- launch.cpp - What a launch costs the host --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Times Kernel::launch beside a bare cuLaunchKernel of the same kernel. Batches
// alternate, and are short enough that the driver's queue never fills.
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Runtime.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <dlfcn.h>

using namespace llvm;
using namespace nvvmify;

static constexpr int Batches = 1001, BatchSize = 200;
static ExitOnError Check("");

static Artifact emptyKernel() {
  Artifact Code;
  Code.Data = ".version 8.0\n.target sm_75\n.address_size 64\n"
              ".entry saxpy(.param .u32 n, .param .f32 a, .param .u64 x, "
              ".param .u64 y) { ret; }\n";
  Code.Kernels = {{"saxpy",
                   "saxpy",
                   {{ParameterKind::Integer, "i32", 0, 4, 4},
                    {ParameterKind::Float, "float", 4, 4, 4},
                    {ParameterKind::Pointer, "ptr", 8, 8, 8},
                    {ParameterKind::Pointer, "ptr", 16, 8, 8}}}};
  return Code;
}

/// Microseconds for each launch of a batch.
template <typename Fn> static double timeBatch(const Device &GPU, Fn Launch) {
  Check(GPU.synchronize());
  auto Start = std::chrono::steady_clock::now();
  for (int I = 0; I != BatchSize; ++I)
    Launch();
  std::chrono::duration<double, std::micro> Time =
      std::chrono::steady_clock::now() - Start;
  return Time.count() / BatchSize;
}

static double median(std::vector<double> Times) {
  sort(Times);
  return Times[Times.size() / 2];
}

int main() {
  Device GPU = Check(Device::current());
  Kernel Saxpy =
      Check(Check(LoadedModule::load(emptyKernel())).kernel("saxpy"));
  Stream Queue = Check(Stream::create());
  Buffer X = Check(Buffer::allocate(4)), Y = Check(Buffer::allocate(4));
  int N = 1;
  float A = 2;

  using LaunchFn =
      int(CUfunc_st *, unsigned, unsigned, unsigned, unsigned, unsigned,
          unsigned, unsigned, CUstream_st *, void **, void **);
  auto *LaunchKernel = reinterpret_cast<LaunchFn *>(
      dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuLaunchKernel"));
  CUfunc_st *Function = Saxpy.handle();
  uint64_t Addresses[] = {X.handle(), Y.handle()};
  void *Args[] = {&N, &A, &Addresses[0], &Addresses[1]};

  std::vector<double> Bare, Ours;
  for (int I = 0; I != Batches; ++I) {
    Bare.push_back(timeBatch(GPU, [&] {
      if (LaunchKernel(Function, 1, 1, 1, 32, 1, 1, 0, Queue, Args, nullptr))
        Check(createStringError("cuLaunchKernel failed"));
    }));
    Ours.push_back(timeBatch(
        GPU, [&] { Check(Saxpy.launch({1, 32, 0, Queue}, N, A, X, Y)); }));
  }
  outs() << Check(GPU.name()) << ", medians of " << Batches << " batches of "
         << BatchSize << "\n"
         << format("cuLaunchKernel  %.3f us\n", median(Bare))
         << format("Kernel::launch  %.3f us\n", median(Ours))
         << format("ratio           %.3f\n", median(Ours) / median(Bare));
}
