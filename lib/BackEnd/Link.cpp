//===- Link.cpp - Choosing and running a linker ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BackEnd/Link.h"
#include "BackEnd/Constructors.h"
#include "BackEnd/LinkChecks.h"
#include "BackEnd/LinkOptions.h"
#include "BackEnd/MendPTX.h"
#include "BackEnd/Prototypes.h"
#include "BackEnd/WholeProgram.h"
#include "Formats/Cubin.h"
#include "Formats/Identify.h"
#include "Formats/Logs.h"
#include "Support/Errors.h"
#include "Support/Symbols.h"
#include "Toolkit/Driver.h"
#include "Toolkit/DriverLinker.h"
#include "Toolkit/LibNVVM.h"
#include "Toolkit/NVJitLink.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

#include <deque>

using namespace llvm;
using namespace nvvmify;

static std::string whichLinker(const NVJitLink &JIT) {
  return "nvJitLink " + formatRelease(JIT.release()) + " at " +
         quote(JIT.location().Path);
}

Expected<LinkerBackend> nvvmify::chooseLinker(Step &S, bool ForLTO) {
  if (S.Opts.Backend == LinkerBackend::Driver) {
    if (ForLTO)
      return fail(FailureKind::Usage,
                  "the driver's linker can't do link-time optimization",
                  "use --linker=nvjitlink, or link PTX and cubins to a cubin");
    if (Error E = Driver::get().takeError())
      return E;
    return LinkerBackend::Driver;
  }

  Expected<const NVJitLink &> JIT = NVJitLink::get(S.Opts);
  bool IsRecent = JIT && JIT->release() >= makeRelease(12, 3);
  bool IsSettled =
      IsRecent || ForLTO || S.Opts.Backend == LinkerBackend::NVJitLink;
  // A cache key has the driver only where there is no nvJitLink at all.
  if (!IsSettled && locateAll(Piece::NVJitLink, S.Opts).front())
    S.IsRepeatable = false;
  if (IsSettled || errorToBool(Driver::get().takeError())) {
    if (!JIT)
      return JIT.takeError();
    return LinkerBackend::NVJitLink;
  }
  S.warn("using the driver's linker, since " +
             (JIT ? whichLinker(*JIT) + " is older than 12.3"
                  : "nvJitLink is missing or can't be loaded"),
         "install nvJitLink 12.3 or later, or pass --linker=driver");
  consumeError(JIT.takeError());
  return LinkerBackend::Driver;
}

std::vector<DeviceSymbol> nvvmify::symbolsOfOutput(StringRef Data,
                                                   OutputKind Kind) {
  return Kind == OutputKind::PTX ? ptxSymbols(Data) : cubinSymbols(Data);
}

static void record(Step &S, const Reply &R, Arch Target) {
  S.log(R.Log);
  if (S.Opts.Stats)
    append_range(S.Notes.Stats, readAssemblerStats(R.Log, Target));
}

/// Whether the toolkit's libNVVM, which made some inputs, is newer than \p JIT.
static Error checkVersions(const Step &S, const NVJitLink &JIT) {
  if (!S.J.count(InputKind::IR))
    return Error::success();
  Expected<const LibNVVM &> NVVM = LibNVVM::get(S.Opts);
  if (!NVVM)
    return NVVM.takeError();
  std::string Release = NVVM->version().Release;
  if (!isDigit(Release[0]) ||
      StringRef(Release).compare_numeric(formatRelease(JIT.release())) <= 0)
    return Error::success();
  return fail(FailureKind::Toolkit,
              whichLinker(JIT) + " is older than libNVVM " + Release + " at " +
                  quote(NVVM->location().Path) + ", and can't read its output",
              "install nvJitLink " + Release +
                  " or later beside it, or point --cuda-path to a whole "
                  "toolkit");
}

static Error explainFlags(const NVJitLink &JIT, ArrayRef<std::string> Flags,
                          Arch Target, StringRef Log) {
  if (!JIT.accepts(Flags.front()) || complaintIn(Log) == Complaint::UnknownArch)
    return fail(FailureKind::Toolkit,
                whichLinker(JIT) + " does not support " + Target.str(),
                "point --cuda-path to a toolkit that does");
  for (const std::string &Flag : Flags.drop_front())
    if (!JIT.accepts({Flags.front(), "-lto", Flag}))
      return fail(FailureKind::Toolkit,
                  whichLinker(JIT) + " does not have the option " + quote(Flag),
                  "drop the option, or point --cuda-path to a newer toolkit");
  return Error::success();
}

