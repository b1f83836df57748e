//===- TrimDebugInfo.cpp - Keep the debug info asked for ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Full debug info makes ptxas give up optimizing, so without the debug option
// only line tables stay. The writer gives those the one form that costs no
// speed.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static bool hasVariables(const Module &M) {
  return any_of(M, [](const Function &F) {
    return any_of(instructions(F),
                  [](const Instruction &I) { return I.hasDbgRecords(); });
  });
}

void nvvmify::trimDebugInfo(Module &M, Context &Ctx) {
  bool IsFull = any_of(M.debug_compile_units(), [](const DICompileUnit *Unit) {
    return Unit->getEmissionKind() == DICompileUnit::FullDebug;
  });
  if (Ctx.Opts.Debug && !IsFull)
    Ctx.report(Severity::Warning, M,
               "the module has no full debug info to keep",
               "have the front end emit it; with clang, pass -g "
               "--cuda-noopt-device-debug");

  bool WantsLines = Ctx.Opts.Debug || Ctx.Opts.LineInfo.value_or(true);
  if (!WantsLines || M.debug_compile_units().empty())
    StripDebugInfo(M);
  else if (!(Ctx.Opts.Debug && IsFull) && (IsFull || hasVariables(M)))
    stripNonLineTableDebugInfo(M);

  // No other flag means anything from here on, and any could clash with CUDA
  // C++'s in a link. This one has the behaviour that NVIDIA's compilers give
  // it.
  if (NamedMDNode *Flags = M.getModuleFlagsMetadata())
    M.eraseNamedMetadata(Flags);
  if (!M.debug_compile_units().empty())
    M.addModuleFlag(Module::Error, "Debug Info Version",
                    DEBUG_METADATA_VERSION);
}
