//===- LoadedModule.cpp - Code on a GPU -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formats/Identify.h"
#include "Runtime/Adapter.h"
#include "Runtime/KernelImpl.h"
#include "Runtime/LaunchMemory.h"
#include "Support/Errors.h"
#include "Support/Symbols.h"
#include "Support/ThreadState.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/bit.h"

#include <cstring>

using namespace llvm;
using namespace nvvmify;
using cuda::JITOption;
using cuda::Result;

struct LoadedModule::Impl {
  ~Impl();

  Error load(const std::string &Image);
  Error runOnce(CUfunc_st *Function, StringRef What) const;
  CUfunc_st *findFunction(StringRef Symbol) const;
  std::optional<KernelInfo> findSignature(CUfunc_st *Function,
                                          StringRef Symbol) const;
  Error startAdapting(Kernel::Impl &New, StringRef Symbol);
  std::vector<std::shared_ptr<Adapter>> adapters();

  CUctx_st *Context = nullptr;
  CUmod_st *Handle = nullptr;
  CUfunc_st *Fini = nullptr;
  bool MayHaveFacts = false, MayAdapt = false;
  LoadOptions Opts;
  std::optional<AdaptSettings> Adapting;
  std::string Log;
  double Seconds = 0;
  std::vector<KernelInfo> Signatures;

  std::mutex KernelsMutex;
  StringMap<std::unique_ptr<Kernel::Impl>> Kernels;
  std::vector<std::shared_ptr<Adapter>> Adapters;
};

LoadedModule::Impl::~Impl() {
  if (!Handle)
    return;
  ContextScope CUDA(Context);
  for (const std::shared_ptr<Adapter> &Each : Adapters) {
    Each->close();
    Each->unload();
  }
  // Nobody is left to hear of a failure.
  if (Fini && CUDA->CtxSynchronize() == Result::Success)
    consumeError(runOnce(Fini, "destructors"));
  CUDA->ModuleUnload(Handle);
}

Error LoadedModule::Impl::runOnce(CUfunc_st *Function, StringRef What) const {
  const Driver &CUDA = Driver::loaded();
  Result R = CUDA.LaunchKernel(Function, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr,
                               nullptr);
  if (R == Result::Success)
    R = CUDA.StreamSynchronize(nullptr);
  return CUDA.check(R, "run the module's " + What);
}

CUfunc_st *LoadedModule::Impl::findFunction(StringRef Symbol) const {
  CUfunc_st *Function = nullptr;
  Result R = Driver::loaded().ModuleGetFunction(&Function, Handle,
                                                Symbol.str().c_str());
  return R == Result::Success ? Function : nullptr;
}

/// What to do about an image that the driver refused.
static std::string loadHint(const Driver &CUDA, Result R, StringRef Image) {
  if (R == Result::UnsupportedPTXVersion) {
    StringRef Version = Image.split(".version ").second.take_while([](char C) {
      return isDigit(C) || C == '.';
    });
    return ("the PTX" + (Version.empty() ? "" : ", version " + Version + ",") +
            " is newer than the driver, which supports CUDA " +
            CUDA.versionString() +
            "; load a cubin instead, or update the driver")
        .str();
  }
  if (R != Result::NoBinaryForGPU)
    return "";
  std::optional<Arch> GPU = expectedToOptional(CUDA.currentArch());
  return GPU ? "this GPU is " + GPU->str() + "; compile for that arch" : "";
}

Error LoadedModule::Impl::load(const std::string &Image) {
  constexpr size_t LogSize = 1 << 16;
  std::string Info(LogSize, '\0'), Errors(LogSize, '\0');
  SmallVector<JITOption, 16> Keys;
  SmallVector<void *, 16> Values;
  auto Add = [&](JITOption Key, uintptr_t Value) {
    Keys.push_back(Key);
    Values.push_back(bit_cast<void *>(Value));
  };
  Add(JITOption::WallTime, 0);
  Add(JITOption::InfoLogBuffer, bit_cast<uintptr_t>(Info.data()));
  Add(JITOption::InfoLogBufferSize, LogSize);
  Add(JITOption::ErrorLogBuffer, bit_cast<uintptr_t>(Errors.data()));
  Add(JITOption::ErrorLogBufferSize, LogSize);
#define NVVMIFY_LOAD_OPTION(Field, Name, DriverOption)                         \
  if (Opts.Field)                                                              \
    Add(JITOption::DriverOption, *Opts.Field);
#include "Runtime/LoadOptions.def"

  const Driver &CUDA = Driver::loaded();
  CUmod_st *Loaded = nullptr;
  DefaultNumerics ForDriversCompiler;
  Result R = CUDA.ModuleLoadDataEx(&Loaded, Image.c_str(), Keys.size(),
                                   Keys.data(), Values.data());
  if (R != Result::Success) {
    Error E = CUDA.error(R, "load the module", loadHint(CUDA, R, Image));
    StringRef Details = StringRef(Errors.c_str()).trim();
    return Details.empty()
               ? std::move(E)
               : joinErrors(std::move(E), fail(FailureKind::Driver, Details));
  }
  Handle = Loaded;
  Log = Info.c_str();
  // The driver writes the time over the option's value.
  float Milliseconds = 0;
  std::memcpy(&Milliseconds, static_cast<void *>(Values.data()), sizeof(float));
  Seconds = Milliseconds / 1e3;
  return Error::success();
}

