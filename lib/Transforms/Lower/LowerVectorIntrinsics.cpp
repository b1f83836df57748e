//===- LowerVectorIntrinsics.cpp - Operations across lanes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Matrix and predicated operations go through LLVM's own expansions.
// Reductions and permutations become operations on single elements:
//
//   %r = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %v)
//
// becomes
//
//   %a = extractelement <2 x i32> %v, i64 0
//   %b = extractelement <2 x i32> %v, i64 1
//   %r = add i32 %a, %b
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"
#include "Transforms/Utils/RunPass.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/ExpandVectorPredication.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Scalar/LowerMatrixIntrinsics.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace nvvmify;

static unsigned lengthOf(const Value *Vector) {
  return cast<FixedVectorType>(Vector->getType())->getNumElements();
}

static bool isScalable(const Instruction &I) {
  return I.getType()->isScalableTy() || any_of(I.operands(), [](const Use &U) {
           return U->getType()->isScalableTy();
         });
}

static Value *generate(IRBuilderBase &B, Type *T,
                       function_ref<Value *(unsigned)> Element) {
  Value *Result = PoisonValue::get(T);
  for (unsigned Lane : seq(lengthOf(Result)))
    Result = B.CreateInsertElement(Result, Element(Lane), Lane);
  return Result;
}

/// Reduces in order, which suits the strict floating-point forms as well.
static Value *reduce(IRBuilderBase &B, Intrinsic::ID ID,
                     ArrayRef<Value *> Arguments) {
  Value *Result = Arguments.size() == 2 ? Arguments.front() : nullptr;
  // Each of LLVM's two functions for these is undefined for the other's kinds.
  bool IsArithmetic =
      is_contained({Intrinsic::vector_reduce_add, Intrinsic::vector_reduce_mul,
                    Intrinsic::vector_reduce_and, Intrinsic::vector_reduce_or,
                    Intrinsic::vector_reduce_xor, Intrinsic::vector_reduce_fadd,
                    Intrinsic::vector_reduce_fmul},
                   ID);
  for (unsigned Lane : seq(lengthOf(Arguments.back()))) {
    Value *Element = elementOf(B, Arguments.back(), Lane);
    if (!Result)
      Result = Element;
    else if (IsArithmetic)
      Result = B.CreateNAryOp(getArithmeticReductionInstruction(ID),
                              {Result, Element});
    else
      Result = B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(ID),
                                       Result, Element);
  }
  return Result;
}

static Value *compress(IRBuilderBase &B, Value *Source, Value *Mask,
                       Value *Result) {
  Value *Count = B.getInt32(0);
  for (unsigned Lane : seq(lengthOf(Source))) {
    Value *Active = elementOf(B, Mask, Lane);
    Result = B.CreateSelect(
        Active,
        B.CreateInsertElement(Result, elementOf(B, Source, Lane), Count),
        Result);
    Count = B.CreateAdd(Count, B.CreateZExt(Active, B.getInt32Ty()));
  }
  return Result;
}

/// The intrinsics that rearrange elements in a fixed way.
static Value *lowerPermutation(IRBuilderBase &B, Intrinsic::ID ID, Type *T,
                               ArrayRef<Value *> A) {
  auto Immediate = [&] { return cast<ConstantInt>(A.back())->getZExtValue(); };
  if (unsigned Factor = getInterleaveIntrinsicFactor(ID))
    return generate(B, T, [&](unsigned I) {
      return elementOf(B, A[I % Factor], I / Factor);
    });
  if (unsigned Factor = getDeinterleaveIntrinsicFactor(ID)) {
    Value *Result = PoisonValue::get(T);
    for (unsigned Part : seq(Factor))
      Result = B.CreateInsertValue(
          Result,
          B.CreateShuffleVector(
              A[0], createStrideMask(Part, Factor, lengthOf(A[0]) / Factor)),
          Part);
    return Result;
  }
  switch (ID) {
  case Intrinsic::vector_reverse:
    return B.CreateVectorReverse(A[0]);
  case Intrinsic::vector_extract:
    return generate(
        B, T, [&](unsigned I) { return elementOf(B, A[0], Immediate() + I); });
  case Intrinsic::vector_insert:
    return generate(B, T, [&](unsigned I) {
      uint64_t Inner = I - Immediate();
      return Inner < lengthOf(A[1]) ? elementOf(B, A[1], Inner)
                                    : elementOf(B, A[0], I);
    });
  case Intrinsic::vector_splice_left:
  case Intrinsic::vector_splice_right: {
    unsigned Length = lengthOf(A[0]);
    unsigned First = ID == Intrinsic::vector_splice_left ? Immediate()
                                                         : Length - Immediate();
    return B.CreateShuffleVector(A[0], A[1],
                                 createSequentialMask(First, Length, 0));
  }
  default:
    return nullptr;
  }
}

