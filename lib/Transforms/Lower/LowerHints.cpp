//===- LowerHints.cpp - Intrinsics that compute nothing -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Hints and markers go, or take the form that LLVM 7 knows. The few queries
// whose answer on a GPU is fixed get that answer.
//
//   call void @llvm.prefetch.p0(ptr %p, i32 0, i32 3, i32 1)
//   %mode = call i32 @llvm.get.rounding()
//   store i32 %mode, ptr %p
//
// becomes
//
//   store i32 1, ptr %p
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Cycles.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"
#include "Transforms/Utils/RunPass.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Scalar/LowerConstantIntrinsics.h"

using namespace llvm;
using namespace nvvmify;

/// A declared alias scope holds from one execution of its declaration to the
/// next. LLVM 7 has no declarations, and would apply the scope across
/// iterations. So only those stay that are declared once in a whole launch.
static void dropRepeatedScopes(Function &F) {
  SmallPtrSet<const Metadata *, 8> Repeated;
  BlocksInCycles InCycle(F);
  for (Instruction &I : instructions(F))
    if (auto *Declaration = dyn_cast<NoAliasScopeDeclInst>(&I);
        Declaration && (InCycle.contains(I) || !isKernel(F)))
      Repeated.insert_range(Declaration->getScopeList()->operands());
  if (Repeated.empty())
    return;
  for (Instruction &I : instructions(F))
    if (MDNode *Scopes = I.getMetadata(LLVMContext::MD_noalias)) {
      SmallVector<Metadata *> Kept(Scopes->operands());
      erase_if(Kept, [&](Metadata *Scope) { return Repeated.contains(Scope); });
      I.setMetadata(LLVMContext::MD_noalias,
                    Kept.empty() ? nullptr : MDNode::get(F.getContext(), Kept));
    }
}

/// Of an assumption's bundles only alignments matter to code generation.
static Value *lowerAssume(IRBuilderBase &B, CallInst &Call) {
  for (unsigned Index : seq(Call.getNumOperandBundles())) {
    OperandBundleUse Bundle = Call.getOperandBundleAt(Index);
    if (Bundle.getTagName() != "align" || Bundle.Inputs.size() != 2)
      continue;
    auto *Bytes = dyn_cast<ConstantInt>(Bundle.Inputs[1]);
    if (Bytes && isPowerOf2_64(Bytes->getLimitedValue()))
      B.CreateAssumption(B.CreateIsNull(
          B.CreateAnd(B.CreatePtrToInt(Bundle.Inputs[0], B.getInt64Ty()),
                      Bytes->getLimitedValue() - 1)));
  }
  Value *Condition = Call.getArgOperand(0);
  return Condition == B.getTrue() ? nothing(Call)
                                  : B.CreateAssumption(Condition);
}

static Value *lowerHint(Instruction &I, IRBuilderBase &B) {
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return nullptr;
  // Convergent calls keep to the control flow that they are in, as in nvcc.
  if (Call->getOperandBundle(LLVMContext::OB_convergencectrl))
    return B.Insert(
        CallBase::removeOperandBundle(Call, LLVMContext::OB_convergencectrl));

  switch (Call->getIntrinsicID()) {
  case Intrinsic::assume:
    return Call->hasOperandBundles() ? lowerAssume(B, *Call) : nullptr;
  case Intrinsic::expect:
    return isNativeIntrinsic(*Call) ? nullptr : Call->getArgOperand(0);
  case Intrinsic::annotation:
  case Intrinsic::expect_with_probability:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::preserve_static_offset:
  case Intrinsic::ptr_annotation:
  case Intrinsic::ssa_copy:
  case Intrinsic::strip_invariant_group:
  // The checker refuses the variable itself.
  case Intrinsic::threadlocal_address:
    return Call->getArgOperand(0);
  case Intrinsic::arithmetic_fence:
    return I.getType()->isScalableTy() ? nullptr
                                       : opaque(B, Call->getArgOperand(0));
  case Intrinsic::clear_cache:
  case Intrinsic::codeview_annotation:
  case Intrinsic::donothing:
  case Intrinsic::experimental_convergence_anchor:
  case Intrinsic::experimental_convergence_entry:
  case Intrinsic::experimental_convergence_loop:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::fake_use:
  case Intrinsic::invariant_end:
  case Intrinsic::invariant_start:
  case Intrinsic::pcmarker:
  case Intrinsic::prefetch:
  case Intrinsic::pseudoprobe:
  case Intrinsic::var_annotation:
  case Intrinsic::xray_customevent:
  case Intrinsic::xray_typedevent:
    return nothing(I);
  case Intrinsic::sideeffect:
    return inlinePTX(B, "", B.getVoidTy(), {}, Effects::Volatile);
  case Intrinsic::debugtrap:
    return inlinePTX(B, "brkpt;", B.getVoidTy(), {}, Effects::Volatile);
  case Intrinsic::ubsantrap:
    return B.CreateIntrinsic(Intrinsic::trap, {});
  case Intrinsic::allow_runtime_check:
  case Intrinsic::allow_ubsan_check:
  case Intrinsic::experimental_widenable_condition:
  case Intrinsic::public_type_test:
  case Intrinsic::type_test:
    return B.getTrue();
  case Intrinsic::allow_sanitize_address:
  case Intrinsic::allow_sanitize_hwaddress:
  case Intrinsic::allow_sanitize_memory:
  case Intrinsic::allow_sanitize_thread:
  case Intrinsic::get_dynamic_area_offset:
    return Constant::getNullValue(I.getType());
  case Intrinsic::get_rounding:
    return ConstantInt::get(I.getType(),
                            static_cast<int>(RoundingMode::NearestTiesToEven));
  // The language reference allows null where there is no answer.
  case Intrinsic::frameaddress:
  case Intrinsic::returnaddress:
    return Constant::getNullValue(I.getType());
  case Intrinsic::readcyclecounter:
    return B.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_clock64, {});
  case Intrinsic::readsteadycounter:
    return B.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_globaltimer, {});
  default:
    return nullptr;
  }
}

void nvvmify::lowerHints(Module &M, Context &) {
  if (declaresAny(M, "llvm.objectsize") || declaresAny(M, "llvm.is.constant"))
    runFunctionPass(M, LowerConstantIntrinsicsPass());
  if (declaresAny(M, "llvm.experimental.noalias.scope.decl"))
    for (Function &F : M)
      if (!F.isDeclaration())
        dropRepeatedScopes(F);
  rewrite(M, lowerHint);
}
