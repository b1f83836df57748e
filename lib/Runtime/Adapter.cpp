//===- Adapter.cpp - Guarding, timing and tuning launches -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime/Adapter.h"
#include "Adapt/Report.h"
#include "Runtime/Constants.h"
#include "Runtime/KernelImpl.h"
#include "Runtime/LaunchMemory.h"
#include "Support/Symbols.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <cstring>
#include <thread>

using namespace llvm;
using namespace nvvmify;
using cuda::Result;

static void addNote(std::vector<std::string> &Notes, const std::string &Note) {
  if (!is_contained(Notes, Note))
    Notes.push_back(Note);
}

std::optional<Observation> Adapter::observe(const LaunchConfig &Config,
                                            ArrayRef<KernelArg> Args) {
  Observation Launch{Config.Grid, Config.Block};
  for (const Profile::Slot &Slot : Learned.profile().Slots) {
    std::optional<uint64_t> Bits = bitsAt(Args, Slot.At, Slot.Size);
    if (!Bits)
      return std::nullopt;
    Launch.Values.push_back(SignExtend64(*Bits, 8 * Slot.Size));
  }
  return Launch;
}

void Adapter::readConstants() {
  uint64_t Now = constantsVersion();
  if (!Plain.ContextID || std::exchange(ContentsVersion, Now) == Now)
    return;
  std::string Definitions;
  raw_string_ostream OS(Definitions);
  for (auto [Index, Symbol] : enumerate(profile().Variables)) {
    uint64_t Address = 0;
    size_t Size = 0;
    Driver::loaded().ModuleGetGlobal(&Address, &Size, Plain.Module,
                                     Symbol.c_str());
    std::string Bytes = constantContents({*Plain.ContextID, Address});
    if (Bytes.empty())
      continue;
    OS << '@' << ContentsPrefix << Index << " = addrspace(4) constant ["
       << Bytes.size() << " x i8] c\"";
    printEscapedString(Bytes, OS);
    OS << "\", align 256\n";
  }
  ContentsHash = Definitions.empty() ? 0 : xxh3_64bits(Definitions) | 1;
  Contents = ContentsHash ? "target datalayout = \"" + profile().DataLayout +
                                "\"\n" + Definitions
                          : "";
}

bool Adapter::hasContext() const {
  uint64_t ID = 0;
  return !Plain.ContextID ||
         (Driver::loaded().CtxGetId(Plain.Context, &ID) == Result::Success &&
          ID == Plain.ContextID);
}

/// A variant, with its smaller grid and its own limits, might be accepted where
/// the plain kernel is not.
bool Adapter::plainAccepts(const LaunchConfig &Config) const {
  Dim3 Grid = Config.Grid;
  int Allowed = 0;
  if (Config.SharedMemory)
    Driver::loaded().FuncGetAttribute(
        &Allowed, cuda::FunctionAttribute::MaxDynamicSharedSize,
        Plain.Function);
  return volume(Grid) && volume(Config.Block) && volume(Config.Block) <= 1024 &&
         Grid.X <= INT32_MAX && std::max(Grid.Y, Grid.Z) <= UINT16_MAX &&
         Config.SharedMemory <= unsigned(Allowed);
}

