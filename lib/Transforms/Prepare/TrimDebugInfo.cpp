//===- TrimDebugInfo.cpp - Keep the debug info asked for ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Full debug info makes ptxas give up optimizing, so without the debug option
// only line tables stay:
//
//     #dbg_value(i32 %x, !7, !DIExpression(), !9)
//   %y = add i32 %x, 1, !dbg !9
//
// becomes
//
//   %y = add i32 %x, 1, !dbg !9
//
// With the option, everything goes into one compile unit of full debug info.
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Transforms/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;
using namespace nvvmify;

static bool hasVariables(const Module &M) {
  return any_of(M, [](const Function &F) {
    return any_of(instructions(F),
                  [](const Instruction &I) { return I.hasDbgRecords(); });
  });
}

static bool isFull(const DICompileUnit *Unit) {
  return Unit->getEmissionKind() == DICompileUnit::FullDebug;
}

/// ptxas can fail on the DWARF of a second unit, and a debugger needs DWARF
/// even of a unit that has only lines.
static void mergeUnits(Module &M) {
  NamedMDNode *List = M.getNamedMetadata("llvm.dbg.cu");
  auto Units = to_vector_of<DICompileUnit *>(
      map_range(List->operands(), CastTo<DICompileUnit>));
  const DICompileUnit *First = Units.front();
  if (Units.size() == 1 && isFull(First))
    return;

  auto *Merged = DICompileUnit::getDistinct(
      M.getContext(), First->getSourceLanguage(), First->getFile(),
      First->getProducer(), First->isOptimized(), /*Flags=*/"",
      /*RuntimeVersion=*/0, /*SplitDebugFilename=*/"", DICompileUnit::FullDebug,
      nullptr, nullptr, nullptr, nullptr, nullptr, /*DWOId=*/0,
      /*SplitDebugInlining=*/false, /*DebugInfoForProfiling=*/false,
      DICompileUnit::DebugNameTableKind::None, /*RangesBaseAddress=*/false,
      /*SysRoot=*/"", /*SDK=*/"");
  ValueToValueMapTy Map;
  for (DICompileUnit *Unit : Units)
    Map.MD()[Unit].reset(Merged);
  ValueMapper Mapper(Map,
                     RF_ReuseAndMutateDistinctMDs | RF_IgnoreMissingLocals);
  for (Function &F : M)
    Mapper.remapFunction(F);
  for (GlobalVariable &GV : M.globals())
    Mapper.remapGlobalObjectMetadata(GV);

  auto Join = [&](auto ListOf) {
    SmallSetVector<Metadata *, 16> Items;
    for (DICompileUnit *Unit : Units)
      for (const Metadata *Item : (Unit->*ListOf)())
        Items.insert(Mapper.mapMetadata(*Item));
    return MDTuple::get(M.getContext(), Items.getArrayRef());
  };
  Merged->replaceEnumTypes(Join(&DICompileUnit::getEnumTypes));
  Merged->replaceRetainedTypes(Join(&DICompileUnit::getRetainedTypes));
  Merged->replaceGlobalVariables(Join(&DICompileUnit::getGlobalVariables));
  List->clearOperands();
  List->addOperand(Merged);
}

void nvvmify::trimDebugInfo(Module &M, Context &Ctx) {
  bool HasFull = any_of(M.debug_compile_units(), isFull);
  if (Ctx.Opts.Debug && !HasFull && !Ctx.BeforeLinking)
    Ctx.report(Severity::Warning, M, NoDebugInfoWarning,
               "have the front end emit it; with clang, pass -g "
               "--cuda-noopt-device-debug");

  bool WantsLines = Ctx.Opts.Debug || Ctx.Opts.LineInfo.value_or(true);
  if (!WantsLines || M.debug_compile_units().empty()) {
    StripDebugInfo(M);
  } else if (!Ctx.Opts.Debug) {
    if (HasFull || hasVariables(M))
      stripNonLineTableDebugInfo(M);
  } else if (!Ctx.BeforeLinking && Ctx.has(Erratum::SecondCompileUnit)) {
    mergeUnits(M);
  }

  // No other flag means anything from here on, and any could clash with CUDA
  // C++'s in a link. This one has the behaviour that NVIDIA's compilers give
  // it.
  if (NamedMDNode *Flags = M.getModuleFlagsMetadata())
    M.eraseNamedMetadata(Flags);
  if (!M.debug_compile_units().empty())
    M.addModuleFlag(Module::Error, "Debug Info Version",
                    DEBUG_METADATA_VERSION);
}
