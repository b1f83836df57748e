//===- GuardFolding.cpp - What LLVM would fold wrongly --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM 22's constant folder gets two things wrong, so they are restated before
// any of its passes runs.
//
// Erratum::UnevenVectorCast: it misplaces bits in a cast between vectors when
// neither element's width divides the other's.
//
//   %r = bitcast <8 x i13> %v to <13 x i8>
//
// becomes
//
//   %bits = bitcast <8 x i13> %v to i104
//   %r = bitcast i104 %bits to <13 x i8>
//
// Erratum::WideExponent: it takes only the low 32 bits of the exponent of ldexp
// and powi. A wider exponent is clamped to 32 bits.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/FloatBits.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static bool regroupsUnevenly(const Operator &Cast) {
  if (Cast.getOpcode() != Instruction::BitCast)
    return false;
  Type *From = Cast.getOperand(0)->getType(), *To = Cast.getType();
  if (!isa<FixedVectorType>(From) || !isa<FixedVectorType>(To) ||
      To->isPtrOrPtrVectorTy())
    return false;
  unsigned A = From->getScalarSizeInBits(), B = To->getScalarSizeInBits();
  return A % B != 0 && B % A != 0;
}

static Value *guard(Instruction &I, IRBuilderBase &B, const Context &Ctx) {
  if (regroupsUnevenly(cast<Operator>(I)) &&
      Ctx.has(Erratum::UnevenVectorCast)) {
    // The builder would merge the two casts of a constant again.
    Value *Bits = B.Insert(new BitCastInst(
        I.getOperand(0), B.getIntNTy(I.getType()->getPrimitiveSizeInBits())));
    return B.CreateBitCast(Bits, I.getType());
  }
  if (is_contained({Intrinsic::ldexp, Intrinsic::powi}, intrinsicOf(I)) &&
      I.getOperand(1)->getType()->getScalarSizeInBits() > 32 &&
      Ctx.has(Erratum::WideExponent))
    return rebuild(B, I, I.getType(),
                   {I.getOperand(0), narrowExponent(B, I.getOperand(1))});
  return nullptr;
}

void nvvmify::guardFolding(Module &M, Context &Ctx) {
  expandConstants(M, [](const ConstantExpr &CE) {
    return regroupsUnevenly(cast<Operator>(CE));
  });
  rewrite(M,
          [&](Instruction &I, IRBuilderBase &B) { return guard(I, B, Ctx); });
}