static Value *lowerAcrossLanes(Instruction &I, IRBuilderBase &B) {
  Intrinsic::ID ID = intrinsicOf(I);
  if (!ID || isScalable(I))
    return nullptr;
  SmallVector<Value *> A = argumentsOf(I);
  Type *T = I.getType();
  if (Intrinsic::getBaseName(ID).starts_with("llvm.vector.reduce."))
    return reduce(B, ID, A);

  switch (ID) {
  case Intrinsic::stepvector:
    return B.CreateStepVector(T);
  case Intrinsic::get_active_lane_mask:
    return generate(B, T, [&](unsigned Lane) {
      Type *Wide =
          B.getIntNTy(std::max(A[0]->getType()->getIntegerBitWidth(), 32U));
      Value *Index =
          B.CreateBinaryIntrinsic(Intrinsic::uadd_sat, B.CreateZExt(A[0], Wide),
                                  ConstantInt::get(Wide, Lane));
      return B.CreateICmpULT(Index, B.CreateZExt(A[1], Wide));
    });
  case Intrinsic::experimental_get_vector_length:
    if (cast<ConstantInt>(A[2])->isOne())
      return nullptr;
    return B.CreateTrunc(
        B.CreateBinaryIntrinsic(Intrinsic::umin,
                                B.CreateZExt(A[0], B.getInt64Ty()),
                                B.CreateZExt(A[1], B.getInt64Ty())),
        T);
  case Intrinsic::loop_dependence_raw_mask:
  case Intrinsic::loop_dependence_war_mask: {
    Value *Bytes = B.CreatePtrDiff(B.getInt8Ty(), A[1], A[0]);
    if (ID == Intrinsic::loop_dependence_raw_mask)
      Bytes = B.CreateBinaryIntrinsic(Intrinsic::abs, Bytes, B.getFalse());
    Value *Distance = B.CreateSDiv(Bytes, A[2]);
    Value *IsFree = B.CreateICmpSLE(Distance, B.getInt64(0));
    return generate(B, T, [&](unsigned Lane) {
      return B.CreateOr(IsFree, B.CreateICmpULT(B.getInt64(Lane), Distance));
    });
  }
  case Intrinsic::experimental_vector_compress:
    return compress(B, A[0], A[1], A[2]);
  case Intrinsic::experimental_cttz_elts: {
    auto Count = [&](unsigned N) {
      return B.CreateZExtOrTrunc(B.getInt32(N), T);
    };
    Value *Result = Count(lengthOf(A[0]));
    for (unsigned Lane : reverse(seq(lengthOf(A[0]))))
      Result = B.CreateSelect(B.CreateIsNotNull(elementOf(B, A[0], Lane)),
                              Count(Lane), Result);
    return Result;
  }
  case Intrinsic::experimental_vector_extract_last_active: {
    Value *Result = A[2];
    for (unsigned Lane : seq(lengthOf(A[0])))
      Result = B.CreateSelect(elementOf(B, A[1], Lane),
                              elementOf(B, A[0], Lane), Result);
    return Result;
  }
  case Intrinsic::experimental_vector_match: {
    Value *Found = Constant::getNullValue(T);
    for (unsigned Lane : seq(lengthOf(A[1])))
      Found = B.CreateOr(
          Found,
          B.CreateICmpEQ(A[0], B.CreateVectorSplat(lengthOf(A[0]),
                                                   elementOf(B, A[1], Lane))));
    return B.CreateAnd(Found, A[2]);
  }
  case Intrinsic::vector_partial_reduce_add:
  case Intrinsic::vector_partial_reduce_fadd: {
    Value *Sum = A[0];
    for (unsigned First = 0; First < lengthOf(A[1]); First += lengthOf(Sum))
      Sum = B.CreateBinOp(
          T->isFPOrFPVectorTy() ? Instruction::FAdd : Instruction::Add, Sum,
          B.CreateShuffleVector(A[1],
                                createSequentialMask(First, lengthOf(Sum), 0)));
    return Sum;
  }
  default:
    return lowerPermutation(B, ID, T, A);
  }
}

