//===- Memory.cpp - Statements on memory ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Emitter.h"

using namespace llvm;
using namespace fuzz;

static Buffer anyBuffer(Emitter &E, unsigned MinSize) {
  return Buffer(E, MinSize, {Generic, Global, Shared, Local, Local});
}

static Align anyAlignment(Emitter &E) { return Align(1ULL << E.below(5)); }

/// A value comes back as it was stored, and its neighbours are untouched.
static void emitStore(Emitter &E) {
  Type *T = E.anyType(1);
  unsigned Size = E.DL.getTypeStoreSize(T);
  if (Size > 64)
    return;
  Buffer Bytes = anyBuffer(E, Size + 8);
  Align Alignment = anyAlignment(E);
  Value *Place = Bytes.place(Size, Alignment);
  Value *V = E.operand(T);
  E.CreateAlignedStore(V, Place, Alignment, /*isVolatile=*/E.oneIn(4));
  E.define(E.CreateAlignedLoad(T, Place, Alignment, /*isVolatile=*/E.oneIn(4)));
  if (T->isAggregateType() || !E.DL.typeSizeEqualsStoreSize(T))
    E.CreateMemSet(Place, E.getInt8(0), Size, Alignment);
  Bytes.observe();
}

/// Bytes read as some other type.
static void emitLoad(Emitter &E) {
  Type *T = E.anyType(0);
  if (!E.DL.typeSizeEqualsStoreSize(T))
    T = E.floatsType();
  unsigned Size = E.DL.getTypeStoreSize(T);
  Buffer Bytes = anyBuffer(E, Size + 8);
  Align Alignment = anyAlignment(E);
  Value *Place = Bytes.place(Size, Alignment);
  if (E.oneIn(4))
    Place = E.CreateIntToPtr(E.CreatePtrToInt(Place, E.getInt64Ty()),
                             Place->getType());
  if (E.oneIn(4)) {
    // A pointer whose address space is known only at run time.
    Value *Other = anyBuffer(E, Size).Start;
    Place = E.CreateAddrSpaceCast(Place, E.getPtrTy());
    Other = E.CreateAddrSpaceCast(Other, E.getPtrTy());
    Place = E.CreateSelect(E.operand(E.getInt1Ty()), Place, Other);
  } else if (E.oneIn(4)) {
    Alignment = anyAlignment(E);
    Type *Index = E.DL.getIndexType(Place->getType());
    Place = E.CreateIntrinsic(
        Place->getType(), Intrinsic::ptrmask,
        {Place, ConstantInt::getSigned(Index, -Alignment.value())});
  }
  E.define(E.CreateAlignedLoad(T, Place, Alignment));
}

static void emitBlockOperation(Emitter &E) {
  constexpr unsigned Longest = 20;
  Buffer Bytes = anyBuffer(E, 32);
  Value *Length =
      E.oneIn(2) ? E.index(Longest + 1) : E.getInt32(E.below(Longest + 1));
  if (E.oneIn(2))
    Length = E.CreateZExt(Length, E.getInt64Ty());
  Align ToAlign = anyAlignment(E), FromAlign = anyAlignment(E);
  Value *To = Bytes.place(Longest, ToAlign);
  bool IsVolatile = E.oneIn(6), IsInline = E.oneIn(4);
  switch (E.below(3)) {
  case 0: {
    Value *Byte = E.operand(E.getInt8Ty());
    if (IsInline)
      E.CreateMemSetInline(To, ToAlign, Byte, Length, IsVolatile);
    else
      E.CreateMemSet(To, Byte, Length, ToAlign, IsVolatile);
    break;
  }
  case 1:
    E.CreateMemTransferInst(
        IsInline ? Intrinsic::memcpy_inline : Intrinsic::memcpy, To, ToAlign,
        anyBuffer(E, 32).place(Longest, FromAlign), FromAlign, Length,
        IsVolatile);
    break;
  default: {
    Value *From = Bytes.place(Longest, FromAlign);
    if (E.oneIn(3))
      From = E.CreateAddrSpaceCast(From, E.getPtrTy());
    E.CreateMemMove(To, ToAlign, From, FromAlign, Length, IsVolatile);
    break;
  }
  }
  Bytes.observe();
}

