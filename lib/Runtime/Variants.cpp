//===- Variants.cpp - Compiling and loading variants ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime/Adapter.h"
#include "Runtime/LaunchMemory.h"
#include "Support/Errors.h"
#include "Support/Exit.h"
#include "Support/Symbols.h"
#include "Support/Tasks.h"
#include "nvvmify/Program.h"

#include "llvm/ADT/bit.h"
#include "llvm/Support/Threading.h"

using namespace llvm;
using namespace nvvmify;
using cuda::Result;

/// In the whole process, so that the user's own threads keep their cores.
static constexpr unsigned MaxBackgroundJobs = 2, MaxUrgentJobs = 8;
static std::atomic<unsigned> BackgroundJobs;

static std::vector<Reach> readReaches(CUmod_st *Variant, const Profile &P) {
  std::string Bytes =
      expectedToOptional(readBeside(Variant, ReachVariable)).value_or("");
  std::vector<std::array<int64_t, 4>> Rows(Bytes.size() / sizeof(int64_t[4]));
  std::copy_n(Bytes.data(), Rows.size() * sizeof(int64_t[4]),
              reinterpret_cast<char *>(Rows.data()));
  std::vector<Reach> Reaches(P.Slots.size());
  for (auto [Parameter, Offset, Begin, End] : Rows)
    for (auto [Slot, Bounds] : zip_equal(P.Slots, Reaches))
      if (Slot.At == Place(Parameter, Offset))
        Bounds = {Begin, End};
  return Reaches;
}

Expected<CUfunc_st *> Adapter::load(StringRef Code, unsigned &Registers,
                                    std::vector<Reach> *Reaches) {
  Uninterruptible NotStopped;
  std::lock_guard Guard(LoadMutex);
  if (IsClosed || !hasContext())
    return cancelled();
  ContextScope CUDA(Plain.Context);
  BesideCaptures Allowed;
  CUmod_st *Module = nullptr;
  Result R =
      CUDA->ModuleLoadDataEx(&Module, Code.str().c_str(), 0, nullptr, nullptr);
  if (R != Result::Success)
    return CUDA->error(R, "load it");
  Modules.push_back(Module);
  for (auto [Index, Symbol] : enumerate(Learned.profile().Variables)) {
    uint64_t Address = 0, Holder = 0;
    size_t Size = 0;
    R = CUDA->ModuleGetGlobal(&Address, &Size, Plain.Module, Symbol.c_str());
    if (R == Result::Success)
      R = CUDA->ModuleGetGlobal(&Holder, &Size, Module,
                                (AddressPrefix + Twine(Index)).str().c_str());
    if (R == Result::Success)
      R = copyAside(Holder, bit_cast<uint64_t>(&Address), sizeof(Address));
    if (R != Result::Success)
      return CUDA->error(R, "share the variable " + quote(displayName(Symbol)));
  }
  CUfunc_st *Function = nullptr;
  int Count = 0;
  if ((R = CUDA->ModuleGetFunction(&Function, Module, Plain.Symbol.c_str())) ==
      Result::Success)
    R = CUDA->FuncGetAttribute(&Count, cuda::FunctionAttribute::Registers,
                               Function);
  if (R != Result::Success)
    return CUDA->error(R, "load it");
  Registers = Count;
  if (Reaches)
    *Reaches = readReaches(Module, Learned.profile());
  return Function;
}

void Adapter::abandon(Case &C, unsigned Index, Error Why) {
  Failure Cause = Failure::take(std::move(Why));
  Variant &V = C.Variants[Index];
  V.Is = Variant::Failed;
  V.Code.clear();
  // Only a refusal of the code is sure to come again in another process.
  V.MayRetry = Cause.kind() != FailureKind::Input;
  for (const Diagnostic &D : reverse(Cause.diagnostics()))
    if (D.Level == Severity::Error)
      V.Failure = StringRef(D.Message).split('\n').first;
  Learned.update(C, Index);
}

