//===- Remember.cpp - An adapting kernel's start and end ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Adapt/Record.h"
#include "Cache/Store.h"
#include "Runtime/Adapter.h"
#include "Support/Errors.h"
#include "Support/Fork.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvvmify;

Expected<AdaptMode> nvvmify::parseAdaptMode(StringRef Text) {
  std::string Word = Text.lower();
  if (is_contained({"on", "1", "true"}, Word))
    return AdaptMode::On;
  if (is_contained({"off", "0", "false"}, Word))
    return AdaptMode::Off;
  if (Word == "remembered" || Word == "tune")
    return Word == "tune" ? AdaptMode::Tune : AdaptMode::Remembered;
  return fail(FailureKind::Usage, quote(Text) + " is no way to adapt",
              "the load option 'adapt' and NVVMIFY_ADAPT take on, off, "
              "remembered or tune");
}

Expected<AdaptSettings> AdaptSettings::resolve(const LoadOptions &Opts) {
  AdaptSettings S;
  if (StringRef Given = std::getenv("NVVMIFY_ADAPT"); !Given.empty())
    if (Error E = parseAdaptMode(Given).moveInto(S.Mode))
      return E;
  if (S.Mode != AdaptMode::Off)
    S.Mode = Opts.Adapt.value_or(S.Mode);
  S.Host = Opts.Host;
  S.ChoicesPath = Opts.Choices.empty()
                      ? StringRef(std::getenv("NVVMIFY_CHOICES")).str()
                      : Opts.Choices;
  if (S.Mode == AdaptMode::Off || S.ChoicesPath.empty())
    return S;
  // A tuning run should not find out at its end that it can't write.
  if (S.Mode == AdaptMode::Tune)
    if (Error E = addChoices(S.ChoicesPath, {}))
      return E;
  if (Error E = readChoices(S.ChoicesPath).moveInto(S.Choices))
    return E;
  return S;
}

/// Many programs exit without unloading their modules.
static void closeAtExit(const std::shared_ptr<Adapter> &New) {
  static std::vector<std::weak_ptr<Adapter>> *Live;
  ProcessLock Guard(SharedState::Adapters);
  if (!Live) {
    Live = new std::vector<std::weak_ptr<Adapter>>;
    std::atexit([] {
      auto Take = [](const ProcessLock &) { return std::move(*Live); };
      auto All = Take(ProcessLock(SharedState::Adapters));
      for (const std::weak_ptr<Adapter> &Each : All)
        if (std::shared_ptr<Adapter> Alive = Each.lock())
          Alive->close();
    });
  }
  erase_if(*Live,
           [](const std::weak_ptr<Adapter> &Each) { return Each.expired(); });
  Live->push_back(New);
}

static Expected<Options> variantOptions(const Profile &P, const Options &Host,
                                        Arch GPU) {
  Options Opts;
  for (const std::string &Setting : P.Settings)
    if (Error E = Opts.set(Setting))
      return E;
  if (Opts.Archs.empty() || Opts.Archs.front().number() != GPU.number())
    Opts.Archs = {GPU};
  Opts.Cache = Host.Cache;
  Opts.CacheDir = Host.CacheDir;
  Opts.CacheLimit = Host.CacheLimit;
  Opts.CudaPath = Host.CudaPath;
  Opts.SitePackages = Host.SitePackages;
  Opts.Timeout = Host.Timeout;
  Opts.Isolate = true;
  return Opts;
}

