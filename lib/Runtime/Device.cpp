//===- Device.cpp - A GPU and its context ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Toolkit/Driver.h"
#include "nvvmify/Runtime.h"

using namespace llvm;
using namespace nvvmify;
using cuda::CoredumpSetting;
using cuda::Result;

Expected<unsigned> Device::count() {
  Expected<const Driver &> CUDA = Driver::get();
  if (!CUDA)
    return CUDA.takeError();
  int Count = 0;
  if (Error E = CUDA->check(CUDA->DeviceGetCount(&Count), "count the GPUs"))
    return E;
  return Count;
}

Expected<Device> Device::current() {
  Expected<const Driver &> CUDA = Driver::get();
  if (!CUDA)
    return CUDA.takeError();
  Expected<CUctx_st *> Context = CUDA->currentContext();
  if (!Context)
    return Context.takeError();
  int Ordinal = 0;
  if (Error E =
          CUDA->check(CUDA->CtxGetDevice(&Ordinal), "get the current GPU"))
    return E;
  return Device(*Context, Ordinal);
}

Expected<Device> Device::select(unsigned Ordinal) {
  Expected<unsigned> Count = count();
  if (!Count)
    return Count.takeError();
  if (Ordinal >= *Count)
    return fail(FailureKind::Usage, "there is no GPU " + Twine(Ordinal),
                "the driver sees " + Twine(*Count) + ", numbered from 0");
  const Driver &CUDA = Driver::loaded();
  Expected<CUctx_st *> Context = CUDA.primaryContext(Ordinal);
  if (!Context)
    return Context.takeError();
  if (Error E = CUDA.check(CUDA.CtxSetCurrent(*Context),
                           "select GPU " + Twine(Ordinal)))
    return E;
  return Device(*Context, Ordinal);
}

Expected<std::string> Device::name() const {
  Expected<GPUDescription> GPU = Driver::loaded().describe(Ordinal);
  if (!GPU)
    return GPU.takeError();
  return std::move(GPU->Name);
}

Expected<Arch> Device::arch() const { return Driver::loaded().arch(Ordinal); }

Expected<int> Device::attribute(int Attribute) const {
  const Driver &CUDA = Driver::loaded();
  int Value = 0;
  if (Error E = CUDA.check(CUDA.DeviceGetAttribute(&Value, Attribute, Ordinal),
                           "get device attribute " + Twine(Attribute)))
    return E;
  return Value;
}

Error Device::synchronize() const {
  ContextScope CUDA(Context);
  return CUDA->check(CUDA->CtxSynchronize(), "finish the GPU's work");
}

template <typename T>
static Result setCoredump(const Driver &CUDA, CoredumpSetting Setting,
                          T Value) {
  size_t Size = sizeof(Value);
  return CUDA.CoredumpSetAttribute(Setting, &Value, &Size);
}

static constexpr unsigned FirstWithCoreDumpFlags = 12050;

Error Device::enableCoreDump(StringRef Path) { return enableCoreDump(Path, 0); }

Error Device::enableCoreDump(StringRef Path, unsigned Flags) {
  constexpr size_t MaxLength = 1023;
  if (Path.empty() || Path.size() > MaxLength)
    return fail(FailureKind::Usage, "a core dump needs a path of 1 to " +
                                        Twine(MaxLength) + " bytes");
  Expected<const Driver &> CUDA = Driver::get();
  if (!CUDA)
    return CUDA.takeError();
  if (Flags & ~CoreDumpSkipAbort)
    if (Error E =
            CUDA->require(FirstWithCoreDumpFlags, "set a core dump's flags"))
      return E;
  // Driver 580 takes the same settings for one context, and writes no dump.
  if (CUctx_st *Current = nullptr;
      CUDA->CtxGetCurrent(&Current) == Result::Success && Current)
    return fail(
        FailureKind::Usage,
        "it is too late for core dumps, as a GPU is in use already",
        "ask for them first, or set CUDA_ENABLE_COREDUMP_ON_EXCEPTION=1");
  std::string File = Path.str();
  size_t Size = File.size() + 1;
  Result R =
      CUDA->CoredumpSetAttribute(CoredumpSetting::File, File.data(), &Size);
  // By default the driver aborts the process after a dump. CUDA 12.5 changed
  // how to tell it not to.
  if (R == Result::Success)
    R = CUDA->version() >= FirstWithCoreDumpFlags
            ? setCoredump(*CUDA, CoredumpSetting::GenerationFlags,
                          Flags | CoreDumpSkipAbort)
            : setCoredump(*CUDA, CoredumpSetting::TriggerHost, false);
  if (R == Result::Success)
    R = setCoredump(*CUDA, CoredumpSetting::EnableOnException, true);
  return CUDA->check(R, "enable GPU core dumps");
}

Expected<unsigned> Device::coreDumpFlags() {
  constexpr StringLiteral Action = "get a core dump's flags";
  Expected<const Driver &> CUDA = Driver::get();
  if (Error E = CUDA ? CUDA->require(FirstWithCoreDumpFlags, Action)
                     : CUDA.takeError())
    return E;
  unsigned Flags = 0;
  size_t Size = sizeof(Flags);
  if (Error E =
          CUDA->check(CUDA->CoredumpGetAttribute(
                          CoredumpSetting::GenerationFlags, &Flags, &Size),
                      Action))
    return E;
  return Flags;
}
