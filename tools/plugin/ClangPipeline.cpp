//===- ClangPipeline.cpp - clang's optimizer on device code ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM does best on IR as the front end left it. So where it will get the
// module, the optional passes of clang's pipeline are skipped. Host code goes
// through another pipeline, which gains only what managed variables and
// adapting need.
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::plugin;

namespace {
/// Calls a function on a module of device code.
class DevicePass : public PassInfoMixin<DevicePass> {
public:
  using Callback = std::function<void(Module &, ModuleAnalysisManager &)>;

  explicit DevicePass(Callback Run) : Run(std::move(Run)) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &MAM) {
    if (!M.getTargetTriple().isNVPTX())
      return PreservedAnalyses::all();
    Run(M, MAM);
    return PreservedAnalyses::none();
  }

  static StringRef name() { return "nvvmify-clang"; }
  static bool isRequired() { return true; }

private:
  Callback Run;
};

/// What a whole program needs, in its host code and its device code.
struct ProgramPass : PassInfoMixin<ProgramPass> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    lowerManagedVariables(M);
    restoreBarrierDestructor(M);
    // The compile of the device code reports options that are wrong.
    if (std::optional<Options> Opts = expectedToOptional(usersOptions());
        Opts && Opts->Adapt && !M.getTargetTriple().isNVPTX())
      hookLaunches(M);
    return PreservedAnalyses::none();
  }

  static StringRef name() { return "nvvmify-program"; }
  static bool isRequired() { return true; }
};
} // namespace

/// LLVM's link-time code generator calls no plugin.
static void refuseLTO(Module &M, ModuleAnalysisManager &) {
  M.getContext().emitError(
      "nvvmify: with link-time optimization, LLVM would compile the device "
      "code and libNVVM would not\n"
      "  hint: drop -foffload-lto; -fgpu-rdc alone links device code");
}

/// Only the optimizer splits coroutines.
static bool hasCoroutines(const Module &M) {
  return any_of(M, [](const Function &F) { return F.isPresplitCoroutine(); });
}

/// The inliner of `alwaysinline` functions can't be skipped. It would dissolve
/// libdevice's calls, and lose the `noalias` of unoptimized helpers. So the
/// attribute has this name while clang's pipeline runs.
static constexpr StringLiteral InlineLater = "nvvmify-inline-later";

static void postponeInlining(Module &M) {
  for (Function &F : M)
    if (F.hasFnAttribute(Attribute::AlwaysInline)) {
      F.removeFnAttr(Attribute::AlwaysInline);
      F.addFnAttr(InlineLater);
    }
}

static void resumeInlining(Module &M, ModuleAnalysisManager &) {
  for (Function &F : M)
    if (F.hasFnAttribute(InlineLater)) {
      F.removeFnAttr(InlineLater);
      F.addFnAttr(Attribute::AlwaysInline);
    }
}

static void skipOptionalPasses(PassBuilder &PB) {
  PassInstrumentationCallbacks *Callbacks =
      PB.getPassInstrumentationCallbacks();
  if (!Callbacks)
    return;
  auto Skip = std::make_shared<bool>(false);
  PB.registerPipelineStartEPCallback(
      [Skip](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(DevicePass([Skip](Module &M, ModuleAnalysisManager &) {
          *Skip = !hasCoroutines(M);
          if (*Skip)
            postponeInlining(M);
          if (hasFastMath(M))
            keepOnlyContraction(M);
          answerAsClang(M);
        }));
      });
  PB.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
        Passes.addPass(DevicePass(resumeInlining));
      });
  // The NVPTX target puts NVVMReflect first, and answerAsClang stands in.
  Callbacks->registerShouldRunOptionalPassCallback(
      [Skip](StringRef Pass, const Any &) {
        return Pass != "NVVMReflectPass" && !*Skip;
      });
}

void plugin::adaptClangPipeline(PassBuilder &PB) {
  // Erratum::SequentialCudaAtomics and Erratum::SignedScopedMinMax can be told
  // only before clang inlines. The arch plays no part in this pass.
  PB.registerPipelineStartEPCallback([&PB](ModulePassManager &Passes,
                                           OptimizationLevel) {
    Passes.addPass(ProgramPass());
    auto Relax = std::make_shared<ModulePassManager>();
    cantFail(
        PB.parsePassPipeline(*Relax, "nvvmify-relax-cuda-atomics<arch=sm_75>"));
    Passes.addPass(DevicePass(
        [Relax](Module &M, ModuleAnalysisManager &AM) { Relax->run(M, AM); }));
  });

  PB.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel,
         ThinOrFullLTOPhase Phase) {
        if (Phase != ThinOrFullLTOPhase::None)
          Passes.addPass(DevicePass(refuseLTO));
      });
  PB.registerFullLinkTimeOptimizationEarlyEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(DevicePass(refuseLTO));
      });

  if (!Clang::get()->EmitsIR)
    skipOptionalPasses(PB);
}
