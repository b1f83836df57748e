//===- CompileIR.cpp - Running libNVVM, and checking its word -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BackEnd/CompileIR.h"
#include "BackEnd/MendPTX.h"
#include "Formats/Identify.h"
#include "Formats/Logs.h"
#include "Formats/PTX.h"
#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Support/OptionTable.h"
#include "Support/Symbols.h"
#include "Toolkit/LibNVVM.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvvmify;

static std::string whichNVVM(const LibNVVM &NVVM) {
  return "libNVVM of CUDA " + NVVM.version().Release + " at " +
         quote(NVVM.location().Path);
}

static std::vector<std::string> flagsFor(const Options &Given,
                                         const NVVMUnit &Unit, Arch Target) {
  Options Opts = expandFastMath(Given);
  std::vector<std::string> Flags = {LibNVVM::archFlag(Target),
                                    optLevel(Opts) ? "-opt=3" : "-opt=0"};
  auto Switch = [&](StringRef Name, bool On) {
    Flags.push_back(formatv("-{0}={1:d}", Name, On));
  };
  // The passes have put the options and the IR's own attributes together.
  Switch("ftz", Opts.Raw ? Opts.FTZ.value_or(false) : Unit.FlushesDenormals);
  Switch("fma", Opts.FMA.value_or(true));
  Switch("prec-div", Opts.PrecDiv.value_or(true));
  Switch("prec-sqrt", Opts.PrecSqrt.value_or(true));
  if (Opts.Debug)
    Flags.emplace_back("-g");
  else if (Opts.Raw && Opts.LineInfo.value_or(false))
    Flags.emplace_back("-generate-line-info");
  // libNVVM refuses an option that comes twice.
  for (StringRef Given : Opts.NVVMOptions)
    erase_if(Flags, [&](StringRef Own) {
      return Own.split('=').first == Given.split('=').first;
    });
  append_range(Flags, Opts.NVVMOptions);
  return Flags;
}

static Expected<std::vector<NVVMModule>> modulesFor(Step &S,
                                                    const NVVMUnit &Unit) {
  const Job &J = S.J;
  std::vector<NVVMModule> Modules;
  if (!J.Opts.Raw)
    Modules.push_back({Unit.Name, Unit.Data});
  for (const Input &In : J.Inputs) {
    if (!J.Opts.Raw || In.Kind != InputKind::IR)
      continue;
    bool IsBitcode = identifyBinary(In.Data) == InputKind::IR;
    if (In.Lazy && !IsBitcode)
      S.warn("linking all of this module, since libNVVM can't read text lazily",
             "give it as bitcode", In.Name);
    Modules.push_back({In.Name, In.Data, In.Lazy && IsBitcode});
  }

  // It is read even if it is not needed, so that it stays the one that came
  // with the libNVVM that this process has.
  Expected<StringRef> LibDevice = LibNVVM::libDevice(J.Opts);
  if (!Unit.NeedsLibDevice)
    consumeError(LibDevice.takeError());
  else if (LibDevice)
    Modules.push_back({"libdevice", *LibDevice, /*Lazy=*/true});
  else
    return LibDevice.takeError();
  return Modules;
}

static Error explainFailure(const Step &S, const LibNVVM &NVVM, const Reply &R,
                            const NVVMUnit &Unit, Arch Target) {
  if (R.Status == LibNVVM::InvalidOption) {
    std::vector<Arch> Archs = NVVM.archs();
    auto Names = map_range(Archs, [](Arch A) { return A.str(); });
    if (!Archs.empty() && !is_contained(Archs, Target))
      return fail(FailureKind::Toolkit,
                  whichNVVM(NVVM) + " does not support " + Target.str(),
                  formatv("point --cuda-path to {0} toolkit, or use one of {1}",
                          Target.number() < Archs.front().number() ||
                                  Target.number() == 101
                              ? "a CUDA 12"
                              : "a newer",
                          join(to_vector(Names), ", ")));
  }
  StringRef Log = StringRef(R.Log).trim();
  if (R.Status == LibNVVM::InvalidOption && !S.Opts.NVVMOptions.empty())
    return fail(
        FailureKind::Usage, whichNVVM(NVVM) + " refuses an option: " + Log,
        "check what 'nvvm-option' passes: " + join(S.Opts.NVVMOptions, " "));
  return failIn(
      Unit.Name,
      "libNVVM refuses the module for " + Target.str() + ": " +
          (Log.empty() ? NVVM.statusName(R.Status) : Log),
      S.Opts.Raw
          ? "without --raw, nvvmify would turn the input into NVVM IR first"
          : "if inline assembly is not the cause, this is a bug in nvvmify");
}