static void emitMasked(Emitter &E) {
  Type *Element =
      E.oneIn(2) ? E.floatType() : E.getIntNTy(E.pick({8, 16, 32, 64, 128}));
  auto *T = FixedVectorType::get(Element, E.between(1, 4));
  unsigned Each = E.DL.getTypeStoreSize(Element),
           Size = Each * T->getNumElements();
  Buffer Bytes = anyBuffer(E, Size + Each);
  Align Alignment(E.oneIn(4) ? 1 : Each);
  Value *Mask = E.operand(T->getWithNewType(E.getInt1Ty()));
  Value *V = E.operand(T);
  bool IsStore = E.oneIn(2);

  Value *Result;
  if (E.oneIn(3)) {
    Value *Indices = E.operand(T->getWithNewType(E.getInt32Ty()));
    Indices = E.CreateURem(
        Indices, ConstantInt::get(Indices->getType(), Bytes.Size / Each));
    Value *Places = E.CreateGEP(Element, Bytes.Start, Indices);
    Result = IsStore ? E.CreateMaskedScatter(V, Places, Alignment, Mask)
                     : E.CreateMaskedGather(T, Places, Alignment, Mask, V);
  } else if (Value *Place = Bytes.place(Size, Alignment); E.oneIn(2)) {
    Result = IsStore ? E.CreateMaskedStore(V, Place, Alignment, Mask)
                     : E.CreateMaskedLoad(T, Place, Alignment, Mask, V);
  } else {
    // These two take only generic pointers.
    Place = E.CreateAddrSpaceCast(Place, E.getPtrTy());
    Result = IsStore ? E.CreateMaskedCompressStore(V, Place, Alignment, Mask)
                     : E.CreateMaskedExpandLoad(T, Place, Alignment, Mask, V);
  }
  if (IsStore)
    Bytes.observe();
  else
    E.define(Result);
}

static void emitDynamicAlloca(Emitter &E) {
  // ptxas gets these wrong unless they can be inlined, and nvvmify warns of it.
  if (E.IsIndirect)
    return;
  Type *T = E.anyType(0);
  Value *Stack = E.oneIn(2) ? E.CreateStackSave() : nullptr;
  Value *Last = E.index(3);
  AllocaInst *Array = E.CreateAlloca(T, E.CreateAdd(Last, E.getInt32(1)));
  E.CreateStore(E.operand(T), Array);
  Value *V = E.operand(T);
  E.CreateStore(V, E.CreateGEP(T, Array, Last));
  E.define(E.CreateLoad(T, Array));
  if (Stack)
    E.CreateStackRestore(Stack);
}

static void emitLifetime(Emitter &E) {
  Type *T = E.anyType(1);
  AllocaInst *Pair = E.local(ArrayType::get(T, 2));
  E.CreateLifetimeStart(Pair);
  for (unsigned Index : {0, 1}) {
    Value *V = E.operand(T);
    E.CreateStore(V, E.CreateConstGEP1_32(T, Pair, Index));
  }
  E.statements();
  E.define(E.CreateLoad(T, E.CreateGEP(T, Pair, E.index(2))));
  E.CreateLifetimeEnd(Pair);
}

static void emitAlias(Emitter &E) {
  Type *T = E.anyType(0);
  GlobalVariable *Table = E.table(E.constant(ArrayType::get(T, 3)));
  Table->setLinkage(GlobalValue::InternalLinkage);
  Constant *Second =
      ConstantExpr::getInBoundsGetElementPtr(T, Table, E.getInt32(1));
  auto *Alias = GlobalAlias::create(T, Table->getAddressSpace(),
                                    GlobalValue::InternalLinkage, E.symbol(),
                                    Second, &E.M);
  E.define(E.CreateLoad(T, E.CreateGEP(T, Alias, E.index(2))));
}

void fuzz::emitMemory(Emitter &E) {
  E.pick({emitStore, emitStore, emitStore, emitLoad, emitLoad,
          emitBlockOperation, emitBlockOperation, emitMasked, emitMasked,
          emitDynamicAlloca, emitLifetime, emitAlias})(E);
}
