//===- Driver.cpp - The CUDA driver, loaded at first use ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Toolkit/Driver.h"
#include "Support/Errors.h"
#include "Toolkit/Library.h"

#include "llvm/ADT/StringExtras.h"

#include <dlfcn.h>
#include <map>

using namespace llvm;
using namespace nvvmify;
using cuda::Result;

template <typename... Ts>
static void bind(Result (*&Field)(Ts...), void *Library, const char *Symbol) {
  Field = reinterpret_cast<Result (*)(Ts...)>(dlsym(Library, Symbol));
  if (!Field)
    Field = [](Ts...) { return Result::CallRequiresNewerDriver; };
}

static std::string explain(const Driver &CUDA, Result R) {
  const char *Name = nullptr, *Text = nullptr;
  if (CUDA.GetErrorName(R, &Name) == Result::Success &&
      CUDA.GetErrorString(R, &Text) == Result::Success)
    return std::string(Text) + " (" + Name + ")";
  if (R == Result::CallRequiresNewerDriver)
    return "the driver is too old";
  if (R == Result::StubLibrary)
    return "libcuda.so.1 is the toolkit's stub, not a driver";
  return "CUDA error " + itostr(static_cast<int>(R));
}

static StringRef usualHint(Result R) {
  switch (R) {
  case Result::CallRequiresNewerDriver:
    return "update the NVIDIA driver";
  case Result::IllegalAddress:
  case Result::MisalignedAddress:
  case Result::LaunchFailed:
    return "a kernel faulted, and the context is lost; compute-sanitizer "
           "shows where";
  case Result::CooperativeLaunchTooLarge:
    return "all blocks must be resident at once, so use a smaller grid";
  default:
    return "";
  }
}

Driver::Driver() {
  void *Library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!Library) {
    Problem = std::string("no NVIDIA driver: ") + dlerror();
    return;
  }
#define NVVMIFY_DRIVER_FUNCTION(Field, Symbol, ...)                            \
  bind(Field, Library, #Symbol);
#include "Toolkit/Driver.def"

  Dl_info Info;
  if (dladdr(reinterpret_cast<void *>(Init), &Info))
    Path = Info.dli_fname;
  Identity = fileIdentity(Path);
  int Number = 0;
  DriverGetVersion(&Number);
  Version = Number;
  if (Result R = Init(0); R != Result::Success)
    Problem = "no usable GPU: " + explain(*this, R);
}

const Driver &Driver::instance() {
  // Never destroyed, as a caller's static objects may hold GPU resources.
  static std::atomic<const Driver *> TheDriver;
  if (const Driver *Loaded = TheDriver)
    return *Loaded;
  // No lock is held, as the driver may fork. It takes being started twice.
  const Driver *None = nullptr, *New = new Driver;
  if (!TheDriver.compare_exchange_strong(None, New))
    delete New;
  return *TheDriver;
}

const Driver &Driver::loaded() {
  assert(instance().Problem.empty() && "the driver did not load");
  return instance();
}

Expected<const Driver &> Driver::get() {
  const Driver &CUDA = instance();
  if (CUDA.Problem.empty())
    return CUDA;
  return fail(FailureKind::Driver, CUDA.Problem,
              "this step needs an NVIDIA GPU; check that nvidia-smi lists one "
              "and that CUDA_VISIBLE_DEVICES doesn't hide it");
}

std::string Driver::versionString() const { return formatRelease(Version); }

Error Driver::require(unsigned Release, const Twine &Action) const {
  if (Version >= Release)
    return Error::success();
  return fail(FailureKind::Driver,
              "cannot " + Action + ": that needs a driver for CUDA " +
                  formatRelease(Release) + ", and this one is for " +
                  versionString(),
              usualHint(Result::CallRequiresNewerDriver));
}

Error Driver::error(Result R, const Twine &Action, const Twine &Hint) const {
  std::string Given = Hint.str();
  return fail(FailureKind::Driver,
              "cannot " + Action + ": " + explain(*this, R),
              Given.empty() ? usualHint(R) : StringRef(Given));
}

Expected<GPUDescription> Driver::describe(int Device) const {
  char Name[256] = {};
  int Major = 0, Minor = 0;
  size_t Memory = 0;
  for (Result R :
       {DeviceGetName(Name, sizeof(Name) - 1, Device),
        DeviceGetAttribute(&Major, cuda::ComputeCapabilityMajor, Device),
        DeviceGetAttribute(&Minor, cuda::ComputeCapabilityMinor, Device),
        DeviceTotalMem(&Memory, Device)})
    if (Error E = check(R, "query GPU " + Twine(Device)))
      return E;
  return GPUDescription{Name, static_cast<unsigned>(Major * 10 + Minor),
                        Memory};
}

Expected<std::vector<GPUDescription>> Driver::devices() const {
  int Count = 0;
  if (Error E = check(DeviceGetCount(&Count), "count the GPUs"))
    return E;
  std::vector<GPUDescription> GPUs(Count);
  for (int Device = 0; Device != Count; ++Device)
    if (Error E = describe(Device).moveInto(GPUs[Device]))
      return E;
  return GPUs;
}

Expected<Arch> Driver::arch(int Device) const {
  Expected<GPUDescription> GPU = describe(Device);
  if (!GPU)
    return GPU.takeError();
  if (auto Known =
          expectedToOptional(Arch::parse(std::to_string(GPU->Capability))))
    return *Known;
  return fail(FailureKind::Driver,
              GPU->Name + " is sm_" + Twine(GPU->Capability) +
                  ", which nvvmify doesn't know",
              "a GPU also runs PTX for an older arch; ask for that");
}

Expected<Arch> Driver::currentArch() const {
  if (unsigned Known = LastArch; Known && Process != getpid())
    return Arch::parse(std::to_string(Known));
  // compute-sanitizer would report asking for the device of no context.
  CUctx_st *Context = nullptr;
  int Device = 0;
  if (CtxGetCurrent(&Context) == Result::Success && Context)
    if (Error E = check(CtxGetDevice(&Device), "get the current GPU"))
      return E;
  Expected<Arch> Current = arch(Device);
  if (Current)
    LastArch = Current->number();
  return Current;
}

Expected<CUctx_st *> Driver::primaryContext(int Device) const {
  auto Retained = [Device](const ProcessLock &) -> CUctx_st *& {
    static auto &All = *new std::map<int, CUctx_st *>;
    return All[Device];
  };
  if (CUctx_st *Known = Retained(ProcessLock(SharedState::Driver)))
    return Known;
  CUctx_st *Context = nullptr;
  if (Error E = check(DevicePrimaryCtxRetain(&Context, Device),
                      "open GPU " + Twine(Device)))
    return E;
  Retained(ProcessLock(SharedState::Driver)) = Context;
  return Context;
}

Expected<CUctx_st *> Driver::currentContext() const {
  CUctx_st *Context = nullptr;
  if (Error E = check(CtxGetCurrent(&Context), "get the current context"))
    return E;
  if (Context)
    return Context;
  if (Error E = primaryContext(0).moveInto(Context))
    return E;
  if (Error E = check(CtxSetCurrent(Context), "make a context current"))
    return E;
  return Context;
}
