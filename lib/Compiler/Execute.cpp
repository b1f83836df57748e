//===- Execute.cpp - The stages of a job, in order ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A job has one build for each arch. All builds go through three phases
// together, and the steps of a phase may run in parallel:
//
//   1. The front end turns the IR inputs into one or more units of bitcode.
//   2. libNVVM compiles each unit, and NVRTC each CUDA C++ source.
//   3. The linker joins those results with the inputs that came compiled.
//
//===----------------------------------------------------------------------===//

#include "Compiler/Execute.h"
#include "BackEnd/CompileCUDA.h"
#include "BackEnd/CompileIR.h"
#include "BackEnd/Link.h"
#include "BackEnd/OlderPTX.h"
#include "Cache/Key.h"
#include "Formats/Cubin.h"
#include "Formats/Identify.h"
#include "Formats/PTX.h"
#include "Support/Errors.h"
#include "Support/Symbols.h"
#include "Support/Tasks.h"
#include "Toolkit/NVFatbin.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <deque>
#include <mutex>

using namespace llvm;
using namespace nvvmify;

namespace {
struct Build {
  Arch Target;
  OutputKind Output;
  bool UsesLTO;
  bool NeedsLink;
  std::vector<NVVMUnit> Units = {};
  /// What phase 2 made. The steps hold references, which a deque keeps valid.
  std::deque<Input> Objects = {};
  std::string Data = {};
};

class Execution {
public:
  Execution(const Job &J, const Callbacks &Caller) : J(J), Caller(Caller) {}

  Expected<Outcome> run();

private:
  Expected<Artifact> runPhases();
  void planBuilds();
  void planFrontEnd(Build &B);
  void planCompiles(Build &B);
  void planLink(Build &B);
  void describeOtherKernels();
  bool isEmpty(OutputKind Kind) const;
  Error finish(OutputKind Kind);
  Error pack();

  void plan(const Build &B, const Twine &Part,
            std::function<Error(Step &)> Run);
  Error runPlanned();

  struct Task {
    Step Record;
    std::function<Error(Step &)> Run;
    std::optional<Failure> Failed = {};
  };

  const Job &J;
  const Callbacks &Caller;
  std::vector<Build> Builds;
  std::vector<Task> Planned;
  Artifact Result;
  bool IsRepeatable = true;

  std::mutex ProgressLock;
  unsigned Done = 0, Total = 0;
};
} // namespace

void Execution::plan(const Build &B, const Twine &Part,
                     std::function<Error(Step &)> Run) {
  bool IsExtra = &B - Builds.data() == ssize_t(J.Opts.Archs.size());
  std::string Label = B.Target.str() + (IsExtra ? "-ptx" : "") + Part.str();
  Planned.push_back({Step(J, std::move(Label)), std::move(Run)});
}

Error Execution::runPlanned() {
  std::vector<Task> Tasks = std::exchange(Planned, {});
  runTasks(Tasks.size(), J.Opts.Jobs.value_or(1), [&](size_t I) {
    Task &T = Tasks[I];
    bool IsCancelled = Caller.ShouldCancel && Caller.ShouldCancel();
    if (Error E = IsCancelled ? cancelled() : T.Run(T.Record))
      T.Failed.emplace(Failure::take(std::move(E)));
    std::lock_guard Guard(ProgressLock);
    if (Caller.Progress)
      Caller.Progress(++Done, Total);
  });

  std::optional<FailureKind> Kind;
  for (Task &T : Tasks) {
    if (T.Failed) {
      Kind = Kind.value_or(T.Failed->kind());
      append_range(T.Record.Notes.Diagnostics, T.Failed->diagnostics());
    }
    T.Record.mergeInto(Result);
    IsRepeatable &= T.Record.IsRepeatable;
  }
  return Kind ? make_error<Failure>(*Kind, Result.Diagnostics, Result.Linker)
              : Error::success();
}

/// The index of the arch whose PTX a fatbin carries. No later GPU loads that of
/// an arch such as sm_90a, so it is the newest without a suffix, if there is
/// one.
static size_t archForPTX(ArrayRef<Arch> Archs) {
  for (size_t Index : reverse(seq(Archs.size())))
    if (Archs[Index].suffix().empty())
      return Index;
  return Archs.size() - 1;
}

void Execution::planBuilds() {
  bool IsFatbin = J.Output == OutputKind::Fatbin;
  for (Arch Target : J.Opts.Archs)
    Builds.push_back({Target, IsFatbin ? OutputKind::Cubin : J.Output,
                      J.usesLTO(), J.needsLink()});
  // A fatbin's PTX is the only object of a build, if there is just one.
  // Otherwise it takes a link of its own, and inputs that allow LTO.
  bool HasOneObject =
      J.Inputs.size() == 1 || (J.countUnits() == 1 && !J.hasCompiledInputs());
  if (IsFatbin && (J.usesLTO() || !HasOneObject) &&
      J.Opts.Backend != LinkerBackend::Driver &&
      all_of(J.Inputs, [](const Input &In) {
        return is_contained({InputKind::IR, InputKind::CUDA, InputKind::LTOIR},
                            In.Kind) ||
               holdsLTOIR(In);
      }))
    Builds.push_back(
        {J.Opts.Archs[archForPTX(J.Opts.Archs)], OutputKind::PTX, true, true});
}

