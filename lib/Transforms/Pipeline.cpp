//===- Pipeline.cpp - From any module to a legal one ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Pipeline.h"
#include "Support/Errors.h"
#include "Transforms/Legality.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace nvvmify;

ArrayRef<PassInfo> nvvmify::passes() {
  static const auto &All = *[] {
    auto *List = new std::vector<PassInfo>;
    Phase Current{};
#define NVVMIFY_PHASE(Name) Current = Phase::Name;
#define NVVMIFY_PASS(Name, Function, When)                                     \
  List->push_back({Name, Function, Current, RunTime::When});
#include "Transforms/Passes.def"
    return List;
  }();
  return All;
}

namespace {
/// Runs passes on one module. With the verify-each option, it verifies too.
class PassRunner {
public:
  PassRunner(Module &M, Context &Ctx) : M(M), Ctx(Ctx) {
    if (Ctx.Opts.VerifyEach)
      verifyModule(M, /*OS=*/nullptr, &CameWithBrokenDebugInfo);
  }

  /// Returns whether more passes may run.
  bool run(const PassInfo &Pass) {
    {
      TimeTraceScope Scope(Pass.Name);
      Pass.Run(M, Ctx);
    }
    if (Ctx.AfterPass)
      Ctx.AfterPass(Pass.Name, M);
    // A module for another target would only bury that error under others.
    if (Pass.Run == setTarget && Ctx.hasErrors())
      return false;
    return !Ctx.Opts.VerifyEach || verifyAfter(Pass);
  }

private:
  bool verifyAfter(const PassInfo &Pass) {
    std::string Problems;
    raw_string_ostream OS(Problems);
    bool Tolerated = false;
    if (!verifyModule(M, &OS, CameWithBrokenDebugInfo ? &Tolerated : nullptr))
      return true;
    Ctx.bug(M,
            "the pass " + quote(Pass.Name) +
                " left invalid IR: " + StringRef(Problems).rtrim(),
            "this is a bug in nvvmify; please report it with the input");
    return false;
  }

  Module &M;
  Context &Ctx;
  bool CameWithBrokenDebugInfo = false;
};
} // namespace

void nvvmify::runPasses(Module &M, Context &Ctx,
                        function_ref<bool(const PassInfo &)> Wanted) {
  PassRunner Runner(M, Ctx);
  for (const PassInfo &Pass : passes())
    if (Wanted(Pass) && !Runner.run(Pass))
      return;
}

Error nvvmify::legalize(Module &M, Context &Ctx) {
  // A phase also breaks its promise when the input has something that can't be
  // lowered. So this is a bug only if the checker goes on to find no error.
  Context Broken(Ctx.Opts, Ctx.Target, Ctx.ForLTO);
  PassRunner Runner(M, Ctx);
  ArrayRef<PassInfo> All = passes();
  for (auto [Index, Pass] : enumerate(All)) {
    if (!Runner.run(Pass))
      break;
    // The checker, which comes last, tests the last phase.
    bool EndsPhase = Index + 1 < All.size() && All[Index + 1].In != Pass.In;
    if (Ctx.Opts.VerifyEach && Ctx.Workarounds.hasAll() && EndsPhase &&
        !Broken.hasErrors())
      checkPostConditions(M, Pass.In, Broken);
  }
  return Ctx.hasErrors() ? Ctx.toError() : Broken.toError();
}

bool nvvmify::flushesDenormals(const Module &M) {
  // The denormal pass leaves the attribute on every function or on none.
  return any_of(M, [](const Function &F) {
    return !F.isDeclaration() && flushesFloats(F);
  });
}