Expected<LoadedModule> LoadedModule::load(StringRef Image,
                                          const LoadOptions &Opts) {
  Expected<OutputKind> Kind = identifyImage(Image);
  if (!Kind)
    return Kind.takeError();
  Expected<Device> GPU = Device::current();
  if (!GPU)
    return GPU.takeError();
  auto Self = std::make_shared<Impl>();
  Self->Context = GPU->handle();
  Self->Opts = Opts;
  // The copy is aligned, and ends in the NUL that PTX needs.
  if (Error E = Self->load(Image.str()))
    return E;

  // compute-sanitizer reports each failed look-up as an error, so don't ask for
  // what can't be there. A fatbin may be compressed.
  auto MayHave = [&](StringRef Symbol) {
    return *Kind == OutputKind::Fatbin || Image.contains(Symbol);
  };
  Self->MayHaveFacts = MayHave(FactsPrefix);
  Self->MayAdapt = MayHave(ProfilePrefix);
  if (CUfunc_st *Init =
          MayHave(InitKernel) ? Self->findFunction(InitKernel) : nullptr)
    if (Error E = Self->runOnce(Init, "constructors"))
      return E;
  if (MayHave(FiniKernel))
    Self->Fini = Self->findFunction(FiniKernel);
  return LoadedModule(std::move(Self));
}

Expected<LoadedModule> LoadedModule::load(const Artifact &Compiled,
                                          const LoadOptions &Opts) {
  Expected<LoadedModule> Loaded = load(Compiled.Data, Opts);
  if (Loaded)
    Loaded->Self->Signatures = Compiled.Kernels;
  return Loaded;
}

std::optional<KernelInfo>
LoadedModule::Impl::findSignature(CUfunc_st *Function, StringRef Symbol) const {
  for (const KernelInfo &Info : Signatures)
    if (Info.Symbol == Symbol)
      return Info;

  KernelInfo Info{sourceName(Symbol), Symbol.str(), {}};
  while (true) {
    Parameter Param;
    Result R = Driver::loaded().FuncGetParamInfo(
        Function, Info.Parameters.size(), &Param.Offset, &Param.Size);
    // This is how the driver says that there are no more.
    if (R == Result::InvalidValue)
      return Info;
    if (R != Result::Success)
      return std::nullopt;
    Info.Parameters.push_back(Param);
  }
}

static Error noSuchKernel(StringRef Name, ArrayRef<std::string> Known) {
  constexpr size_t MaxListed = 20;
  std::string Hint;
  if (!Known.empty())
    Hint =
        "it has " + join(map_range(Known.take_front(MaxListed), quote), ", ");
  if (Known.size() > MaxListed)
    Hint += " and " + utostr(Known.size() - MaxListed) + " more";
  return fail(FailureKind::Usage, "the module has no kernel " + quote(Name),
              Hint);
}

Expected<std::string> nvvmify::readBeside(CUmod_st *Module,
                                          const Twine &Symbol) {
  const Driver &CUDA = Driver::loaded();
  uint64_t Address = 0;
  size_t Size = 0;
  Result R =
      CUDA.ModuleGetGlobal(&Address, &Size, Module, Symbol.str().c_str());
  if (R == Result::NotFound)
    return "";
  std::string Text(Size, '\0');
  if (BesideCaptures Allowed; R == Result::Success)
    R = copyAside(bit_cast<uint64_t>(Text.data()), Address, Size);
  if (R != Result::Success)
    return CUDA.error(R, "read what a kernel was compiled for");
  return Text;
}

Error LoadedModule::Impl::startAdapting(Kernel::Impl &New, StringRef Symbol) {
  std::string Embedded;
  if (Error E = readBeside(Handle, ProfilePrefix + Symbol).moveInto(Embedded))
    return E;
  if (Embedded.empty())
    return Error::success();
  if (!Adapting)
    if (Error E = AdaptSettings::resolve(Opts).moveInto(Adapting))
      return E;
  Adapters.push_back(Adapter::create(
      {Context, Handle, New.Function, Symbol.str()}, Embedded, *Adapting));
  // A kernel with facts of its own is only reported on.
  if (!New.Facts)
    New.Adapts = Adapters.back();
  return Error::success();
}

