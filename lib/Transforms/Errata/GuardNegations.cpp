//===- GuardNegations.cpp - Negations that feed a maximum -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Erratum::NegationInMinMax: ptxas fuses two minima or maxima into one
// instruction, and forgets that an operand of the first is negated. The back
// end mends PTX, but never sees what LTO makes. So for LTO:
//
//   %n = sub i32 0, %a
//   %m = call i32 @llvm.smax.i32(i32 %n, i32 %b)
//
// becomes
//
//   %n = call i32 asm "not.b32 $0, $1; add.s32 $0, $0, 1;"(i32 %a)
//   %m = call i32 @llvm.smax.i32(i32 %n, i32 %b)
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvvmify;

/// Whether \p U is a signed minimum or maximum, or may become one once a call
/// is inlined.
static bool mayBeMinMax(User *U) {
  if (const auto *MinMax = dyn_cast<MinMaxIntrinsic>(U))
    return MinMax->isSigned();
  Value *A, *B;
  return is_contained({SPF_SMIN, SPF_SMAX},
                      matchSelectPattern(U, A, B).Flavor) ||
         (isa<CallInst, ReturnInst>(U) && !isa<IntrinsicInst>(U) &&
          !(isa<CallInst>(U) && cast<CallInst>(U)->isInlineAsm()));
}

void nvvmify::guardNegations(Module &M, Context &Ctx) {
  if (!Ctx.ForLTO || !Ctx.has(Erratum::NegationInMinMax))
    return;
  rewrite(M, [](Instruction &I, IRBuilderBase &B) -> Value * {
    using namespace PatternMatch;
    Value *X;
    if (!(I.getType()->isIntegerTy(16) || I.getType()->isIntegerTy(32)) ||
        !match(&I, m_Neg(m_Value(X))) || none_of(I.users(), mayBeMinMax))
      return nullptr;
    return inlinePTX(
        B, formatv("not.b{0} $0, $1; add.s{0} $0, $0, 1;", widthOf(X)),
        I.getType(), X);
  });
}
