//===- Values.cpp - Constants, and operations without effects -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interpreter/Execution.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"

using namespace llvm;
using namespace fuzz;

Lanes Interpreter::arbitrary(Type *T, bool Poison) {
  if (!T->isAggregateType()) {
    Lanes V(countLanes(T));
    for (Lane &L : V)
      L = {Ref.arbitrary(DL.getTypeSizeInBits(T->getScalarType())), Poison};
    return V;
  }
  Lanes V;
  for (uint64_t Copy = T->isArrayTy() ? T->getArrayNumElements() : 1; Copy--;)
    for (Type *Member : T->subtypes())
      V.append(arbitrary(Member, Poison));
  return V;
}

Lanes Interpreter::evaluateConstant(const Constant *C) {
  Type *T = C->getType();
  if (const auto *Integer = dyn_cast<ConstantInt>(C))
    return Lanes(countLanes(T), {Integer->getValue()});
  if (const auto *Float = dyn_cast<ConstantFP>(C))
    return Lanes(countLanes(T), {Float->getValue().bitcastToAPInt()});
  if (isa<UndefValue>(C))
    return arbitrary(T, isa<PoisonValue>(C));
  if (isa<ConstantPointerNull>(C))
    return {pointer(0, T->getPointerAddressSpace())};
  if (isa<ConstantExpr>(C))
    return evaluateOperator(*cast<Operator>(C));
  if (const auto *Alias = dyn_cast<GlobalAlias>(C))
    return evaluateConstant(Alias->getAliasee());

  // A variable comes into being at its first use, since a module may hold those
  // of many kernels.
  if (const auto *GV = dyn_cast<GlobalVariable>(C);
      GV && !Addresses.count(GV)) {
    uint64_t Base = Addresses[GV] =
        Mem.allocate(DL.getTypeAllocSize(GV->getValueType()),
                     GV->getAlign().value_or(DL.getPreferredAlign(GV)),
                     std::max<unsigned>(GV->getAddressSpace(), Global));
    if (!GV->hasInitializer())
      Ref.unsupported("the external variable " + GV->getName());
    else if (!isa<UndefValue>(GV->getInitializer()))
      Mem.store(GV->getValueType(), evaluate(GV->getInitializer()), at(Base));
    if (GV->isConstant())
      Mem.makeConstant(Base);
  }
  if (const auto *GV = dyn_cast<GlobalValue>(C))
    return {pointer(Addresses.lookup(GV), GV->getAddressSpace())};

  Lanes V;
  for (unsigned I = 0; const Constant *Member = C->getAggregateElement(I); ++I)
    V.append(evaluateConstant(Member));
  if (V.size() == countLanes(T))
    return V;
  Ref.unsupported("a constant");
  return arbitrary(T, /*Poison=*/true);
}

Lanes Interpreter::evaluate(const Value *V) {
  if (const auto *C = dyn_cast<Constant>(V))
    return evaluateConstant(C);
  return top().Values.lookup(V);
}

Lanes Interpreter::evaluateGEP(const GEPOperator &GEP) {
  Lanes V = evaluate(GEP.getPointerOperand());
  V.resize(countLanes(GEP.getType()), Lane(V[0]));
  for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It) {
    Lanes Indices = evaluate(It.getOperand());
    for (auto [Position, L] : enumerate(V)) {
      const Lane &Index = Indices[Position % Indices.size()];
      L.Poison |= Index.Poison;
      if (StructType *Struct = It.getStructTypeOrNull())
        L.Bits += DL.getStructLayout(Struct)->getElementOffset(
            Index.Bits.getZExtValue());
      else
        L.Bits += Index.Bits.sextOrTrunc(L.Bits.getBitWidth()) *
                  It.getSequentialElementStride(DL);
    }
  }
  return V;
}

/// The number of lanes in \p T ahead of the member at \p Indices.
static unsigned lanesBefore(Type *T, ArrayRef<unsigned> Indices) {
  unsigned Count = 0;
  for (unsigned Index : Indices) {
    for (unsigned Earlier : seq(Index))
      Count += countLanes(ExtractValueInst::getIndexedType(T, Earlier));
    T = ExtractValueInst::getIndexedType(T, Index);
  }
  return Count;
}

/// An instruction or constant expression that has no effect.
Lanes Interpreter::evaluateOperator(const Operator &Op) {
  if (const auto *GEP = dyn_cast<GEPOperator>(&Op))
    return evaluateGEP(*GEP);
  SmallVector<Lanes, 3> Operands;
  for (const Value *Operand : Op.operands())
    Operands.push_back(evaluate(Operand));
  if (Operands.empty())
    return computeLanewise(Op, Operands, DL, Ref);
  Type *T = Op.getType();
  Lanes V = Operands[0];
  auto FirstLane = [&](ArrayRef<unsigned> Indices) {
    return V.begin() + lanesBefore(Op.getOperand(0)->getType(), Indices);
  };

  switch (Op.getOpcode()) {
  case Instruction::BitCast:
    return regroup(V, DL.getTypeSizeInBits(T->getScalarType()));
  case Instruction::Freeze:
    for (Lane &L : V)
      if (L.Poison)
        L = {Ref.arbitrary(L.Bits.getBitWidth())};
    return V;
  case Instruction::Select:
    V = Operands[1];
    for (auto [Index, L] : enumerate(V)) {
      const Lane &Condition = Operands[0][Index % Operands[0].size()];
      if (Condition.Bits.isZero())
        L = Operands[2][Index];
      L.Poison |= Condition.Poison;
    }
    return V;
  case Instruction::ExtractElement:
  case Instruction::InsertElement: {
    const Lane &Index = Operands.back()[0];
    if (Index.Poison || Index.Bits.uge(V.size()))
      return arbitrary(T, /*Poison=*/true);
    if (Op.getOpcode() == Instruction::ExtractElement)
      return {V[Index.Bits.getZExtValue()]};
    V[Index.Bits.getZExtValue()] = Operands[1][0];
    return V;
  }
  case Instruction::ShuffleVector: {
    const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&Op);
    V.append(Operands[1]);
    Lanes Result = arbitrary(T, /*Poison=*/true);
    for (auto [L, Index] :
         zip_equal(Result, Shuffle ? Shuffle->getShuffleMask()
                                   : cast<ConstantExpr>(Op).getShuffleMask()))
      if (Index != PoisonMaskElem)
        L = V[Index];
    return Result;
  }
  case Instruction::ExtractValue: {
    Lane *First = FirstLane(cast<ExtractValueInst>(Op).getIndices());
    return Lanes(First, First + countLanes(T));
  }
  case Instruction::InsertValue:
    copy(Operands[1], FirstLane(cast<InsertValueInst>(Op).getIndices()));
    return V;
  default:
    return computeLanewise(Op, Operands, DL, Ref);
  }
}
