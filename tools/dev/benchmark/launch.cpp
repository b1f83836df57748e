//===- launch.cpp - What a launch costs the host --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Times Kernel::launch beside a bare cuLaunchKernel of the same kernel, and the
// launch of a kernel that adapts beside that of one that doesn't. Batches
// alternate, and are short enough that the driver's queue never fills.
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Program.h"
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

static LoadedModule loadSum(bool Adapts) {
  Options Opts;
  Opts.Adapt = Adapts;
  LoadOptions Loading;
  Loading.Host.Cache = false;
  return Check(LoadedModule::load(Check(Program(Opts)
                                            .add({"sum", R"(
    define ptx_kernel void @sum(ptr %a, ptr %b, ptr %c, i32 %i) {
      %p = getelementptr i32, ptr %a, i32 %i
      %x = load i32, ptr %p
      %y = load i32, ptr %b
      %z = add i32 %x, %y
      store i32 %z, ptr %c
      ret void
    })"})
                                            .compile()),
                                  Loading));
}

/// What the guard adds once the choice has settled, in microseconds.
static double timeGuard(const Device &GPU, const Stream &Queue) {
  LoadedModule Modules[] = {loadSum(false), loadSum(true)};
  Kernel Plain = Check(Modules[0].kernel("sum")),
         Guarded = Check(Modules[1].kernel("sum"));
  Buffer A = Check(Buffer::allocate(4)), B = Check(Buffer::allocate(4)),
         C = Check(Buffer::allocate(4));
  auto Time = [&](const Kernel &K) {
    return timeBatch(GPU,
                     [&] { Check(K.launch({1, 32, 0, Queue}, A, B, C, 0)); });
  };
  do
    Time(Guarded);
  while (!Check(Modules[1].settle()));
  std::vector<double> Extra;
  for (int I = 0; I != Batches; ++I) {
    double Base = Time(Plain);
    Extra.push_back(Time(Guarded) - Base);
  }
  return median(Extra);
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
         << format("ratio           %.3f\n", median(Ours) / median(Bare))
         << format("a guard adds    %.3f us\n", timeGuard(GPU, Queue));
}