void Adapter::compile(Lock &Held, Case &C, unsigned Index) {
  Options Own = Opts;
  Own.Specializations = {
      C.When.facts(Learned.profile(), C.Variants[Index].How)};
  Own.Specializations[0].Kernel = sourceName(Plain.Symbol);
  Own.Timeout = Opts.Timeout.value_or(Policy::timeLimit(C));
  Program Sources(Own);
  Sources.add({"variant", Bitcode, InputKind::IR});
  if (!C.Contents.empty())
    Sources.add({"constants", C.Contents, InputKind::IR});
  bool WantsReaches = C.Reaches.empty() && !C.When.AreApart &&
                      Learned.profile().NoSeparation.empty();
  Held.unlock();
  auto Start = std::chrono::steady_clock::now();
  Expected<Artifact> Made =
      Sources.cancelWhen([&] { return IsClosed.load(); }).compile();
  unsigned Registers = 0;
  std::vector<Reach> Reaches;
  Expected<CUfunc_st *> Function =
      Made ? load(Made->Data, Registers, WantsReaches ? &Reaches : nullptr)
           : Made.takeError();
  std::chrono::duration<double> Took = std::chrono::steady_clock::now() - Start;

  Uninterruptible NotStopped;
  Held.lock();
  C.CompileSeconds += Took.count();
  if (C.Reaches.empty())
    C.Reaches = std::move(Reaches);
  if (Variant &V = C.Variants[Index]; Function) {
    V.Is = Variant::Ready;
    V.Code = std::move(Made->Data);
    V.UsedRegisters = Registers;
    V.Loaded = *Function;
    Learned.update(C, Index);
  } else {
    abandon(C, Index, Function.takeError());
  }
  Progress.notify_all();
}

void Adapter::compileInBackground(const CaseRef &C) {
  if (HasBackgroundJob || BackgroundJobs >= MaxBackgroundJobs)
    return;
  std::optional<unsigned> First = Learned.startCompile(*C, /*Urgent=*/false);
  if (!First)
    return;
  ++BackgroundJobs;
  HasBackgroundJob = runInBackground([Self = shared_from_this(), C, First] {
    Lock Held(Self->Mutex);
    for (auto Next = First; Next && !Self->IsClosed;
         Next = Self->Learned.startCompile(*C, /*Urgent=*/false))
      Self->compile(Held, *C, *Next);
    Self->HasBackgroundJob = false;
    --BackgroundJobs;
    Self->Progress.notify_all();
  });
  if (HasBackgroundJob)
    return;
  --BackgroundJobs;
  abandon(*C, *First,
          fail(FailureKind::Internal, "no thread could be started"));
}

void Adapter::compileAll(Lock &Held, const CaseRef &C) {
  // A round of nothing but failures leads to the next at once.
  for (;;) {
    SmallVector<unsigned> Wanted;
    while (std::optional<unsigned> Next =
               Learned.startCompile(*C, /*Urgent=*/true))
      Wanted.push_back(*Next);
    auto IsCompiling = [&] {
      return !IsClosed && any_of(C->Variants, [](const Variant &V) {
        return V.Is == Variant::Compiling;
      });
    };
    if (!IsCompiling())
      return;
    Held.unlock();
    runTasks(
        Wanted.size(),
        std::min(MaxUrgentJobs, hardware_concurrency().compute_thread_count()),
        [&](size_t Task) {
          Lock Own(Mutex);
          compile(Own, *C, Wanted[Task]);
        });
    Held.lock();
    Progress.wait(Held, [&] { return !IsCompiling(); });
  }
}

void Adapter::unload() {
  if (Process != getpid() || !hasContext())
    return;
  ContextScope CUDA(Plain.Context);
  std::scoped_lock Guard(Mutex, LoadMutex);
  for (const Timing &T : std::exchange(Timings, {}))
    FreeEvents.insert(FreeEvents.end(), {T.Start, T.End});
  for_each(std::exchange(FreeEvents, {}), CUDA->EventDestroy);
  for_each(std::exchange(Modules, {}), CUDA->ModuleUnload);
}
