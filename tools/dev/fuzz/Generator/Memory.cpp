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
  if (E.StaysACall)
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

/// A value is loaded whole before any of it is stored.
static void emitOverlappingMove(Emitter &E) {
  Type *Element = E.getIntNTy(E.pick({8, 32, 32, 64}));
  Align Alignment = E.DL.getABITypeAlign(Element);
  unsigned Size = E.pick({64, 128, 136, 160}), Count = Size / Alignment.value();
  Type *T = ArrayType::get(Element, Count);
  if (E.oneIn(4))
    T = StructType::get(Element, ArrayType::get(Element, Count - 1));
  Buffer Bytes = anyBuffer(E, Size + 16);
  Value *From = Bytes.place(Size, Alignment),
        *To = Bytes.place(Size, Alignment);
  E.CreateAlignedStore(E.CreateAlignedLoad(T, From, Alignment), To, Alignment);
  Bytes.observe();
}

/// Each round has memory of its own, and reads that of the round before.
static void emitAllocaInLoop(Emitter &E) {
  if (E.StaysACall)
    return;
  Type *T = E.anyType(0);
  Value *First = E.local(T), *Last = E.index(3);
  E.CreateStore(E.operand(T), First);
  BasicBlock *Before = E.GetInsertBlock(), *Loop = E.block();
  E.CreateBr(Loop);
  E.SetInsertPoint(Loop);
  PHINode *Round = E.CreatePHI(E.getInt32Ty(), 2),
          *Previous = E.CreatePHI(E.getPtrTy(), 2);
  Value *Fresh = E.CreateAlloca(T);
  Value *Table = E.table(E.constant(ArrayType::get(T, 3)));
  E.CreateStore(E.CreateLoad(T, E.CreateGEP(T, Table, Round)), Fresh);
  E.define(E.CreateLoad(T, Previous));
  Round->addIncoming(E.getInt32(0), Before);
  Round->addIncoming(E.CreateAdd(Round, E.getInt32(1)), Loop);
  Previous->addIncoming(First, Before);
  Previous->addIncoming(Fresh, Loop);
  BasicBlock *After = E.block();
  E.CreateCondBr(E.CreateICmpEQ(Round, Last), After, Loop);
  E.SetInsertPoint(After);
}

/// Accesses that an optimizer would merge or drop, were they not volatile.
void fuzz::emitVolatile(Emitter &E) {
  bool IsAtomic = E.oneIn(3);
  Type *T =
      IsAtomic ? E.getIntNTy(E.pick({8, 16, 32, 64}))
      : E.oneIn(4)
          ? E.pick<Type *>({E.getInt128Ty(), Type::getFP128Ty(E.getContext())})
          : E.anyType(1);
  Value *Place =
      E.object(T, E.DL.getABITypeAlign(T), {Generic, Global, Shared});
  auto Order = IsAtomic ? AtomicOrdering::Monotonic : AtomicOrdering::NotAtomic;
  for (unsigned Left = E.between(1, 2); Left; --Left)
    E.CreateStore(E.operand(T), Place, /*isVolatile=*/true)->setAtomic(Order);
  for (unsigned Left = E.between(1, 3); Left; --Left) {
    LoadInst *Load = E.CreateLoad(T, Place, /*isVolatile=*/true);
    Load->setAtomic(Order);
    if (E.oneIn(2))
      E.define(Load);
  }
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
          emitDynamicAlloca, emitOverlappingMove, emitAllocaInLoop,
          emitLifetime, emitAlias})(E);
}