std::vector<std::shared_ptr<Adapter>> LoadedModule::Impl::adapters() {
  std::lock_guard Lock(KernelsMutex);
  return Adapters;
}

Expected<bool> LoadedModule::settle() const {
  bool AreSettled = true;
  for (const std::shared_ptr<Adapter> &Each : Self->adapters()) {
    Expected<bool> IsSettled = Each->settle();
    if (!IsSettled)
      return IsSettled;
    AreSettled &= *IsSettled;
  }
  return AreSettled;
}

std::string LoadedModule::adaptReport() const {
  std::string Text;
  for (const std::shared_ptr<Adapter> &Each : Self->adapters())
    Text += Each->report();
  return Text;
}

Expected<Kernel> LoadedModule::kernel(StringRef Name) const {
  std::string Symbol = ptxName(Name);
  std::lock_guard Lock(Self->KernelsMutex);
  if (auto It = Self->Kernels.find(Symbol); It != Self->Kernels.end())
    return Kernel({Self, It->second.get()});

  ContextScope CUDA(Self->Context);
  CUfunc_st *Function = nullptr;
  Result R = CUDA->ModuleGetFunction(&Function, handle(), Symbol.c_str());
  if (R == Result::NotFound)
    return noSuchKernel(Name, kernelNames());
  if (R != Result::Success)
    return CUDA->error(R, "load kernel " + quote(Name));

  auto New = std::make_unique<Kernel::Impl>(Self->Context, Function, Name);
  New->Signature = Self->findSignature(Function, Symbol);
  std::string Facts;
  if (Self->MayHaveFacts)
    if (Error E = readBeside(handle(), FactsPrefix + Symbol).moveInto(Facts))
      return E;
  const KernelInfo *Signature = New->Signature ? &*New->Signature : nullptr;
  if (!Facts.empty())
    if (Error E =
            LaunchFacts::parse(Name, Facts, Signature).moveInto(New->Facts))
      return E;
  // The driver also lists the parameter that merging has added.
  if (Merging How = New->Facts ? New->Facts->merging() : Merging();
      How.Blocks > 1 && Signature && Signature->MergedBlocks == 1 &&
      !Signature->Parameters.empty()) {
    New->Signature->Parameters.pop_back();
    New->Signature->MergedBlocks = How.Blocks;
    New->Signature->MergedAxis = How.Axis;
  }
  if (Self->MayAdapt)
    if (Error E = Self->startAdapting(*New, Symbol))
      return E;
  return Kernel({Self, (Self->Kernels[Symbol] = std::move(New)).get()});
}

Expected<Buffer> LoadedModule::global(StringRef Name) const {
  ContextScope CUDA(Self->Context);
  Buffer B;
  Result R = CUDA->ModuleGetGlobal(&B.Address, &B.Size, handle(),
                                   ptxName(Name).c_str());
  if (R == Result::NotFound)
    return fail(FailureKind::Usage, "the module has no variable " + quote(Name),
                "the host sees those with external linkage, in the global or "
                "the constant address space");
  if (R != Result::Success)
    return CUDA->error(R, "find variable " + quote(Name));
  Expected<PointerAttributes> Memory = PointerAttributes::get(B.Address);
  if (!Memory)
    return Memory.takeError();
  B.Context = Self->Context;
  B.Owner = Self;
  B.Managed = Memory->Kind == MemoryKind::Managed;
  return B;
}

std::vector<std::string> LoadedModule::kernelNames() const {
  std::set<std::string> Names;
  ContextScope CUDA(Self->Context);
  unsigned Count = 0;
  if (CUDA->ModuleGetFunctionCount(&Count, handle()) != Result::Success)
    for (const KernelInfo &Info : Self->Signatures)
      Names.insert(Info.Name);
  std::vector<CUfunc_st *> Functions(Count);
  if (Count && CUDA->ModuleEnumerateFunctions(Functions.data(), Count,
                                              handle()) == Result::Success)
    for (CUfunc_st *Function : Functions)
      if (const char *Symbol = nullptr;
          CUDA->FuncGetName(&Symbol, Function) == Result::Success)
        Names.insert(sourceName(Symbol));
  Names.erase(InitKernel.str());
  Names.erase(FiniKernel.str());
  return {Names.begin(), Names.end()};
}

StringRef LoadedModule::log() const { return Self->Log; }
double LoadedModule::jitSeconds() const { return Self->Seconds; }
CUmod_st *LoadedModule::handle() const { return Self->Handle; }