Result Adapter::launch(const LaunchConfig &Config, ArrayRef<KernelArg> Args,
                       function_ref<Result()> LaunchPlain) {
  const Profile &P = Learned.profile();
  std::optional<Observation> Launch;
  if (P.NoVariants.empty() && plainAccepts(Config))
    Launch = observe(Config, Args);
  if (!Launch)
    return LaunchPlain();
  // A graph may be given other arguments later.
  int IsCapturing = 0;
  if (Driver::loaded().StreamIsCapturing(Config.On, &IsCapturing) !=
          Result::Success ||
      IsCapturing) {
    std::lock_guard Guard(Mutex);
    addNote(Notes, "a launch that a graph captures gets the plain kernel");
    return LaunchPlain();
  }
  std::optional<std::pair<unsigned, unsigned>> Clash;
  if (P.NoSeparation.empty())
    Launch->AreApart = !(Clash = findOverlap(P, *Launch));

  Lock Held(Mutex);
  HasLaunched = true;
  readConstants();
  Launch->Constants = ContentsHash;
  bool Learns = Mode != AdaptMode::Remembered && !IsClosed;
  auto Separate = [&] {
    if (Clash && Learned.staysApart(*Launch) && writesOneAddress(P, *Launch)) {
      Clash.reset();
      Launch->AreApart = true;
    }
  };
  Separate();
  auto Find = [&] {
    CaseRef Found = Learned.find(*Launch, Learns);
    if (Found && Found->When.Constants == ContentsHash &&
        Found->Contents.empty() && Found->Is != Case::Settled)
      Found->Contents = Contents;
    return Found;
  };
  CaseRef C = Find();
  // One variant tells how far the pointers reach, before the rest are made.
  if (C && Clash && Learns && Mode == AdaptMode::Tune && C->Reaches.empty())
    if (std::optional<unsigned> First =
            Learned.startCompile(*C, /*Urgent=*/true)) {
      compile(Held, *C, *First);
      if (Separate(); !Clash)
        C = Find();
    }
  Overlap = Clash ? Clash : Overlap;
  if (!C) {
    Held.unlock();
    return LaunchPlain();
  }
  if (Learns && C->Is != Case::Settled) {
    if (!is_contained(Open, C)) {
      erase_if(Open, [&](const CaseRef &Each) {
        return !is_contained(Learned.cases(), Each);
      });
      Open.push_back(C);
    }
    collectTimes();
    if (Mode == AdaptMode::Tune)
      tune(Held, C, *Launch, Config, Args);
    else
      compileInBackground(C);
  }
  Policy::Choice Made =
      Learned.choose(*C, Learns && Timings.size() < MaxTimings);
  if (!Made.Index && !Made.IsTimed) {
    Held.unlock();
    return LaunchPlain();
  }
  Result R = run(Held, C, Made, Config, Args);
  if (R == Result::Success)
    return R;
  // A launch that is refused has done nothing. If the plain kernel is refused
  // too, the variant is not to blame.
  Result Instead = LaunchPlain();
  if (Instead == Result::Success && Made.Index) {
    Held.lock();
    abandon(*C, Made.Index, Driver::loaded().error(R, "launch it"));
  }
  return Instead;
}

/// Returns with the lock released.
Result Adapter::run(Lock &Held, const CaseRef &C, Policy::Choice Made,
                    const LaunchConfig &Config, ArrayRef<KernelArg> Args) {
  const Driver &CUDA = Driver::loaded();
  const Variant &V = C->Variants[Made.Index];
  auto *Function =
      Made.Index ? static_cast<CUfunc_st *>(V.Loaded) : Plain.Function;
  Merging How = V.How.How;
  CUevent_st *Events[2] = {};
  for (CUevent_st *&Event : Events)
    if (Made.IsTimed && !FreeEvents.empty()) {
      Event = FreeEvents.back();
      FreeEvents.pop_back();
    }
  Held.unlock();

  // A variant may use what the plain kernel may.
  constexpr auto Limit = cuda::FunctionAttribute::MaxDynamicSharedSize;
  if (int Own = 0, Allowed = 0;
      Made.Index && Config.SharedMemory &&
      CUDA.FuncGetAttribute(&Own, Limit, Function) == Result::Success &&
      unsigned(Own) < Config.SharedMemory &&
      CUDA.FuncGetAttribute(&Allowed, Limit, Plain.Function) == Result::Success)
    CUDA.FuncSetAttribute(Function, Limit, Allowed);
  if (!Made.IsTimed)
    return launchOnce(Function, How, Config, Args);

  bool IsTimed =
      all_of(Events,
             [&](CUevent_st *&Event) {
               return Event || CUDA.EventCreate(&Event, 0) == Result::Success;
             }) &&
      CUDA.EventRecord(Events[0], Config.On) == Result::Success;
  Result R = launchOnce(Function, How, Config, Args);
  IsTimed = IsTimed && R == Result::Success &&
            CUDA.EventRecord(Events[1], Config.On) == Result::Success;
  std::lock_guard Guard(Mutex);
  if (IsTimed) {
    Timings.push_back({C, Made, volume(Config.Grid), Events[0], Events[1]});
    return R;
  }
  Learned.answer(*C, Made, std::nullopt, 0);
  copy_if(Events, std::back_inserter(FreeEvents),
          [](CUevent_st *Event) { return Event; });
  return R;
}

