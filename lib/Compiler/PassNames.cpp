//===- PassNames.cpp - The passes in a textual pipeline -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A parsing callback can only say that it doesn't know a name. So each name of
// ours is taken, and its pass explains any fault in the parameters when it
// runs.
//
//===----------------------------------------------------------------------===//

#include "FrontEnd/InPlace.h"
#include "Support/Errors.h"
#include "Transforms/Pipeline.h"
#include "nvvmify/Pipeline.h"
#include "nvvmify/Program.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace nvvmify;

namespace {
struct Parameters {
  Options Opts;
  std::optional<OutputKind> Emit;
  std::string Output;
};

/// One of our passes or, without one, the whole pipeline.
class NamedPass : public PassInfoMixin<NamedPass> {
public:
  NamedPass(StringRef Spelling, const nvvmify::PassInfo *Single)
      : Spelling(Spelling), Single(Single) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    reportTo(M.getContext(), runOn(M));
    return PreservedAnalyses::none();
  }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << Spelling;
  }

  static StringRef name() { return "nvvmify"; }
  static bool isRequired() { return true; }

private:
  Expected<Artifact> runOn(Module &M) const;

  std::string Spelling;
  const nvvmify::PassInfo *Single;
};
} // namespace

static Expected<Parameters> parseParameters(StringRef Spelling) {
  Parameters P;
  StringRef List = Spelling.split('<').second;
  if (Spelling.contains('<') && !List.consume_back(">"))
    return fail(FailureKind::Usage, quote(Spelling) + " lacks its '>'",
                "separate parameters with ';', since ',' ends the pass");
  for (StringRef Setting : split(List, ';')) {
    if (Setting.consume_front("output=")) {
      P.Output = Setting;
    } else if (Setting.consume_front("emit=")) {
      if (Error E = parseOutputKind(Setting).moveInto(P.Emit))
        return E;
    } else if (!Setting.empty()) {
      if (Error E = P.Opts.set(Setting))
        return E;
    }
  }
  if (P.Emit && P.Output.empty())
    return fail(FailureKind::Usage, "'emit' needs a file to write",
                "add output=FILE, or output=- for standard output");
  return P;
}

static Expected<Artifact> compileToFile(const Module &M, const Parameters &P) {
  std::optional<OutputKind> Implied = expectedToOptional(
      parseOutputKind(sys::path::extension(P.Output).substr(1)));
  Program Compile(P.Opts);
  if (Error E = Compile.addModule(M))
    return E;
  Expected<Artifact> Result =
      Compile.compile(P.Emit.value_or(Implied.value_or(OutputKind::Cubin)));
  if (Result)
    if (Error E = Result->save(P.Output))
      return E;
  return Result;
}

Expected<Artifact> NamedPass::runOn(Module &M) const {
  Expected<Parameters> P = parseParameters(Spelling);
  if (!P)
    return P.takeError();
  auto RunSingle = [&](Module &Own, Context &Ctx) {
    runPasses(Own, Ctx,
              [&](const nvvmify::PassInfo &Pass) { return &Pass == Single; });
    return Ctx.toError();
  };
  if (P->Output.empty())
    return Single ? runInPlace(M, P->Opts, RunSingle)
                  : legalizeModule(M, P->Opts);
  if (Single)
    return fail(FailureKind::Usage, "a single pass writes no file",
                "give 'output' to the pass 'nvvmify'");

  // A fatbin is for several archs, and the module then for the oldest.
  Expected<Artifact> Compiled = compileToFile(M, *P);
  if (!Compiled)
    return Compiled;
  if (std::vector<Arch> &Archs = P->Opts.Archs; !Archs.empty())
    Archs = {*min_element(
        Archs, [](Arch A, Arch B) { return A.number() < B.number(); })};
  if (Error E = legalizeModule(M, P->Opts).takeError())
    return E;
  return Compiled;
}

void nvvmify::registerPasses(PassBuilder &PB) {
  PB.registerPipelineParsingCallback(
      [](StringRef Spelling, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement> Nested) {
        StringRef Name = Spelling.split('<').first;
        const nvvmify::PassInfo *Single = nullptr;
        for (const nvvmify::PassInfo &Pass : passes())
          if (Name == ("nvvmify-" + Pass.Name).str())
            Single = &Pass;
        if (!Nested.empty() || (!Single && Name != "nvvmify"))
          return false;
        Passes.addPass(NamedPass(Spelling, Single));
        return true;
      });
}