/// The lanes that a predicated operation acts on.
static Value *activeLanes(IRBuilderBase &B, VPIntrinsic &VP, Value *Mask) {
  Value *Limit = B.CreateVectorSplat(lengthOf(Mask), VP.getVectorLengthParam());
  return B.CreateAnd(
      Mask, B.CreateICmpULT(B.CreateStepVector(Limit->getType()), Limit));
}

/// The predicated operations that LLVM's expansion leaves, where computing the
/// inactive lanes too does no harm.
static Value *lowerPredicated(Instruction &I, IRBuilderBase &B) {
  auto *VP = dyn_cast<VPIntrinsic>(&I);
  if (!VP || isScalable(I))
    return nullptr;
  SmallVector<Value *> A = argumentsOf(I);
  if (VP->getFunctionalOpcode() == Instruction::Select ||
      VP->getIntrinsicID() == Intrinsic::vp_merge)
    return B.CreateSelect(activeLanes(B, *VP, A[0]), A[1], A[2]);
  if (VP->getIntrinsicID() == Intrinsic::vp_cttz_elts) {
    Value *Set =
        activeLanes(B, *VP, B.CreateAnd(B.CreateIsNotNull(A[0]), A[2]));
    Value *Count = B.CreateIntrinsic(
        B.getInt32Ty(), Intrinsic::experimental_cttz_elts, {Set, B.getFalse()});
    return B.CreateZExtOrTrunc(
        B.CreateBinaryIntrinsic(Intrinsic::umin, Count, A[3]), I.getType());
  }
  if (VP->getIntrinsicID() == Intrinsic::experimental_vp_reverse)
    return generate(B, I.getType(), [&](unsigned Lane) {
      return B.CreateExtractElement(A[0],
                                    B.CreateSub(A[2], B.getInt32(Lane + 1)));
    });
  if (is_contained({Intrinsic::experimental_vp_strided_load,
                    Intrinsic::experimental_vp_strided_store},
                   VP->getIntrinsicID())) {
    bool Stores = I.getType()->isVoidTy();
    Value *Mask = activeLanes(B, *VP, VP->getMaskParam());
    Value *Stride = B.CreateVectorSplat(
        lengthOf(Mask), B.CreateSExtOrTrunc(A[Stores + 1], B.getInt64Ty()));
    Value *Pointers = B.CreatePtrAdd(
        A[Stores], B.CreateMul(Stride, B.CreateStepVector(Stride->getType())));
    // The stride may be any number of bytes.
    return Stores ? B.CreateMaskedScatter(A[0], Pointers, Align(1), Mask)
                  : B.CreateMaskedGather(I.getType(), Pointers, Align(1), Mask);
  }
  std::optional<Intrinsic::ID> Plain = VP->getFunctionalIntrinsicID();
  if (!Plain || !isTriviallyVectorizable(*Plain))
    return nullptr;
  A.truncate(*VP->getMaskParamPos(VP->getIntrinsicID()));
  return B.CreateIntrinsic(I.getType(), *Plain, A);
}

void nvvmify::lowerVectorIntrinsics(Module &M, Context &) {
  if (declaresAny(M, "llvm.matrix."))
    runFunctionPass(M, LowerMatrixIntrinsicsPass(/*Minimal=*/true));
  if (declaresAny(M, "llvm.vp.") || declaresAny(M, "llvm.experimental.vp.")) {
    rewrite(M, lowerPredicated);
    TargetTransformInfo TTI(M.getDataLayout());
    for (Function &F : M)
      for (Instruction &I : make_early_inc_range(instructions(F)))
        if (auto *VP = dyn_cast<VPIntrinsic>(&I); VP && !isScalable(I))
          expandVectorPredicationIntrinsic(*VP, TTI);
  }
  rewrite(M, lowerAcrossLanes);
}
