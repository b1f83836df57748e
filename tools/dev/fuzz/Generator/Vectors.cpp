//===- Vectors.cpp - Statements that work across lanes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Emitter.h"

using namespace llvm;
using namespace fuzz;

static Type *maskType(Emitter &E, Type *T) {
  return T->getWithNewType(E.getInt1Ty());
}

static void emitElementAccess(Emitter &E, FixedVectorType *T) {
  Value *V = E.operand(T);
  unsigned Length = T->getNumElements();
  Value *Index = E.oneIn(2) ? E.index(Length) : E.getInt32(E.below(Length));
  Index = E.CreateZExtOrTrunc(Index, E.getIntNTy(E.pick({5, 8, 32, 32, 64})));
  if (E.oneIn(2))
    E.define(E.CreateExtractElement(V, Index));
  else
    E.define(E.CreateInsertElement(V, E.operand(T->getElementType()), Index));
}

static void emitShuffle(Emitter &E, FixedVectorType *T) {
  SmallVector<int> Mask(E.vectorOf(T->getElementType())->getNumElements());
  for (int &Index : Mask)
    Index = E.below(2 * T->getNumElements());
  // A poison lane must not spread to the others.
  unsigned Hole = E.below(3 * Mask.size());
  if (Hole < Mask.size())
    Mask[Hole] = PoisonMaskElem;
  Value *A = E.operand(T), *B = E.operand(T);
  Value *Result = E.CreateShuffleVector(A, B, Mask);
  if (Hole < Mask.size())
    Result =
        E.CreateInsertElement(Result, E.operand(T->getElementType()), Hole);
  E.define(Result);
}

static void emitSelect(Emitter &E, FixedVectorType *T) {
  Value *Condition = E.operand(E.oneIn(4) ? E.getInt1Ty() : maskType(E, T));
  Value *A = E.operand(T), *B = E.operand(T);
  E.define(E.CreateSelect(Condition, A, B));
}

static void emitBitCast(Emitter &E, FixedVectorType *T) {
  unsigned Width = T->getPrimitiveSizeInBits();
  Type *Other = E.getIntNTy(Width);
  for (unsigned Tries = E.below(8); Tries; --Tries) {
    Type *Element = E.scalarType();
    unsigned Each = Element->getPrimitiveSizeInBits();
    if (Width % Each == 0 && Width / Each <= 32)
      Other =
          Width == Each ? Element : FixedVectorType::get(Element, Width / Each);
  }
  Type *From = T;
  if (E.oneIn(2))
    std::swap(From, Other);
  if (Width <= 256)
    E.define(E.CreateBitCast(E.operand(From), Other));
}

static void emitReduction(Emitter &E, FixedVectorType *T) {
  Value *V = E.number(T);
  if (T->isIntOrIntVectorTy())
    return E.define(E.CreateIntrinsic(
        E.pick({Intrinsic::vector_reduce_add, Intrinsic::vector_reduce_mul,
                Intrinsic::vector_reduce_and, Intrinsic::vector_reduce_or,
                Intrinsic::vector_reduce_xor, Intrinsic::vector_reduce_smax,
                Intrinsic::vector_reduce_smin, Intrinsic::vector_reduce_umax,
                Intrinsic::vector_reduce_umin}),
        T, V));
  Type *Element = T->getElementType();
  switch (E.below(6)) {
  case 0:
    return E.defineNumber(E.CreateFAddReduce(E.number(Element), V));
  case 1:
    return E.defineNumber(E.CreateFMulReduce(E.number(Element), V));
  case 2:
    return E.defineNumber(E.CreateFPMaximumReduce(V));
  case 3:
    return E.defineNumber(E.CreateFPMinimumReduce(V));
  default:
    // As with minnum, neither signaling NaNs nor the sign of zero may matter.
    V = E.settle(V);
    V = E.oneIn(2) ? E.CreateFPMaxReduce(V) : E.CreateFPMinReduce(V);
    return E.defineNumber(E.CreateFAdd(V, ConstantFP::getZero(Element)));
  }
}

static void emitRearrangement(Emitter &E, FixedVectorType *T) {
  unsigned Length = T->getNumElements();
  Type *Double = FixedVectorType::get(T->getElementType(), 2 * Length);
  Value *A = E.operand(T);
  auto Emit = [&](Type *Result, Intrinsic::ID ID, ArrayRef<Value *> Operands) {
    E.define(E.CreateIntrinsic(Result, ID, Operands));
  };
  switch (E.below(Length > 4 ? 3 : 7)) {
  case 0:
    return Emit(T, Intrinsic::vector_reverse, A);
  case 1: {
    Intrinsic::ID ID =
        E.pick({Intrinsic::vector_splice_left, Intrinsic::vector_splice_right});
    return Emit(T, ID, {A, E.operand(T), E.getInt32(E.below(Length))});
  }
  case 2:
    return Emit(T, Intrinsic::experimental_vector_compress,
                {A, E.operand(maskType(E, T)), E.operand(T)});
  case 3:
    return Emit(Double, Intrinsic::vector_interleave2, {A, E.operand(T)});
  case 4:
    return Emit(StructType::get(T, T), Intrinsic::vector_deinterleave2,
                E.operand(Double));
  case 5:
    return Emit(T, Intrinsic::vector_extract,
                {E.operand(Double), E.getInt64(Length * E.below(2))});
  default:
    return Emit(Double, Intrinsic::vector_insert,
                {E.operand(Double), A, E.getInt64(Length * E.below(2))});
  }
}

static void emitLaneCounting(Emitter &E, FixedVectorType *T) {
  Type *Mask = maskType(E, T);
  switch (E.below(3)) {
  case 0:
    return E.define(E.CreateIntrinsic(T->getWithNewType(E.getInt16Ty()),
                                      Intrinsic::stepvector, {}));
  case 1:
    return E.define(E.CreateIntrinsic(
        Mask, Intrinsic::get_active_lane_mask,
        {E.index(8), E.CreateAdd(E.index(16), E.getInt32(1))}));
  default:
    return E.define(E.CreateCountTrailingZeroElems(
        E.getInt32Ty(), E.operand(Mask), /*ZeroIsPoison=*/false));
  }
}

void fuzz::emitVector(Emitter &E) {
  auto *Emit = E.pick({emitElementAccess, emitElementAccess, emitShuffle,
                       emitSelect, emitBitCast, emitBitCast, emitReduction,
                       emitReduction, emitRearrangement, emitLaneCounting});
  Emit(E, E.vectorOf(E.scalarType()));
}
