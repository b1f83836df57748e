//===- InPlace.cpp - Running passes on a caller's own module --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FrontEnd/InPlace.h"
#include "FrontEnd/Limits.h"
#include "Job/Job.h"
#include "Support/Errors.h"
#include "Support/Fork.h"
#include "Support/OptionTable.h"
#include "Support/Tasks.h"
#include "Transforms/Pipeline.h"
#include "nvvmify/Pipeline.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace nvvmify;

Error nvvmify::checkCallersModule(const Module &M) {
  if (!M.isMaterialized())
    return failIn(M.getModuleIdentifier(), "the module is only partly loaded",
                  "call materializeAll on it first");
  if (Error E = checkModuleLimits(M))
    return E;
  std::string Problems;
  raw_string_ostream OS(Problems);
  bool BrokenDebugInfo = false;
  if (verifyModule(M, &OS, &BrokenDebugInfo))
    return failIn(M.getModuleIdentifier(),
                  "invalid IR: " + StringRef(Problems).rtrim(),
                  "fix the code that built it");
  return Error::success();
}

static Expected<Arch> onlyArch(const Options &Opts) {
  if (Opts.Archs.empty())
    return currentArch("arch=sm_90");
  if (!all_equal(Opts.Archs))
    return fail(FailureKind::Usage, "a module is legal for one architecture",
                "give just one");
  return Opts.Archs.front();
}

Expected<Artifact>
nvvmify::runInPlace(Module &M, const Options &Opts,
                    function_ref<Error(Module &, Context &)> Passes) {
  if (Error E = validate(Opts))
    return E;
  if (Opts.Raw)
    return fail(FailureKind::Usage, "option 'raw' skips the passes", "drop it");
  Expected<Arch> Target = onlyArch(Opts);
  if (!Target)
    return Target.takeError();
  if (Error E = checkCallersModule(M))
    return E;

  Context Ctx(Opts, *Target, /*ForLTO=*/Opts.LTO);
  std::optional<Error> Problems;
  // The module is the caller's, so no worker can take this over.
  Uninterruptible NotStopped;
  CompilerInUse InUse(/*HoldsOffFork=*/true);
  runOnDeepStack([&] { Problems = Passes(M, Ctx); });
  if (*Problems)
    return std::move(*Problems);
  Artifact Result;
  Result.Kind = OutputKind::LLVM;
  Result.Kernels = std::move(Ctx.Kernels);
  Result.Renames = std::move(Ctx.Renames);
  Result.Diagnostics = std::move(Ctx.Diagnostics);
  return Result;
}

/// The handler puts the severity in front.
static std::string withoutSeverity(Diagnostic D) {
  std::string Module = std::exchange(D.Module, "");
  std::string File = std::exchange(D.File, "");
  if (D.Line)
    File += ":" + utostr(D.Line) + (D.Column ? ":" + utostr(D.Column) : "");
  std::string Place = printable(File.empty() ? Module : File);
  return (Place.empty() ? "" : Place + ": ") +
         StringRef(D.str()).split(": ").second.str();
}

void nvvmify::reportTo(LLVMContext &C, Expected<Artifact> Result) {
  std::vector<Diagnostic> All =
      Result ? Result->Diagnostics
             : Failure::take(Result.takeError()).diagnostics();
  // The default handler exits at the first error, so they all go as one.
  SmallVector<std::string> Errors;
  for (const Diagnostic &D : All) {
    std::string Text = withoutSeverity(D);
    if (D.Level == Severity::Error)
      Errors.push_back(std::move(Text));
    else
      C.diagnose(DiagnosticInfoGeneric(
          Text, D.Level == Severity::Warning ? DS_Warning : DS_Note));
  }
  if (!Errors.empty())
    C.emitError(join(Errors, "\nerror: "));
}

Expected<Artifact> nvvmify::legalizeModule(Module &M, const Options &Opts) {
  return runInPlace(M, Opts, legalize);
}

PreservedAnalyses LegalizePass::run(Module &M, ModuleAnalysisManager &) {
  reportTo(M.getContext(), legalizeModule(M, Opts));
  return PreservedAnalyses::none();
}
