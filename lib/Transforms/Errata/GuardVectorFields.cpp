//===- GuardVectorFields.cpp - Fields of odd width ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Erratum::FieldOfVector: given a few bits of what it knows to be a loaded
// vector, libNVVM takes them for an element of, say, <32 x i4>. It then loads
// that element from the wrong byte. So it must not see where a field of odd
// width comes from:
//
//   %field = trunc i128 %bits to i4
//
// becomes
//
//   %word = trunc i128 %bits to i32
//   %field = trunc i32 opaque(%word) to i4
//
// opaque() stands for empty inline PTX, through which libNVVM can't see.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

using namespace llvm;
using namespace nvvmify;

static void hideSourceOfField(IRBuilderBase &B, TruncInst &I) {
  Value *Source = I.getOperand(0);
  unsigned Width = widthOf(&I);
  if (Width > 64 || isPassable(I.getType()) || widthOf(Source) % Width ||
      widthOf(Source) <= 8 || isa<Constant>(Source) ||
      (isa<CallInst>(Source) && cast<CallInst>(Source)->isInlineAsm()))
    return;
  I.setOperand(0, opaque(B, B.CreateZExtOrTrunc(
                                Source, B.getIntNTy(Width < 32 ? 32 : 64))));
}

void nvvmify::guardVectorFields(Module &M, Context &Ctx) {
  if (!Ctx.has(Erratum::FieldOfVector))
    return;
  rewrite(M, [](Instruction &I, IRBuilderBase &B) {
    if (isa<TruncInst>(I) && I.getType()->isIntegerTy())
      hideSourceOfField(B, cast<TruncInst>(I));
    return nullptr;
  });
}