void Execution::planFrontEnd(Build &B) {
  if (!J.count(InputKind::IR))
    return;
  bool MaySplit = J.Output == OutputKind::Cubin && !B.UsesLTO;
  plan(B, "", [&B, MaySplit](Step &S) {
    return runFrontEnd(S, B.Target, B.UsesLTO, MaySplit).moveInto(B.Units);
  });
}

void Execution::planCompiles(Build &B) {
  for (const NVVMUnit &Unit : B.Units) {
    if (J.What == Action::Verify) {
      plan(B, "", [&](Step &S) { return verifyIR(S, Unit, B.Target); });
      continue;
    }
    Input &Object = B.Objects.emplace_back();
    plan(B, B.Units.size() > 1 ? ".part" + utostr(B.Objects.size()) : "",
         [&](Step &S) {
           return compileIR(S, Unit, B.Target, B.UsesLTO).moveInto(Object);
         });
  }
  for (const auto &[Index, In] : enumerate(J.Inputs))
    if (In.Kind == InputKind::CUDA)
      plan(
          B, ".input" + Twine(Index + 1),
          [&B, &Source = In, &Object = B.Objects.emplace_back()](Step &S) {
            return compileCUDA(S, Source, B.Target, B.UsesLTO).moveInto(Object);
          });
}

void Execution::planLink(Build &B) {
  plan(B, ".linked", [this, &B](Step &S) {
    std::vector<const Input *> Inputs;
    for (const Input &Object : B.Objects)
      Inputs.push_back(&Object);
    for (const Input &In : J.Inputs)
      if (In.Kind != InputKind::IR && In.Kind != InputKind::CUDA)
        Inputs.push_back(&In);
    return link(S, Inputs, B.Target, B.Output).moveInto(B.Data);
  });
}

/// The passes describe the kernels of IR. PTX tells enough of the others.
void Execution::describeOtherKernels() {
  if (J.count(InputKind::IR) == J.Inputs.size() && !J.Opts.Raw)
    return;
  const Build &B = Builds.front();
  SmallVector<StringRef> Texts;
  StringSet<> Wanted;
  if (B.Output == OutputKind::PTX) {
    Texts.push_back(Result.Data);
  } else {
    for (const Input &In : concat<const Input>(B.Objects, J.Inputs))
      if (In.Kind == InputKind::PTX)
        Texts.push_back(In.Data);
  }
  for (const DeviceSymbol &Symbol : symbolsOfOutput(Result.Data, B.Output))
    Wanted.insert(Symbol.Name);
  for (const KernelInfo &Known : Result.Kernels)
    Wanted.erase(Known.Symbol);
  Wanted.erase(InitKernel);
  Wanted.erase(FiniKernel);
  for (StringRef PTX : Texts)
    for (KernelInfo &Kernel : ptxKernels(PTX))
      if (Wanted.erase(Kernel.Symbol))
        Result.Kernels.push_back(std::move(Kernel));
}

bool Execution::isEmpty(OutputKind Kind) const {
  const std::vector<NVVMUnit> &Units = Builds.front().Units;
  if (!Result.Kernels.empty())
    return false;
  if (Kind != OutputKind::PTX && Kind != OutputKind::Cubin)
    return !Units.empty() && Units.front().IsEmpty;
  // The names of the assembler's own symbols start so.
  return identifyBinary(Result.Data) != InputKind::Fatbin &&
         all_of(symbolsOfOutput(Result.Data, Kind), [](const DeviceSymbol &S) {
           return S.Binding == DeviceSymbol::Undefined ||
                  S.Name.starts_with(".") ||
                  S.Name.starts_with("__nv_reserved") ||
                  S.Name.starts_with("__U");
         });
}

/// \p Kind is what the result holds so far.
Error Execution::finish(OutputKind Kind) {
  if (J.What != Action::Compile)
    return Error::success();
  Step S(J);
  if (isEmpty(Kind))
    S.warn(EmptyOutputWarning,
           "check that the input defines kernels; from MLIR, translate the "
           "gpu.module without the module around it");
  if (Kind == OutputKind::PTX)
    if (Error E = limitPTXVersion(S, Result.Data, Builds.front().Target))
      return E;
  S.mergeInto(Result);
  return Error::success();
}