void Adapter::collectTimes() {
  if (Timings.empty() || !hasContext())
    return Timings.clear();
  BesideCaptures Allowed;
  const Driver &CUDA = Driver::loaded();
  for (; !Timings.empty(); Timings.pop_front()) {
    const Timing &T = Timings.front();
    if (CUDA.EventQuery(T.End) == Result::NotReady)
      return;
    float Milliseconds = 0;
    bool IsKnown =
        CUDA.EventElapsedTime(&Milliseconds, T.Start, T.End) == Result::Success;
    Learned.answer(*T.Of, T.Made,
                   IsKnown ? std::optional(Milliseconds / 1e3) : std::nullopt,
                   T.Blocks);
    FreeEvents.insert(FreeEvents.end(), {T.Start, T.End});
  }
}

void Adapter::awaitTimes(Lock &Held) {
  for (collectTimes(); !Timings.empty(); collectTimes()) {
    Held.unlock();
    std::this_thread::yield();
    Held.lock();
  }
}

void Adapter::tune(Lock &Held, const CaseRef &C, const Observation &Launch,
                   const LaunchConfig &Config, ArrayRef<KernelArg> Args) {
  // Trials would disturb each other's times.
  static std::mutex OneAtATime;
  Held.unlock();
  std::lock_guard Alone(OneAtATime);
  BesideCaptures Allowed;
  Held.lock();
  awaitTimes(Held);
  compileAll(Held, C);
  if (C->Is == Case::Settled)
    return consumeError(store());
  auto Memory = StandInMemory::create(Learned.profile(), Launch);
  if (!Memory)
    return addNote(Notes,
                   "no trials on copies: " + toString(Memory.takeError()));

  SmallVector<std::string> Bytes;
  for (const KernelArg &Arg : Args)
    Bytes.emplace_back(static_cast<const char *>(Arg.Data), Arg.Size);
  for (auto [Slot, Value] : zip_equal(Learned.profile().Slots, Launch.Values))
    if (uint64_t Moved = (*Memory)->translate(Value); Slot.IsPointer)
      std::memcpy(&Bytes[Slot.At.first][Slot.At.second], &Moved, sizeof(Moved));
  SmallVector<KernelArg> Redirected;
  for (const std::string &Each : Bytes)
    Redirected.emplace_back(Each.data(), Each.size());

  // The limit ends it if the GPU gives no times.
  for (unsigned Left = 1000; Left && C->Is != Case::Settled;
       --Left, compileAll(Held, C)) {
    if ((*Memory)->refresh(Config.On) != Result::Success)
      break;
    Policy::Choice Made = Learned.choose(*C, /*MayTime=*/true);
    Result R = run(Held, C, Made, Config, Redirected);
    Held.lock();
    if (R != Result::Success && !Made.Index)
      break;
    if (R != Result::Success)
      abandon(*C, Made.Index, Driver::loaded().error(R, "launch it"));
    awaitTimes(Held);
  }
  Driver::loaded().StreamSynchronize(Config.On);
  // settle() reports a file that can't be written.
  consumeError(store());
}

Expected<bool> Adapter::settle() {
  ContextScope CUDA(Plain.Context);
  Lock Held(Mutex);
  bool IsSettled = true;
  if (Open.empty() && IsStored)
    return true;
  for (const CaseRef &C : std::exchange(Open, {})) {
    awaitTimes(Held);
    compileAll(Held, C);
    IsSettled &= C->Is == Case::Settled;
  }
  if (Error E = IsSettled ? store() : Error::success())
    return E;
  return IsStored = IsSettled;
}

std::string Adapter::report() {
  ContextScope CUDA(Plain.Context);
  Lock Held(Mutex);
  collectTimes();
  std::vector<std::string> All = Notes;
  auto Name = [&](unsigned Index) {
    const Profile::Slot &Slot = Learned.profile().Slots[Index];
    return placeName(Slot.At, Slot.IsField);
  };
  if (Overlap)
    All.push_back("arguments " + Name(Overlap->first) + " and " +
                  Name(Overlap->second) +
                  " overlap, or can't be told apart, in some launches");
  return reportOn(Plain.Symbol, Learned, All);
}
