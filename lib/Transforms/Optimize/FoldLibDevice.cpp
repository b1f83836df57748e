//===- FoldLibDevice.cpp - Math on constants ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// nvcc computes `pow(0.5, 23.0)` or `acosf(-1)` as it compiles, and libNVVM
// leaves most such calls to run in every thread. So they are folded as the C
// library's would be, which is at least as exact:
//
//   %r = call double @__nv_pow(double 2.0, double 3.0)
//
// becomes 8.0.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// The C library's name for \p F, if that is a function of libdevice's which
/// LLVM may fold.
static StringRef nameInC(const Function &F) {
  StringRef Name = F.getName();
  if (!F.isDeclaration() || !Name.consume_front("__nv_"))
    return "";
  return is_contained({"acos", "asin", "atan", "atan2", "cos", "cosh", "exp",
                       "exp2", "log", "log10", "log2", "pow", "sin", "sinh",
                       "tan", "tanh"},
                      Name.rtrim('f'))
             ? Name
             : "";
}

/// Denormals may be flushed, and the host's NaNs are not the GPU's.
static bool isOrdinary(const Value *V) {
  const auto *Number = dyn_cast_or_null<ConstantFP>(V);
  return Number && (Number->getValue().isNormal() || Number->isZero());
}

void nvvmify::foldLibDevice(Module &M, Context &Ctx) {
  if (!mayOptimize(M, Ctx) || isWrittenForLibNVVM(M))
    return;
  // No GPU's triple has a C library.
  TargetLibraryInfoImpl Libraries(Triple("x86_64-unknown-linux-gnu"));
  TargetLibraryInfo TLI(Libraries);
  Module Scratch("", M.getContext());
  DenseMap<const Function *, Function *> Likes;
  for (const Function &F : M)
    if (StringRef Name = nameInC(F);
        !Name.empty() && !Ctx.DefinedElsewhere.contains(F.getName())) {
      Function *Like = Function::Create(
          F.getFunctionType(), GlobalValue::ExternalLinkage, Name, Scratch);
      if (LibFunc Known{}; TLI.getLibFunc(*Like, Known))
        Likes[&F] = Like;
    }
  if (Likes.empty())
    return;

  SmallVector<WeakVH> Calls;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Likes.contains(Call->getCalledFunction()))
        Calls.emplace_back(Call);
  for (WeakVH &Handle : Calls) {
    auto *Call = cast_or_null<CallInst>(Handle);
    if (!Call || !all_of(Call->args(), isOrdinary))
      continue;
    auto Arguments =
        map_to_vector(Call->args(), [](Value *V) { return cast<Constant>(V); });
    Constant *Result = ConstantFoldCall(Call, Likes[Call->getCalledFunction()],
                                        Arguments, &TLI);
    if (!isOrdinary(Result))
      continue;
    replaceAndRecursivelySimplify(Call, Result);
    if (Handle)
      Call->eraseFromParent();
  }
}