/// libNVVM reports success for PTX that calls intrinsics or has lost kernels.
static Error checkPTX(const Step &S, const LibNVVM &NVVM, const NVVMUnit &Unit,
                      StringRef PTX) {
  std::vector<DeviceSymbol> Symbols = ptxSymbols(PTX);
  StringSet<> Kernels;
  Error Problems = Error::success();
  auto Report = [&](const Twine &Message, const Twine &Hint) {
    Problems =
        joinErrors(std::move(Problems), failIn(Unit.Name, Message, Hint));
  };
  for (const DeviceSymbol &Symbol : Symbols) {
    if (Symbol.IsKernel)
      Kernels.insert(Symbol.Name);
    if (Symbol.Binding != DeviceSymbol::Undefined)
      continue;
    if (Symbol.Name.starts_with("llvm.") || Symbol.Name.starts_with("llvm_$_"))
      Report(whichNVVM(NVVM) + " does not know the intrinsic " +
                 quote(Symbol.Name),
             S.Opts.Raw ? "without --raw, nvvmify would lower it"
                        : "a newer toolkit may; this is a bug in nvvmify too");
  }
  for (const std::string &Kernel : Unit.Kernels)
    if (!Kernels.contains(Kernel))
      Report("libNVVM lost the kernel " + quote(displayName(Kernel)),
             "this is a bug in nvvmify or in libNVVM");
  return Problems;
}

Expected<Input> nvvmify::compileIR(Step &S, const NVVMUnit &Unit, Arch Target,
                                   bool ForLTO) {
  Step::Timer Timer(S, "libNVVM");
  Expected<const LibNVVM &> NVVM = LibNVVM::get(S.Opts);
  if (!NVVM)
    return NVVM.takeError();
  if (Unit.NeededPTXVersion > OldestPTXVersion &&
      Unit.NeededPTXVersion > NVVM->version().PTX)
    return fail(FailureKind::Toolkit,
                formatv("{0} in {1} needs PTX {2}, but {3} writes PTX {4}",
                        Unit.NeedsPTXVersion, quote(Unit.Name),
                        formatPTXVersion(Unit.NeededPTXVersion),
                        whichNVVM(*NVVM),
                        formatPTXVersion(NVVM->version().PTX)),
                "point --cuda-path to a newer toolkit");

  Expected<std::vector<NVVMModule>> Modules = modulesFor(S, Unit);
  if (!Modules)
    return Modules.takeError();
  std::vector<std::string> Flags = flagsFor(S.Opts, Unit, Target);
  if (ForLTO)
    Flags.emplace_back("-gen-lto");
  if (!S.Opts.Raw)
    S.dump("nvvm.bc", Unit.Data);

  Reply R = NVVM->compile(*Modules, Flags);
  if (R.Status || (logsError(R.Log) && S.J.has(Erratum::SuccessDespiteError)) ||
      R.Output.empty())
    return explainFailure(S, *NVVM, R, Unit, Target);
  S.log(R.Log, Unit.Name);
  if (!ForLTO && S.J.has(Erratum::TextBeyondASCII))
    escapeForAssembler(R.Output);
  if (!ForLTO && !S.Opts.Raw && S.J.has(Erratum::NegationInMinMax))
    spellOutNegations(R.Output);
  if (!ForLTO && !S.Opts.Raw && S.J.has(Erratum::BitTestInVote))
    compareBitsWithZero(R.Output);
  if (!ForLTO && S.J.has(Erratum::ParameterSpace))
    declareParameterSpaces(R.Output, Unit.ParameterSpaces);
  S.dump(ForLTO ? "ltoir" : "ptx", R.Output);
  if (!ForLTO)
    if (Error E = checkPTX(S, *NVVM, Unit, R.Output))
      return E;
  return Input{Unit.Name, std::move(R.Output),
               ForLTO ? InputKind::LTOIR : InputKind::PTX};
}

Error nvvmify::verifyIR(Step &S, const NVVMUnit &Unit, Arch Target) {
  Step::Timer Timer(S, "libNVVM");
  Expected<const LibNVVM &> NVVM = LibNVVM::get(S.Opts);
  if (!NVVM)
    return NVVM.takeError();
  Expected<std::vector<NVVMModule>> Modules = modulesFor(S, Unit);
  if (!Modules)
    return Modules.takeError();
  Reply R = NVVM->verify(*Modules, flagsFor(S.Opts, Unit, Target));
  if (R.Status == LibNVVM::InvalidOption)
    return explainFailure(S, *NVVM, R, Unit, Target);
  if (R.Status)
    return failIn(Unit.Name,
                  "libNVVM's verifier refuses the module: " +
                      (R.Log.empty() ? NVVM->statusName(R.Status)
                                     : StringRef(R.Log).trim()),
                  "it is stricter than libNVVM's compiler, which may take it");
  S.log(R.Log, Unit.Name);
  return Error::success();
}