std::shared_ptr<Adapter> Adapter::create(PlainKernel Plain, StringRef Embedded,
                                         const AdaptSettings &Settings) {
  auto LeftAlone = [&](const Twine &Why) {
    Profile P;
    P.NoVariants = Why.str();
    auto Self = std::make_shared<Adapter>(Plain, P, Hardware());
    closeAtExit(Self);
    return Self;
  };
  auto [Header, Bitcode] = Embedded.split('\0');
  std::optional<Profile> P = expectedToOptional(Profile::decode(Header));
  if (!Settings.Problem.empty())
    return LeftAlone(Settings.Problem);
  if (Settings.Mode == AdaptMode::Off)
    return LeftAlone("adapting is turned off");
  if (!P)
    return LeftAlone("this nvvmify can't read what it carries");
  if (!P->NoVariants.empty())
    return LeftAlone(P->NoVariants);

  const Driver &CUDA = Driver::loaded();
  int Ordinal = 0, Multiprocessors = 0, Registers = 0;
  CUDA.CtxGetDevice(&Ordinal);
  CUDA.DeviceGetAttribute(&Multiprocessors, cuda::MultiprocessorCount, Ordinal);
  char Model[256] = {};
  CUDA.DeviceGetName(Model, sizeof(Model) - 1, Ordinal);
  Expected<Arch> GPU = CUDA.arch(Ordinal);
  Expected<Options> Opts =
      GPU ? variantOptions(*P, Settings.Host, *GPU) : GPU.takeError();
  if (!Opts)
    return LeftAlone(
        Failure::take(Opts.takeError()).diagnostics().front().Message);
  CUDA.FuncGetAttribute(&Registers, cuda::FunctionAttribute::Registers,
                        Plain.Function);

  auto Self = std::make_shared<Adapter>(
      Plain, std::move(*P),
      Hardware{unsigned(Multiprocessors), unsigned(Registers)});
  Self->Mode = Settings.Mode;
  Self->Bitcode = Bitcode;
  Self->Opts = std::move(*Opts);
  Self->Key = BLAKE3::hash(
      arrayRefFromStringRef((Embedded + Model + Twine(Multiprocessors)).str()));
  if (Settings.Mode == AdaptMode::Tune)
    Self->ChoicesPath = Settings.ChoicesPath;
  Self->recall(Settings);
  closeAtExit(Self);
  return Self;
}

void Adapter::recall(const AdaptSettings &Settings) {
  if (const json::Value *Shipped =
          Settings.Choices.get(toHex(Key, /*LowerCase=*/true)))
    readRecord(*Shipped, Learned);
  // Other processes change the cache, so a run that must repeat keeps to its
  // file.
  if (Opts.Cache.value_or(true) &&
      (Mode != AdaptMode::Remembered || Settings.ChoicesPath.empty()))
    if (auto Stored = expectedToOptional(json::parse(loadRecord(Key, Opts))))
      readRecord(*Stored, Learned);
  for (const CaseRef &C : Learned.cases())
    for (unsigned Index : seq<unsigned>(1, C->Variants.size())) {
      Variant &V = C->Variants[Index];
      if (V.Is != Variant::Ready ||
          (Mode == AdaptMode::Remembered && Index != C->Champion))
        continue;
      if (Expected<CUfunc_st *> Function = load(V.Code, V.UsedRegisters))
        V.Loaded = *Function;
      else
        abandon(*C, Index, Function.takeError());
    }
}

Error Adapter::store() {
  if (!HasLaunched || Mode == AdaptMode::Remembered)
    return Error::success();
  json::Value Record = writeRecord(Learned);
  if (Opts.Cache.value_or(true))
    storeRecord(Key, formatv("{0}", Record).str(), Opts);
  if (ChoicesPath.empty())
    return Error::success();
  // All kernels of the process share the file.
  ProcessLock Guard(SharedState::Adapters);
  return addChoices(ChoicesPath, json::Object{{toHex(Key, /*LowerCase=*/true),
                                               std::move(Record)}});
}

bool Adapter::close() {
  if (Process != getpid() || IsClosed)
    return false;
  ContextScope CUDA(Plain.Context);
  Lock Held(Mutex);
  // A program that is shorter than a compile would never get a variant. So the
  // GPU time of its earlier runs, which compiles have not used up, buys a wait.
  constexpr double LongestWait = 1;
  for (const CaseRef &C : std::vector(Open)) {
    double Credit =
        (C->Launches - C->LaunchesHere) * C->PlainSeconds - C->CompileSeconds;
    if (Credit < Policy::FirstCompileSeconds || !HasBackgroundJob)
      continue;
    std::chrono::duration<double> Wait(std::min(Credit, LongestWait));
    if (!Progress.wait_for(Held, Wait, [&] { return !HasBackgroundJob; }))
      C->CompileSeconds += Wait.count();
    break;
  }
  collectTimes();
  // Nobody is left to hear of a failure.
  consumeError(store());
  IsClosed = true;
  Held.unlock();
  if (StringRef Wanted = std::getenv("NVVMIFY_ADAPT_REPORT");
      !Wanted.empty() && Wanted != "0")
    std::fputs(report().c_str(), stderr);
  std::lock_guard NoLoadUnderWay(LoadMutex);
  return true;
}
