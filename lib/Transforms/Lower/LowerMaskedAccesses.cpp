//===- LowerMaskedAccesses.cpp - One lane at a time -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each lane of a masked access gets a branch on its own element of the mask:
//
//   %v = call <2 x i32> @llvm.masked.load(ptr %p, <2 x i1> %m, <2 x i32> %else)
//
// becomes
//
//   %v0 = %m[0] ? load i32, ptr %p : %else[0]
//   %v1 = %m[1] ? load i32, ptr (%p + 4) : %else[1]
//
// LLVM's own expansion tests bits of one wide integer, and has a phi of the
// whole vector for each lane, on which libNVVM takes quadratic time.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"
#include "Transforms/Utils/RunPass.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Scalar/ScalarizeMaskedMemIntrin.h"

using namespace llvm;
using namespace nvvmify;

namespace {
/// Where the lanes are in memory.
enum class Layout { Consecutive, Scattered, Packed };

struct MaskedAccess {
  Layout Lanes;
  bool Stores;
  /// What is stored, or what inactive lanes load.
  Value *Data;
  Value *Pointer, *Mask;
  Align Alignment;

  MaskedAccess(CallInst &Call, Layout Lanes)
      : Lanes(Lanes), Stores(Call.getType()->isVoidTy()),
        Data(Call.getArgOperand(Stores ? 0 : 2)),
        Pointer(Call.getArgOperand(Stores ? 1 : 0)),
        Mask(Call.getArgOperand(Stores ? 2 : 1)),
        Alignment(Call.getParamAlign(Stores ? 1 : 0).valueOrOne()) {}

  /// Accesses \p Part of the data. Returns what a load gives.
  Value *access(IRBuilderBase &B, Value *Condition, Value *Part, Value *Address,
                Align A) const {
    auto Build = [&]() -> Value * {
      if (Stores)
        return B.CreateAlignedStore(Part, Address, A);
      return B.CreateAlignedLoad(Part->getType(), Address, A);
    };
    return buildIf(B, Condition, Build, Stores ? nullptr : Part);
  }
};
} // namespace

static std::optional<Layout> layoutOf(const Instruction &I) {
  switch (intrinsicOf(I)) {
  case Intrinsic::masked_load:
  case Intrinsic::masked_store:
    return Layout::Consecutive;
  case Intrinsic::masked_gather:
  case Intrinsic::masked_scatter:
    return Layout::Scattered;
  case Intrinsic::masked_expandload:
  case Intrinsic::masked_compressstore:
    return Layout::Packed;
  default:
    return std::nullopt;
  }
}

static Value *lowerMasked(Instruction &I, IRBuilderBase &B) {
  std::optional<Layout> Lanes = layoutOf(I);
  if (!Lanes)
    return nullptr;
  MaskedAccess A(cast<CallInst>(I), *Lanes);
  if (A.Data->getType()->isScalableTy())
    return nullptr;
  if (Value *Same = getSplatValue(A.Mask); Same && Lanes != Layout::Scattered) {
    Value *Whole = A.access(B, Same, A.Data, A.Pointer, A.Alignment);
    return A.Stores ? nothing(I) : Whole;
  }

  Type *Element = A.Data->getType()->getScalarType();
  uint64_t Size = I.getDataLayout().getTypeAllocSize(Element);
  SmallVector<Value *> Data = elementsOf(B, A.Data),
                       Active = elementsOf(B, A.Mask), Pointers;
  if (Lanes == Layout::Scattered)
    Pointers = elementsOf(B, A.Pointer);
  Value *Count = B.getInt64(0);
  for (auto [Lane, Part] : enumerate(Data)) {
    if (Lanes == Layout::Scattered) {
      Part = A.access(B, Active[Lane], Part, Pointers[Lane], A.Alignment);
      continue;
    }
    bool IsPacked = Lanes == Layout::Packed;
    Part = A.access(
        B, Active[Lane], Part, B.CreateInBoundsGEP(Element, A.Pointer, Count),
        commonAlignment(A.Alignment, IsPacked ? Size : Lane * Size));
    Count =
        B.CreateAdd(Count, IsPacked ? B.CreateZExt(Active[Lane], B.getInt64Ty())
                                    : B.getInt64(1));
  }
  if (A.Stores)
    return nothing(I);
  Value *Result = PoisonValue::get(I.getType());
  for (auto [Lane, Part] : enumerate(Data))
    Result = B.CreateInsertElement(Result, Part, Lane);
  return Result;
}

void nvvmify::lowerMaskedAccesses(Module &M, Context &) {
  if (declaresAny(M, "llvm.masked."))
    rewrite(M, lowerMasked);
  if (declaresAny(M, "llvm.experimental.vector.histogram."))
    runFunctionPass(M, ScalarizeMaskedMemIntrinPass());
}
