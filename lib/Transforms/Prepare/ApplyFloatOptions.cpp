//===- ApplyFloatOptions.cpp - Options become IR flags --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// From here on, only the IR's flags and attributes decide how floats behave.
// The fma, ftz and fast-math options take effect by overwriting them. With
// fast-math,
//
//   %p = fmul float %x, %y
//   %s = call float @llvm.sin.f32(float %p)
//
// becomes
//
//   %p = fmul contract float %x, %y
//   %s = call contract afn float @llvm.sin.f32(float %p)
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// The functions that nvcc's --use_fast_math replaces with approximations.
static bool hasFastForm(const Instruction &I) {
  return I.getType()->getScalarType()->isFloatTy() &&
         is_contained({Intrinsic::sin, Intrinsic::cos, Intrinsic::tan,
                       Intrinsic::sincos, Intrinsic::exp, Intrinsic::exp10,
                       Intrinsic::log, Intrinsic::log2, Intrinsic::log10,
                       Intrinsic::pow, Intrinsic::tanh},
                      intrinsicOf(I));
}

/// The same for the calls of libdevice that CUDA's headers make.
static Value *callFastForm(Instruction &I, IRBuilderBase &B,
                           const Context &Ctx) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  StringRef Name = Callee ? Callee->getName() : "";
  if (!Callee || !Callee->isDeclaration() ||
      Ctx.DefinedElsewhere.contains(Name) || !Name.consume_front("__nv_"))
    return nullptr;
  // Older toolkits have no fast form of this one.
  if (Name == "tanhf" && I.getType()->isFloatTy() && Call->arg_size() == 1 &&
      I.getOperand(0)->getType()->isFloatTy())
    return B.CreateUnaryIntrinsic(Intrinsic::tanh, I.getOperand(0));
  if (!is_contained({"sinf", "cosf", "tanf", "sincosf", "expf", "exp10f",
                     "logf", "log2f", "log10f", "powf"},
                    Name))
    return nullptr;
  return callLibdevice(B, "__nv_fast_" + Name, I.getType(), argumentsOf(I));
}

void nvvmify::applyFloatOptions(Module &M, Context &Ctx) {
  const Options &Opts = Ctx.Opts;
  if (Opts.FastMath)
    rewrite(M, [&](Instruction &I, IRBuilderBase &B) {
      return callFastForm(I, B, Ctx);
    });
  for (Function &F : M) {
    if (Opts.FTZ && !F.isDeclaration())
      F.addFnAttr("denormal-fp-math-f32",
                  *Opts.FTZ ? "preserve-sign,preserve-sign" : "ieee,ieee");
    for (Instruction &I : instructions(F)) {
      if (!isa<FPMathOperator>(I))
        continue;
      if (Opts.FMA)
        I.setHasAllowContract(*Opts.FMA);
      // A front end's copy of libdevice gets what libNVVM's own gets.
      else if (F.hasLocalLinkage() && F.getName().starts_with("__nv_"))
        I.setHasAllowContract(true);
      if (Opts.FastMath && hasFastForm(I))
        I.setHasApproxFunc(true);
      if (Opts.FastMath && I.getOpcode() == Instruction::FDiv &&
          I.getType()->getScalarType()->isFloatTy())
        I.setHasApproxFunc(true);
      bool IsSqrt = intrinsicOf(I) == Intrinsic::sqrt;
      if ((I.getOpcode() == Instruction::FDiv && Opts.PrecDiv == true) ||
          (IsSqrt && Opts.PrecSqrt == true)) {
        I.setHasApproxFunc(false);
        I.setHasAllowReciprocal(false);
        I.setMetadata(LLVMContext::MD_fpmath, nullptr);
      }
      // libNVVM's -prec-sqrt=0 reaches llvm.sqrt only in CUDA 13.2.
      if (IsSqrt && Opts.PrecSqrt == false &&
          I.getType()->getScalarType()->isFloatTy())
        I.setHasApproxFunc(true);
    }
  }
}
