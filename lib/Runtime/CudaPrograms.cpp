//===- CudaPrograms.cpp - Kernels that the CUDA runtime launches ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime/CudaPrograms.h"
#include "Runtime/Adapter.h"
#include "Runtime/Constants.h"
#include "Runtime/LaunchMemory.h"
#include "Support/Errors.h"
#include "Support/Fork.h"
#include "Support/Symbols.h"

#include "llvm/ADT/bit.h"

#include <dlfcn.h>

using namespace llvm;
using namespace nvvmify;
using cuda::Result;

namespace {
struct Known {
  /// Null if the kernel carries no IR.
  std::shared_ptr<Adapter> Adapts;
  CUctx_st *Context = nullptr;
  const void *Owner = nullptr;
};
} // namespace

/// By the context's ID, which changes with a reset, and the function.
using KernelMap = std::map<std::pair<uint64_t, CUfunc_st *>, Known>;

static KernelMap &kernels(const ProcessLock &) {
  static auto *All = new KernelMap;
  return *All;
}

static const void *ownerOf(const void *Address) {
  Dl_info Info = {};
  dladdr(Address, &Info);
  return Info.dli_fbase;
}

/// The program may destroy any other context, and we would not hear of it.
static bool isPrimary(const Driver &CUDA, CUctx_st *Context) {
  int Device = 0, IsActive = 0;
  unsigned Flags = 0;
  CUctx_st *Primary = nullptr;
  if (CUDA.CtxGetDevice(&Device) == Result::Success &&
      CUDA.DevicePrimaryCtxGetState(Device, &Flags, &IsActive) ==
          Result::Success &&
      IsActive &&
      CUDA.DevicePrimaryCtxRetain(&Primary, Device) == Result::Success)
    CUDA.DevicePrimaryCtxRelease(Device);
  return Primary == Context;
}

static const AdaptSettings &settings() {
  static const AdaptSettings *Resolved = [] {
    auto *S = new AdaptSettings;
    if (Error E = AdaptSettings::resolve({}).moveInto(*S))
      S->Problem = Failure::take(std::move(E)).diagnostics().front().Message;
    return S;
  }();
  return *Resolved;
}

static Known meet(const void *Stub, CUfunc_st *Function, uint64_t ContextID) {
  const Driver &CUDA = Driver::loaded();
  Known New{nullptr, nullptr, ownerOf(Stub)};
  CUmod_st *Module = nullptr;
  const char *Symbol = nullptr;
  if (CUDA.CtxGetCurrent(&New.Context) != Result::Success ||
      !isPrimary(CUDA, New.Context) ||
      CUDA.FuncGetModule(&Module, Function) != Result::Success ||
      CUDA.FuncGetName(&Symbol, Function) != Result::Success)
    return New;
  if (std::optional<std::string> Embedded =
          expectedToOptional(readBeside(Module, ProfilePrefix + Symbol));
      Embedded && !Embedded->empty())
    New.Adapts =
        Adapter::create({New.Context, Module, Function, Symbol, ContextID},
                        *Embedded, settings());
  return New;
}

static bool findContextID(uint64_t &ID) {
  static const bool HasDriver = !errorToBool(Driver::get().takeError());
  return HasDriver &&
         Driver::loaded().CtxGetId(nullptr, &ID) == Result::Success;
}

static std::shared_ptr<Adapter> adapterFor(const void *Stub, CUstream_st *On,
                                           const RuntimeCalls &Calls) {
  // An error that the program has yet to fetch must not be overwritten.
  if (Calls.PeekAtLastError())
    return nullptr;
  // This also has the runtime set up its context, as a launch would.
  CUfunc_st *Function = nullptr;
  if (Calls.GetFuncBySymbol(&Function, Stub)) {
    Calls.GetLastError();
    return nullptr;
  }
  uint64_t ID = 0;
  if (!findContextID(ID))
    return nullptr;
  {
    ProcessLock Guard(SharedState::Launches);
    if (auto It = kernels(Guard).find({ID, Function});
        It != kernels(Guard).end())
      return It->second.Adapts;
  }
  if (int IsCapturing = 0;
      Driver::loaded().StreamIsCapturing(On, &IsCapturing) != Result::Success ||
      IsCapturing)
    return nullptr;

  // Threads that meet a kernel at once must not each load its variants.
  static std::mutex OneAtATime;
  std::lock_guard Alone(OneAtATime);
  if (ProcessLock Guard(SharedState::Launches);
      kernels(Guard).count({ID, Function}))
    return kernels(Guard)[{ID, Function}].Adapts;
  Known New = meet(Stub, Function, ID);
  ProcessLock Guard(SharedState::Launches);
  return (kernels(Guard)[{ID, Function}] = std::move(New)).Adapts;
}

int nvvmify::launchForProgram(const void *Stub, LaunchConfig Config,
                              void **Args, const RuntimeCalls &Calls,
                              function_ref<int()> LaunchPlain) {
  constexpr uintptr_t StreamPerThread = 2;
  if (!Config.On && Calls.IsPerThread)
    Config.On = bit_cast<CUstream_st *>(StreamPerThread);
  std::shared_ptr<Adapter> Adapts = adapterFor(Stub, Config.On, Calls);
  if (!Adapts || (!Args && !Adapts->profile().ParameterSizes.empty()))
    return LaunchPlain();
  SmallVector<KernelArg, 16> Sized;
  for (auto [Index, Size] : enumerate(Adapts->profile().ParameterSizes))
    Sized.emplace_back(Args[Index], Size);
  int Status = 0;
  Adapts->launch(Config, Sized, [&] {
    Status = LaunchPlain();
    return Status ? Result::InvalidValue : Result::Success;
  });
  return Status;
}

void nvvmify::wroteConstant(const void *Symbol, StringRef Bytes, size_t Offset,
                            const RuntimeCalls &Calls) {
  void *Address = nullptr;
  size_t Size = 0;
  uint64_t ID = 0;
  // These succeed wherever the copy has.
  if (!Calls.GetSymbolAddress(&Address, Symbol) &&
      !Calls.GetSymbolSize(&Size, Symbol) && findContextID(ID))
    noteConstantWrite(
        {ID, reinterpret_cast<uintptr_t>(Address)}, ownerOf(Symbol), Size,
        Offset, isPageable(Bytes.data()) ? std::optional(Bytes) : std::nullopt);
}

static std::vector<std::shared_ptr<Adapter>>
take(function_ref<bool(const Known &)> IsWanted) {
  std::vector<std::shared_ptr<Adapter>> Taken;
  ProcessLock Guard(SharedState::Launches);
  for (auto &[Key, Each] : make_early_inc_range(kernels(Guard)))
    if (IsWanted(Each)) {
      if (Each.Adapts)
        Taken.push_back(std::move(Each.Adapts));
      kernels(Guard).erase(KernelMap::key_type(Key));
    }
  return Taken;
}

void nvvmify::forgetContext() {
  // With a kernel known, the driver is loaded.
  auto IsCurrent = [](const Known &Each) {
    CUctx_st *Current = nullptr;
    Driver::loaded().CtxGetCurrent(&Current);
    return !Current || Each.Context == Current;
  };
  for (const std::shared_ptr<Adapter> &Each : take(IsCurrent))
    Each->close();
}

void nvvmify::forgetKernelsBeside(const void *Address) {
  const void *Owner = ownerOf(Address);
  forgetConstants(Owner);
  // At exit they are closed already, and unloading would only take time.
  for (const std::shared_ptr<Adapter> &Each :
       take([&](const Known &Each) { return Each.Owner == Owner; }))
    if (Each->close())
      Each->unload();
}
