//===- Aggregates.cpp - Statements on structs and arrays ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Emitter.h"

using namespace llvm;
using namespace fuzz;

namespace {

/// A member of an aggregate, at any depth.
struct Member {
  Member(Emitter &E, Type *Whole) : Whole(Whole), T(Whole) {
    while (T->isAggregateType() && ExtractValueInst::getIndexedType(T, 0) &&
           (Path.empty() || !E.oneIn(5))) {
      Path.push_back(E.below(T->isArrayTy() ? T->getArrayNumElements()
                                            : T->getStructNumElements()));
      T = ExtractValueInst::getIndexedType(T, Path.back());
    }
  }

  /// By the path, or by the offset that the data layout gives it.
  Value *address(Emitter &E, Value *Start) const {
    SmallVector<Value *> Indices = {E.getInt32(0)};
    for (unsigned Index : Path)
      Indices.push_back(E.getInt32(Index));
    if (E.oneIn(2))
      return E.CreateInBoundsGEP(Whole, Start, Indices);
    return E.CreatePtrAdd(
        Start, E.getInt64(E.DL.getIndexedOffsetInType(Whole, Indices)));
  }

  Type *Whole, *T;
  SmallVector<unsigned> Path;
};

} // namespace

static void emitInsertion(Emitter &E, Type *T) {
  Member Part(E, T);
  Value *Whole = E.operand(T);
  if (!Part.Path.empty())
    E.define(E.CreateInsertValue(Whole, E.operand(Part.T), Part.Path));
}

static void emitSelect(Emitter &E, Type *T) {
  Value *Condition = E.operand(E.getInt1Ty());
  Value *A = E.operand(T), *B = E.operand(T);
  Value *Result = E.CreateSelect(Condition, A, B);
  E.define(E.oneIn(2) ? E.CreateFreeze(Result) : Result);
}

static void emitTableMember(Emitter &E, Type *T) {
  Member Part(E, T);
  Value *Table = E.table(E.constant(ArrayType::get(T, 3)));
  Value *Entry = E.CreateGEP(T, Table, E.index(3));
  E.define(E.CreateAlignedLoad(Part.T, Part.address(E, Entry), Align(1)));
}

static void emitMemberUpdate(Emitter &E, Type *T) {
  Value *Pair = E.object(ArrayType::get(T, 2), E.DL.getABITypeAlign(T),
                         {Generic, Global, Shared, Local, Local});
  Value *Start = E.CreateGEP(T, Pair, E.index(2));
  E.CreateStore(E.operand(T), Start);
  Member Part(E, T);
  Value *Address = Part.address(E, Start);
  E.CreateAlignedStore(E.operand(Part.T), Address, Align(1));
  E.define(E.CreateLoad(T, Start));
}

/// A pointer in a struct, where its size moves what follows.
static void emitPointerMember(Emitter &E, Type *) {
  Type *T = E.anyType(0);
  Value *Target = E.object(T, E.DL.getABITypeAlign(T), {Global, Shared, Local});
  E.CreateStore(E.operand(T), Target);

  auto *Holder =
      StructType::get(E.getInt8Ty(), Target->getType(), E.getInt32Ty());
  Value *Pair =
      E.object(ArrayType::get(Holder, 2), Align(8), {Global, Shared, Local});
  Value *Start = E.CreateGEP(Holder, Pair, E.index(2));
  Value *Last = E.CreateStructGEP(Holder, Start, 2);
  E.CreateStore(E.operand(E.getInt32Ty()), Last);
  E.CreateStore(Target, E.CreateStructGEP(Holder, Start, 1), E.oneIn(2));

  Value *Whole = E.CreateLoad(Holder, Start, /*isVolatile=*/E.oneIn(2));
  E.observe(E.CreateExtractValue(Whole, 2));
  E.define(E.CreateLoad(T, E.CreateExtractValue(Whole, 1)));
  Value *End = E.CreatePtrToInt(Last, E.getInt32Ty());
  E.observe(E.CreateSub(End, E.CreatePtrToInt(Pair, E.getInt32Ty())));
}

/// Globals that point at each other, in a ring or a list that ends in a loop.
static void emitLinkedGlobals(Emitter &E, Type *) {
  Type *T = E.anyType(1);
  auto *Node = StructType::get(T, E.getPtrTy());
  SmallVector<GlobalVariable *> Nodes(E.between(1, 3));
  for (GlobalVariable *&GV : Nodes)
    GV = E.table(Constant::getNullValue(Node));
  auto LinkOf = [&](GlobalVariable *GV) {
    Constant *Link = ConstantExpr::getInBoundsGetElementPtr(
        Node, GV, ArrayRef<Constant *>{E.getInt32(0), E.getInt32(1)});
    return ConstantExpr::getPointerCast(Link, E.getPtrTy());
  };
  for (GlobalVariable *GV : Nodes)
    GV->setInitializer(ConstantStruct::get(
        Node, {E.constant(T), LinkOf(Nodes[E.below(Nodes.size())])}));

  Value *First = LinkOf(Nodes.front());
  Value *Link =
      E.CreateSelect(E.operand(E.getInt1Ty()), First, LinkOf(Nodes.back()));
  for (unsigned Steps = E.between(1, 3); Steps; --Steps)
    Link = E.CreateLoad(E.getPtrTy(), Link);
  E.observe(E.CreateICmpEQ(Link, First));
  int64_t Back = E.DL.getStructLayout(Node)->getElementOffset(1);
  E.define(E.CreateLoad(T, E.CreatePtrAdd(Link, E.getInt64(-Back))));
}

void fuzz::emitAggregate(Emitter &E) {
  auto *Emit = E.pick({emitInsertion, emitSelect, emitTableMember,
                       emitMemberUpdate, emitPointerMember, emitLinkedGlobals});
  Emit(E, E.aggregateType());
}