static Error linkFailure(const Step &S, const Twine &Linker, const Reply &R,
                         const Input *Rejected, Arch Target) {
  StringRef Log = StringRef(R.Log).trim();
  Complaint Cause = complaintIn(Log);
  bool IsTooNew = Cause == Complaint::NewerInput;
  StringRef Hint;
  if (IsTooNew)
    Hint = "the input is from a newer CUDA than the linker; update the linker, "
           "or compile with an older toolkit";
  else if (Cause == Complaint::InputForOtherArch)
    Hint = "compile every input for the architecture of the link";
  else if (Cause == Complaint::ClashingDebugInfo)
    Hint = "from sm_100 on, LTO fails on the full debug info of several "
           "inputs; link them as PTX, or use --line-info";
  Diagnostic D = diagnose(
      Severity::Error,
      Linker + (Rejected ? " refuses this input for " : " can't link for ") +
          Target.str() + ": " +
          (Log.empty() ? "status " + itostr(R.Status) : Log.str()),
      Hint);
  D.Module = Rejected ? Rejected->Name : S.Opts.Name;
  return make_error<Failure>(IsTooNew ? FailureKind::Toolkit
                                      : FailureKind::Input,
                             std::vector{std::move(D)});
}

/// A cubin without a kernel keeps its functions only if it is relocatable.
static bool isRelocatable(Step &S, const NVJitLink &JIT,
                          ArrayRef<const Input *> Inputs,
                          const std::string &ArchFlag) {
  if (S.Opts.Relocatable || !isLibrary(Inputs))
    return S.Opts.Relocatable.value_or(false);
  StringRef Obstacle;
  if (!JIT.accepts({ArchFlag, "-r"}))
    Obstacle = "that needs nvJitLink 13.0";
  else if (errorToBool(checkRelocatable(Inputs, Errata(S.Opts))))
    Obstacle = "nvJitLink would misplace its shared memory";
  else
    return true;
  S.warn("the cubin loses its functions, as it has no kernel and can't be "
         "relocatable: " +
             Obstacle,
         "keep them for a later link with --emit=ptx or --emit=ltoir");
  return false;
}

static Expected<Reply> linkWithNVJitLink(Step &S,
                                         ArrayRef<const Input *> Inputs,
                                         Arch Target, OutputKind Output) {
  Expected<const NVJitLink &> JIT = NVJitLink::get(S.Opts);
  if (!JIT)
    return JIT.takeError();
  // nvJitLink fails if it is to optimize and finds nothing that it could.
  bool LTO = any_of(Inputs, [](const Input *In) {
    return In->Kind == InputKind::LTOIR || holdsLTOIR(*In);
  });
  if (!LTO && Output == OutputKind::PTX)
    return fail(FailureKind::Usage,
                "linked PTX is made from LTO-IR, and no input has any",
                "build the inputs with 'nvcc -dlto', or link to a cubin");
  warnOfIdleOptions(S, LTO);
  Errata Workarounds(S.Opts);
  std::vector<std::string> Flags = nvJitLinkFlags(S.Opts, *JIT, Target, LTO);
  if (Output == OutputKind::PTX) {
    Flags.emplace_back("-ptx");
  } else if (isRelocatable(S, *JIT, Inputs, Flags.front())) {
    if (Error E = checkRelocatable(Inputs, Workarounds))
      return E;
    Flags.emplace_back("-r");
  } else if (std::optional<Reply> Whole =
                 assembleWhole(S, *JIT, Inputs, Target)) {
    S.Notes.Linker = Whole->Parts;
    return std::move(*Whole);
  }

  const Input *Rejected = nullptr;
  Reply R = JIT->link(Inputs, Flags, &Rejected, Workarounds);
  S.Notes.Linker = R.Parts;
  if (!R.Status) {
    if (!LTO || (Inputs.size() == 1 && Inputs[0]->Kind != InputKind::Archive))
      return R;
    if (Workarounds.has(Erratum::PrototypeMismatchInLTO))
      if (Error E = checkPrototypesInLTO(*JIT, Inputs, Target))
        return E;
    noteRetypedCalls(S, *JIT, Inputs, Target, R.Output);
    return R;
  }
  if (Error E = explainFlags(*JIT, Flags, Target, R.Log))
    return E;
  if (Error E = checkVersions(S, *JIT))
    return E;
  if (!Rejected) {
    // LTO-IR can't be read, but the PTX that it becomes can.
    std::vector<const Input *> Readable, Opaque;
    for (const Input *In : Inputs)
      (In->Kind == InputKind::LTOIR ? Opaque : Readable).push_back(In);
    Input Optimized{S.Opts.Name, "", InputKind::PTX};
    if (!Opaque.empty()) {
      auto Names = map_range(Opaque, [](const Input *In) { return In->Name; });
      if (Optimized.Name.empty())
        Optimized.Name = join(to_vector(Names), " + ");
      Flags.emplace_back("-ptx");
      Optimized.Data = JIT->link(Opaque, Flags).Output;
      Readable.push_back(&Optimized);
    }
    if (Error E = findUndefined(Readable, R.Log))
      return E;
  }
  return linkFailure(S, whichLinker(*JIT), R, Rejected, Target);
}

