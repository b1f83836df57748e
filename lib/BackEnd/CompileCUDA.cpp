//===- CompileCUDA.cpp - Running NVRTC ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BackEnd/CompileCUDA.h"
#include "BackEnd/MendPTX.h"
#include "Formats/Logs.h"
#include "Formats/PTX.h"
#include "Support/ArchNames.h"
#include "Support/Errors.h"
#include "Support/OptionTable.h"
#include "Toolkit/NVRTC.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvvmify;

static std::vector<std::string> flagsFor(const Options &Given, Arch Target,
                                         bool ForLTO) {
  Options Opts = expandFastMath(Given);
  std::vector<std::string> Flags = {"--gpu-architecture=" + virtualName(Target),
                                    "--relocatable-device-code=true",
                                    "--device-int128"};
  if (ForLTO)
    Flags.emplace_back("-dlto");
  if (Opts.FastMath)
    Flags.emplace_back("--use_fast_math");
  for (auto [Name, Value] : {std::pair("ftz", Opts.FTZ),
                             {"fmad", Opts.FMA},
                             {"prec-div", Opts.PrecDiv},
                             {"prec-sqrt", Opts.PrecSqrt}})
    if (Value)
      Flags.push_back(formatv("--{0}={1}", Name, *Value));
  if (Opts.Debug) {
    Flags.emplace_back("--device-debug");
    if (optLevel(Opts))
      Flags.emplace_back("--dopt=on");
  } else if (Opts.LineInfo.value_or(false)) {
    Flags.emplace_back("--generate-line-info");
  }
  for (const std::string &Define : Opts.Defines)
    Flags.push_back("--define-macro=" + Define);
  for (const std::string &Dir : Opts.IncludeDirs)
    Flags.push_back("--include-path=" + Dir);
  for (const std::string &Dir : toolkitIncludeDirs(Opts))
    Flags.push_back("--include-path=" + Dir);
  return Flags;
}

Expected<Input> nvvmify::compileCUDA(Step &S, const Input &Source, Arch Target,
                                     bool ForLTO) {
  Step::Timer Timer(S, "NVRTC");
  Expected<const NVRTC &> RTC = NVRTC::get(S.Opts);
  if (!RTC)
    return RTC.takeError();
  Reply R =
      RTC->compile(Source, flagsFor(S.Opts, Target, ForLTO), Errata(S.Opts));
  StringRef Log = StringRef(R.Log).trim();
  if (R.Status == NVRTC::InvalidOption &&
      complaintIn(Log) == Complaint::UnknownArch)
    return fail(FailureKind::Toolkit,
                "NVRTC " + formatRelease(RTC->release()) + " at " +
                    quote(RTC->location().Path) + " does not support " +
                    Target.str(),
                "point --cuda-path to a toolkit that does");

  std::vector<Diagnostic> Diagnostics = readNVRTCLog(Log, Source.Name);
  if (R.Status && any_of(Diagnostics, [](const Diagnostic &D) {
        return D.Level == Severity::Error;
      }))
    return make_error<Failure>(FailureKind::Input, std::move(Diagnostics));
  if (R.Status || R.Output.empty())
    return failIn(Source.Name, "NVRTC failed: " + Log);

  append_range(S.Notes.Diagnostics, Diagnostics);
  if (!Log.empty())
    S.Notes.Log += Log.str() + "\n";
  if (!ForLTO)
    escapeForAssembler(R.Output);
  if (!ForLTO && S.J.has(Erratum::NegationInMinMax))
    spellOutNegations(R.Output);
  S.dump(ForLTO ? "ltoir" : "ptx", R.Output);
  return Input{Source.Name, std::move(R.Output),
               ForLTO ? InputKind::LTOIR : InputKind::PTX};
}
