//===- PreventContraction.cpp - Fuse only where the IR allows -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM and ptxas fuse a multiplication and an addition whether or not they
// have the `contract` flag. Neither touches an instruction with an explicit
// rounding mode, on either reader or under LTO:
//
//   %r = fmul float %x, %y
//
// becomes
//
//   %r = call float @llvm.nvvm.mul.rn.f(float %x, float %y)
//
// libNVVM's -fma=0 is no answer, as it holds for the whole module or link,
// libdevice included.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace nvvmify;

static Value *roundExplicitly(Instruction &I, IRBuilderBase &B) {
  unsigned Opcode = I.getOpcode();
  if (!is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul},
                    Opcode) ||
      I.hasAllowContract())
    return nullptr;
  // A negation rounds nothing, and costs nothing while libNVVM can see it.
  if (PatternMatch::match(&I, PatternMatch::m_FNeg(PatternMatch::m_Value())))
    return nullptr;
  Type *T = I.getType();
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  // 16-bit floats are inline PTX by now.
  if (!T->isFloatTy() && !T->isDoubleTy())
    return nullptr;

  bool Flushes = flushesFloats(*I.getFunction());
  auto Pick = [&](Intrinsic::ID Double, Intrinsic::ID Float,
                  Intrinsic::ID Flushing) {
    return T->isDoubleTy() ? Double : Flushes ? Flushing : Float;
  };
  if (Opcode == Instruction::FMul)
    return B.CreateIntrinsic(Pick(Intrinsic::nvvm_mul_rn_d,
                                  Intrinsic::nvvm_mul_rn_f,
                                  Intrinsic::nvvm_mul_rn_ftz_f),
                             {X, Y});
  return B.CreateIntrinsic(
      Pick(Intrinsic::nvvm_add_rn_d, Intrinsic::nvvm_add_rn_f,
           Intrinsic::nvvm_add_rn_ftz_f),
      {X, Opcode == Instruction::FSub ? B.CreateFNeg(Y) : Y});
}

void nvvmify::preventContraction(Module &M, Context &) {
  rewrite(M, roundExplicitly);
}