static Expected<Reply> linkWithDriver(Step &S, ArrayRef<const Input *> Inputs,
                                      Arch Target) {
  Expected<DriverLinkOptions> Settings = driverLinkOptions(S.J, Target);
  if (!Settings)
    return Settings.takeError();
  const Input *Rejected = nullptr;
  Expected<Reply> R = runDriverLinker(Inputs, *Settings, Rejected);
  if (R)
    S.Notes.Linker = R->Parts;
  if (!R || !R->Status)
    return R;
  if (!Rejected)
    if (Error E = findUndefined(Inputs, R->Log))
      return E;
  return linkFailure(S,
                     "the linker of the driver for CUDA " +
                         Driver::loaded().versionString(),
                     *R, Rejected, Target);
}

static Expected<Reply> linkOnce(Step &S, ArrayRef<const Input *> Inputs,
                                Arch Target, OutputKind Output) {
  if (Error E = checkLinkInputs(Inputs, Target, Errata(S.Opts)))
    return E;
  if (Inputs[0]->Kind == InputKind::Cubin && isLinkedCubin(Inputs[0]->Data))
    return Reply{0, Inputs[0]->Data, ""};

  Expected<LinkerBackend> Backend = chooseLinker(S, S.J.usesLTO());
  if (!Backend)
    return Backend.takeError();
  return *Backend == LinkerBackend::Driver
             ? linkWithDriver(S, Inputs, Target)
             : linkWithNVJitLink(S, Inputs, Target, Output);
}

static Expected<Reply> linkWithConstructors(Step &S,
                                            ArrayRef<const Input *> Given,
                                            Arch Target, OutputKind Output) {
  bool IsOneModule = S.J.count(InputKind::IR) == S.J.Inputs.size();
  std::vector<const Input *> Inputs = Given;
  std::deque<Input> Copies;
  if ((!IsOneModule && Inputs.size() > 1) || S.Opts.Relocatable.value_or(false))
    for (const Input *&In : Inputs)
      if (std::optional<Input> Copy = withReplaceableConstructors(*In))
        In = &Copies.emplace_back(std::move(*Copy));

  Expected<Reply> R = linkOnce(S, Inputs, Target, Output);
  if (!R || IsOneModule)
    return R;
  Expected<std::optional<Input>> Joined =
      joinConstructors(S, Inputs, symbolsOfOutput(R->Output, Output), Target);
  if (!Joined)
    return Joined.takeError();
  if (!*Joined)
    return R;
  Inputs.push_back(&**Joined);
  return linkOnce(S, Inputs, Target, Output);
}

Expected<std::string> nvvmify::link(Step &S, ArrayRef<const Input *> Inputs,
                                    Arch Target, OutputKind Output) {
  Step::Timer Timer(S, "link");
  Expected<Reply> R = linkWithConstructors(S, Inputs, Target, Output);
  if (!R)
    return R.takeError();
  record(S, *R, Target);
  if (Output == OutputKind::PTX)
    escapeForAssembler(R->Output);
  if (Output == OutputKind::PTX && S.J.has(Erratum::NegationInMinMax))
    spellOutNegations(R->Output);
  if ((S.J.usesLTO() || !S.Opts.KernelsUsed.empty()) &&
      none_of(symbolsOfOutput(R->Output, Output),
              [](const DeviceSymbol &Symbol) { return Symbol.IsKernel; }))
    S.warn("the link has left no kernel, and so no code",
           S.Opts.KernelsUsed.empty()
               ? "LTO keeps only what kernels use; make a library with "
                 "--emit=ltoir, and list raw IR's kernels in @llvm.used"
               : "check the names given to --kernels-used");
  S.dump(Output == OutputKind::PTX ? "ptx" : "cubin", R->Output);
  return std::move(R->Output);
}

Error nvvmify::reconcileKernels(Artifact &Linked, const Options &Opts) {
  if (Linked.Kernels.empty() ||
      identifyBinary(Linked.Data) == InputKind::Fatbin)
    return Error::success();
  StringSet<> Present;
  for (const DeviceSymbol &Symbol : symbolsOfOutput(Linked.Data, Linked.Kind))
    Present.insert(Symbol.Name);
  auto IsGone = [&](const auto &Kernel) {
    return !Present.contains(Kernel.Symbol);
  };

  for (const KernelInfo &Kernel : Linked.Kernels)
    if (IsGone(Kernel) && Opts.KernelsUsed.empty())
      return fail(FailureKind::Internal,
                  "the linker lost the kernel " +
                      quote(displayName(Kernel.Symbol)),
                  "this is a bug in nvvmify or in the linker");
  erase_if(Linked.Kernels, IsGone);
  return Error::success();
}
