//===- FlushDenormals.cpp - Denormal modes per function -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In the IR, each function says whether it flushes denormals to zero. libNVVM
// has only -ftz, a switch for the floats of a whole module, or under LTO of a
// whole link. If that switch can do what every function asks, the functions
// keep their attribute, and libNVVM is run with it. Otherwise each operation of
// a flushing function flushes for itself:
//
//   %r = fadd float %x, %y
//
// becomes
//
//   %r = call float @llvm.nvvm.add.rn.ftz.f(float %x, float %y)
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// Whether \p I computes on floating-point values, rather than moving them.
static bool isArithmetic(const Instruction &I) {
  if (I.getNumOperands() == 0 ||
      !I.getOperand(0)->getType()->isFPOrFPVectorTy())
    return false;
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return !Call->getCalledFunction()->isTargetIntrinsic() &&
           Call->doesNotAccessMemory() && !I.getType()->isVoidTy() &&
           (!Call->getCalledFunction()->getName().starts_with("llvm.vector.") ||
            Call->getCalledFunction()->getName().contains(".reduce.")) &&
           !is_contained({Intrinsic::fabs, Intrinsic::copysign,
                          Intrinsic::is_fpclass, Intrinsic::arithmetic_fence,
                          Intrinsic::ssa_copy},
                         Call->getIntrinsicID());
  return isa<BinaryOperator, FCmpInst, FPExtInst, FPTruncInst>(I);
}

/// Whether libNVVM's switch could change what \p I does. It also reaches
/// libdevice, and the arithmetic that an atomic operation turns into.
static bool feelsSwitch(const Instruction &I) {
  if (const auto *RMW = dyn_cast<AtomicRMWInst>(&I))
    return RMW->isFloatingPointOperation();
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return isArithmetic(I) ||
         (Callee && Callee->isDeclaration() && !Callee->isIntrinsic() &&
          any_of(Callee->getFunctionType()->subtypes(),
                 std::mem_fn(&Type::isFloatTy)));
}

static bool flushes(DenormalMode::DenormalModeKind Kind) {
  return Kind == DenormalMode::PreserveSign ||
         Kind == DenormalMode::PositiveZero;
}

static Value *flush(IRBuilderBase &B, Value *V,
                    DenormalMode::DenormalModeKind Kind) {
  if (!flushes(Kind))
    return V;
  Value *Zero = ConstantFP::getZero(V->getType());
  if (Kind == DenormalMode::PreserveSign)
    Zero = B.CreateCopySign(Zero, V);
  return B.CreateSelect(B.createIsFPClass(V, fcSubnormal), Zero, V);
}

/// The PTX instruction that does \p I on floats and flushes as well, if any.
static Value *flushingForm(IRBuilderBase &B, Instruction &I) {
  SmallVector<Value *> Arguments = argumentsOf(I);
  if (I.getOpcode() == Instruction::FSub)
    Arguments[1] = B.CreateFNeg(Arguments[1]);
  Intrinsic::ID ID = intrinsicOf(I);
  if (I.getOpcode() == Instruction::FAdd || I.getOpcode() == Instruction::FSub)
    return B.CreateIntrinsic(Intrinsic::nvvm_add_rn_ftz_f, Arguments);
  if (I.getOpcode() == Instruction::FMul)
    return B.CreateIntrinsic(Intrinsic::nvvm_mul_rn_ftz_f, Arguments);
  if (I.getOpcode() == Instruction::FDiv)
    return B.CreateIntrinsic(I.hasApproxFunc()
                                 ? Intrinsic::nvvm_div_approx_ftz_f
                                 : Intrinsic::nvvm_div_rn_ftz_f,
                             Arguments);
  if (ID == Intrinsic::sqrt)
    return B.CreateIntrinsic(I.hasApproxFunc()
                                 ? Intrinsic::nvvm_sqrt_approx_ftz_f
                                 : Intrinsic::nvvm_sqrt_rn_ftz_f,
                             Arguments);
  if (ID == Intrinsic::fma || ID == Intrinsic::fmuladd)
    return B.CreateIntrinsic(Intrinsic::nvvm_fma_rn_ftz_f, Arguments);
  return nullptr;
}

static void flushExplicitly(Instruction &I, bool SwitchFlushesFloats) {
  auto ModeOf = [&](Value *V) {
    Type *T = V->getType()->getScalarType();
    if (!T->isFloatingPointTy() || (T->isFloatTy() && SwitchFlushesFloats))
      return DenormalMode::getIEEE();
    return I.getFunction()->getDenormalMode(T->getFltSemantics());
  };
  IRBuilder<> B(&I);
  if (I.getType()->isFloatTy() && ModeOf(&I) == DenormalMode::getPreserveSign())
    if (Value *Replacement = flushingForm(B, I)) {
      I.replaceAllUsesWith(Replacement);
      I.eraseFromParent();
      return;
    }

  for (Use &Operand : I.operands())
    Operand = flush(B, Operand, ModeOf(Operand).Input);
  SmallVector<Use *> Uses(make_pointer_range(I.uses()));
  B.SetInsertPoint(I.getNextNode());
  Value *Result = flush(B, &I, ModeOf(&I).Output);
  for (Use *U : Uses)
    U->set(Result);
}

void nvvmify::flushDenormals(Module &M, Context &Ctx) {
  // The user's ftz option goes to the link as well.
  bool UseSwitch =
      (!Ctx.ForLTO || Ctx.Opts.FTZ == true) &&
      any_of(M,
             [&](const Function &F) {
               return !F.isDeclaration() && flushesFloats(F);
             }) &&
      all_of(M, [&](const Function &F) {
        return flushesFloats(F) || none_of(instructions(F), feelsSwitch);
      });

  for (Function &F : M) {
    if (F.hasFnAttribute("denormal-fp-math") ||
        F.hasFnAttribute("denormal-fp-math-f32")) {
      SmallVector<Instruction *> Operations(
          make_pointer_range(make_filter_range(instructions(F), isArithmetic)));
      for (Instruction *I : Operations)
        flushExplicitly(*I, UseSwitch);
      F.removeFnAttr("denormal-fp-math");
      F.removeFnAttr("denormal-fp-math-f32");
    }
    if (UseSwitch && !F.isDeclaration())
      F.addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
  }
}
