//===- LinkOptions.cpp - Options, as each linker spells them --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BackEnd/LinkOptions.h"
#include "Support/Errors.h"
#include "Support/OptionTable.h"
#include "Support/Symbols.h"
#include "Toolkit/Environment.h"
#include "Toolkit/NVJitLink.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvvmify;

/// The floating-point options that are set, by the names that both nvvmify and
/// nvJitLink use.
static SmallVector<std::pair<StringRef, bool>>
floatingPointOptions(const Options &Given) {
  Options Opts = expandFastMath(Given);
  SmallVector<std::pair<StringRef, bool>> Set;
  for (auto [Name, Value] : {std::pair("ftz", Opts.FTZ),
                             {"fma", Opts.FMA},
                             {"prec-div", Opts.PrecDiv},
                             {"prec-sqrt", Opts.PrecSqrt}})
    if (Value)
      Set.emplace_back(Name, *Value);
  return Set;
}

/// The part of a symbol that stands for \p Name, which may be part of a name.
static std::string fragment(StringRef Name) {
  std::string Symbol = ptxName(Name);
  return Symbol == Name ? Symbol : Symbol.substr(strlen("_$"));
}

std::vector<std::string> nvvmify::nvJitLinkFlags(const Options &Opts,
                                                 const NVJitLink &JIT,
                                                 Arch Target, bool LTO) {
  std::vector<std::string> Flags = {"-arch=" + Target.str()};
  auto Add = [&](bool Wanted, const Twine &Flag) {
    if (Wanted)
      Flags.push_back(Flag.str());
  };
  auto AddNumber = [&](StringRef Flag, std::optional<unsigned> Number) {
    if (Number)
      Flags.push_back((Flag + Twine(*Number)).str());
  };

  Add(LTO, "-lto");
  // nvJitLink itself knows only levels 0 and 3.
  unsigned Level = optLevel(Opts);
  Add(Level == 0, "-O0");
  Add(Level == 1 || Level == 2, "-Xptxas=-O" + Twine(Level));
  // ptxas refuses to optimize with full debug info.
  Add(Opts.Debug && Level == 0, "-g");
  Add(Opts.Debug ? Level > 0 : Opts.LineInfo.value_or(false), "-lineinfo");
  for (auto [Name, Value] : floatingPointOptions(Opts))
    Add(LTO, formatv("-{0}={1:d}", Name, Value));
  AddNumber("-maxrregcount=", Opts.MaxRegisters);
  AddNumber("-split-compile=", Opts.SplitCompile);
  AddNumber("-split-compile-extended=", Opts.SplitCompileExtended);

  for (const std::string &Name : Opts.KernelsUsed)
    Flags.push_back("-kernels-used=" + fragment(Name));
  for (StringRef Name : {InitKernel, FiniKernel})
    Add(!Opts.KernelsUsed.empty(), "-kernels-used=" + Name);
  // Without LTO, these make nvJitLink keep all variables and drop all kernels.
  if (dropsVariables(Opts) &&
      (LTO || !Errata(Opts).has(Erratum::VariablesUsedDropsKernels))) {
    for (const std::string &Name : Opts.VariablesUsed)
      Flags.push_back("-variables-used=" + fragment(Name));
    for (StringRef Prefix : {FactsPrefix, InitKernel, FiniKernel})
      Flags.push_back("-variables-used=" + Prefix.str());
    Add(Opts.OptimizeUnusedVariables, "-optimize-unused-variables");
  }

  for (const std::string &Option : Opts.PtxasOptions)
    Flags.push_back("-Xptxas=" + Option);
  Add(Opts.Stats, "-Xptxas=-v");
  Add(Opts.Verbose, "-verbose");
  Add(Opts.Time, "-time");
  // Its cache is not known to heed the environment, or the files that options
  // name. The versions that lack the option have no cache either.
  bool MayCache = Opts.Cache.value_or(true) && Opts.PtxasOptions.empty() &&
                  libraryEnvironment() == "";
  Add(!MayCache && JIT.accepts({Flags[0], "-no-cache"}), "-no-cache");
  return Flags;
}

void nvvmify::warnOfIdleOptions(Step &S, bool LTO) {
  if (LTO)
    return;
  auto Warn = [&](StringRef Name) {
    S.warn("option " + quote(Name) + " has no effect on this link",
           "it acts on link-time optimization, which needs --lto and inputs "
           "that are IR, CUDA C++ or LTO-IR");
  };
  if (S.Opts.LTO && S.J.hasUnmergeableDebugInfo())
    S.warn("linking without LTO, which fails on full debug info from sm_100 on",
           "--line-info works with LTO");
  else if (S.Opts.LTO)
    Warn("lto");
  if (!S.Opts.VariablesUsed.empty())
    Warn("variables-used");
  if (S.Opts.OptimizeUnusedVariables)
    Warn("optimize-unused-variables");
  if (S.Opts.SplitCompileExtended)
    Warn("split-compile-extended");
  if (!S.J.countUnits())
    for (auto [Name, Value] : floatingPointOptions(S.Opts))
      Warn(Name);
}

Expected<DriverLinkOptions> nvvmify::driverLinkOptions(const Job &J,
                                                       Arch Target) {
  const Options &Opts = J.Opts;
  SmallVector<std::string> Lacking;
  for (auto [Name, IsSet] :
       {std::pair("relocatable", Opts.Relocatable.value_or(false)),
        {"kernels-used", !Opts.KernelsUsed.empty()},
        {"variables-used", !Opts.VariablesUsed.empty()},
        {"optimize-unused-variables", Opts.OptimizeUnusedVariables},
        {"ptxas-option", !Opts.PtxasOptions.empty()},
        {"split-compile", Opts.SplitCompile.has_value()},
        {"split-compile-extended", Opts.SplitCompileExtended.has_value()}})
    if (IsSet)
      Lacking.push_back(quote(Name));
  if (!J.countUnits())
    for (auto [Name, Value] : floatingPointOptions(Opts))
      Lacking.push_back(quote(Name));
  if (!Lacking.empty())
    return fail(FailureKind::Usage,
                "the driver's linker has no option " + join(Lacking, ", "),
                "drop it, or use --linker=nvjitlink");

  DriverLinkOptions Settings{Target};
  Settings.OptLevel = optLevel(Opts);
  Settings.MaxRegisters = Opts.MaxRegisters;
  Settings.Debug = Opts.Debug && Settings.OptLevel == 0;
  Settings.LineInfo =
      !Settings.Debug && (Opts.Debug || Opts.LineInfo.value_or(false));
  Settings.Verbose = Opts.Verbose || Opts.Stats;
  Settings.Time = Opts.Time;
  return Settings;
}