Error Execution::pack() {
  Step S(J);
  std::vector<FatbinImage> Images;
  for (Build &B : Builds)
    Images.push_back(
        {B.Target, B.Output == OutputKind::PTX, std::move(B.Data)});
  if (const Build &Portable = Builds[archForPTX(J.Opts.Archs)];
      !Images.back().IsPTX) {
    const Input &First =
        Portable.Objects.empty() ? J.Inputs[0] : Portable.Objects[0];
    bool IsAll = J.Inputs.size() == 1 ||
                 (Portable.Objects.size() == 1 && !J.hasCompiledInputs());
    if (IsAll && First.Kind == InputKind::PTX)
      Images.push_back({Portable.Target, /*IsPTX=*/true, First.Data});
    else
      S.warn("the fatbin has no PTX, so it will not run on newer GPUs",
             "linked PTX needs nvJitLink, and each input as IR, CUDA C++ or "
             "LTO-IR");
  }
  if (FatbinImage &Last = Images.back(); Last.IsPTX)
    if (Error E = limitPTXVersion(S, Last.Data, Last.Target))
      return E;

  {
    Step::Timer Timer(S, "nvFatbin");
    Expected<const NVFatbin &> Packer = NVFatbin::get(J.Opts);
    if (!Packer)
      return Packer.takeError();
    if (Error E = Packer->pack(Images, J.Opts).moveInto(Result.Data))
      return E;
  }
  S.mergeInto(Result);
  return Error::success();
}

Expected<Artifact> Execution::runPhases() {
  Result.Kind = J.Output;
  // A missing library should not come to light only after a long compile.
  if (J.Output == OutputKind::Fatbin)
    if (Error E = NVFatbin::get(J.Opts).takeError())
      return E;

  planBuilds();
  bool StopsAtIR = J.What != Action::Verify && (J.Output == OutputKind::LLVM ||
                                                J.Output == OutputKind::NVVM);
  for (Build &B : Builds)
    planFrontEnd(B);
  size_t Links = J.needsLink() ? Builds.size() : 0;
  Total =
      Planned.size() + (StopsAtIR ? 0 : J.countUnits() * Builds.size()) + Links;
  if (Error E = runPlanned())
    return E;
  if (StopsAtIR) {
    if (J.What == Action::Compile)
      Result.Data = std::move(Builds.front().Units.front().Data);
    if (Error E = finish(J.Output))
      return E;
    return std::move(Result);
  }

  for (Build &B : Builds)
    planCompiles(B);
  Total = Done + Planned.size() + Links;
  if (Error E = runPlanned())
    return E;
  if (!J.needsLink()) {
    if (J.What == Action::Compile)
      Result.Data = std::move(Builds.front().Objects.front().Data);
    if (J.Output == OutputKind::PTX)
      describeOtherKernels();
    if (Error E = finish(J.Output))
      return E;
    return std::move(Result);
  }

  for (Build &B : Builds)
    planLink(B);
  if (Error E = runPlanned())
    return E;
  for (const Build &B : Builds)
    if (J.Opts.Stats && B.Output == OutputKind::Cubin)
      addLinkedStats(Result.Stats, B.Data, B.Target);
  // Each build has the same kernels, so the first one stands for all.
  Result.Data = Builds.front().Data;
  if (Error E = reconcileKernels(Result, J.Opts))
    return E;
  describeOtherKernels();
  if (Builds.front().Output == OutputKind::Cubin)
    takeParameterOffsets(Result.Kernels, Result.Data);
  if (Error E = finish(Builds.front().Output))
    return E;
  if (J.Output == OutputKind::Fatbin)
    if (Error E = pack())
      return E;
  return std::move(Result);
}

Expected<Outcome> Execution::run() {
  Outcome Made;
  if (Error E = runPhases().moveInto(Made.Result))
    return E;
  if (J.Opts.Cache.value_or(true) && IsRepeatable &&
      !Library::sawEnvironmentChange())
    Made.Toolkit = toolkitIdentity(J, locateAll(J.pieces(), J.Opts));
  return Made;
}

static Expected<Outcome> runTraced(const Job &J, const Callbacks &Caller) {
  // LLVM collects the traces of all threads in one list.
  static std::mutex Lock;
  std::lock_guard Guard(Lock);
  timeTraceProfilerInitialize(/*TimeTraceGranularity=*/0, "nvvmify");
  Expected<Outcome> Made = Execution(J, Caller).run();
  SmallString<0> JSON;
  raw_svector_ostream OS(JSON);
  timeTraceProfilerWrite(OS);
  timeTraceProfilerCleanup();
  if (Caller.ShouldCancel && Caller.ShouldCancel())
    return Made;

  Artifact Trace;
  Trace.Data = std::string(JSON);
  if (Error E = Trace.save(J.Opts.TimeTrace))
    return joinErrors(Made.takeError(), std::move(E));
  return Made;
}

Expected<Outcome> nvvmify::execute(const Job &J, const Callbacks &Caller) {
  return J.Opts.TimeTrace.empty() ? Execution(J, Caller).run()
                                  : runTraced(J, Caller);
}
