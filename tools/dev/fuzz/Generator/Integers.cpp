//===- Integers.cpp - Statements on integers ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Emitter.h"

using namespace llvm;
using namespace fuzz;

static Constant *splat(Type *T, uint64_t N) {
  return ConstantInt::get(T,
                          APInt(64, N).zextOrTrunc(T->getScalarSizeInBits()));
}

static Value *shiftAmount(Emitter &E, Type *T) {
  unsigned Width = T->getScalarSizeInBits();
  if (E.oneIn(3))
    return splat(T, E.below(Width));
  return E.CreateURem(E.operand(T), splat(T, Width));
}

static void emitArithmetic(Emitter &E, Type *T, Value *A) {
  auto Opcode =
      E.pick({Instruction::Add, Instruction::Sub, Instruction::Mul,
              Instruction::And, Instruction::Or, Instruction::Xor,
              Instruction::Shl, Instruction::LShr, Instruction::AShr});
  E.define(E.CreateBinOp(Opcode, A,
                         Instruction::isShift(Opcode) ? shiftAmount(E, T)
                                                      : E.operand(T)));
}

static void emitDivision(Emitter &E, Type *T, Value *A) {
  unsigned Width = T->getScalarSizeInBits();
  bool Signed = Width > 1 && E.oneIn(2);
  Value *B = E.operand(T);
  Value *Bad = E.CreateIsNull(B);
  if (Signed) {
    Value *Least =
        E.CreateICmpEQ(A, ConstantInt::get(T, APInt::getSignedMinValue(Width)));
    Value *MinusOne = E.CreateICmpEQ(B, Constant::getAllOnesValue(T));
    Bad = E.CreateOr(Bad, E.CreateAnd(Least, MinusOne));
  }
  B = E.CreateSelect(Bad, splat(T, 1), B);
  E.define(E.CreateBinOp(Signed
                             ? E.pick({Instruction::SDiv, Instruction::SRem})
                             : E.pick({Instruction::UDiv, Instruction::URem}),
                         A, B));
}

/// An operation that may give poison, which a select or freeze then hides.
static void emitGuarded(Emitter &E, Type *T, Value *A) {
  Value *B = E.operand(T), *Result, *IsDefined;
  switch (E.below(6)) {
  case 0:
    Result = E.CreateBinOp(
        E.pick({Instruction::Shl, Instruction::LShr, Instruction::AShr}), A, B);
    IsDefined = E.CreateICmpULT(B, splat(T, T->getScalarSizeInBits()));
    break;
  case 1:
    Result = E.CreateOr(A, B, "", /*IsDisjoint=*/true);
    IsDefined = E.CreateIsNull(E.CreateAnd(A, B));
    break;
  case 2:
    Result = E.CreateBinaryIntrinsic(E.pick({Intrinsic::ctlz, Intrinsic::cttz}),
                                     A, E.getTrue());
    IsDefined = E.CreateIsNotNull(A);
    break;
  case 3:
    Result = E.CreateICmp(E.pick({CmpInst::ICMP_ULT, CmpInst::ICMP_SGE}), A, B);
    cast<ICmpInst>(Result)->setSameSign();
    IsDefined = E.CreateIsNotNeg(E.CreateXor(A, B));
    break;
  default: {
    Intrinsic::ID ID =
        E.pick({Intrinsic::sadd_with_overflow, Intrinsic::uadd_with_overflow,
                Intrinsic::ssub_with_overflow, Intrinsic::usub_with_overflow,
                Intrinsic::smul_with_overflow, Intrinsic::umul_with_overflow});
    auto *Checked = cast<WithOverflowInst>(E.CreateIntrinsic(ID, T, {A, B}));
    E.define(Checked);
    auto *Plain =
        cast<Instruction>(E.CreateBinOp(Checked->getBinaryOp(), A, B));
    Plain->setHasNoSignedWrap(Checked->isSigned());
    Plain->setHasNoUnsignedWrap(!Checked->isSigned());
    Result = Plain;
    IsDefined = E.CreateNot(E.CreateExtractValue(Checked, 1));
    break;
  }
  }
  if (E.oneIn(2))
    E.define(E.CreateSelect(IsDefined, Result, E.operand(Result->getType())));
  else
    E.define(E.CreateAnd(
        {E.CreateFreeze(Result), E.CreateSExt(IsDefined, Result->getType())}));
}

static void emitComparison(Emitter &E, Type *T, Value *A) {
  Value *B = E.operand(T);
  if (E.oneIn(3)) {
    Type *Result = T->getWithNewBitWidth(E.pick({2, 8, 13, 32, 64}));
    return E.define(E.CreateIntrinsic(
        Result, E.pick({Intrinsic::scmp, Intrinsic::ucmp}), {A, B}));
  }
  auto Predicate = CmpInst::Predicate(
      E.between(CmpInst::FIRST_ICMP_PREDICATE, CmpInst::LAST_ICMP_PREDICATE));
  E.define(E.CreateICmp(Predicate, A, B));
}

static void emitResize(Emitter &E, Type *T, Value *A) {
  Type *To = T->getWithNewType(E.integerType());
  if (E.DL.getTypeStoreSize(To) <= 64)
    E.define(E.CreateIntCast(A, To, /*isSigned=*/E.oneIn(2)));
}

static void emitBinaryIntrinsic(Emitter &E, Type *T, Value *A) {
  Intrinsic::ID ID = E.pick(
      {Intrinsic::smax, Intrinsic::smin, Intrinsic::umax, Intrinsic::umin,
       Intrinsic::sadd_sat, Intrinsic::ssub_sat, Intrinsic::uadd_sat,
       Intrinsic::usub_sat, Intrinsic::sshl_sat, Intrinsic::ushl_sat});
  bool IsShift = ID == Intrinsic::sshl_sat || ID == Intrinsic::ushl_sat;
  E.define(E.CreateIntrinsic(ID, T,
                             {A, IsShift ? shiftAmount(E, T) : E.operand(T)}));
}

/// A GPU has instructions that fuse these, and negate their operands.
static void emitChain(Emitter &E, Type *T, Value *A) {
  if (!E.oneIn(3)) {
    T = E.getIntNTy(E.pick({16, 32, 32, 32}));
    A = E.operand(T);
  }
  Intrinsic::ID ID = E.pick(
      {Intrinsic::smax, Intrinsic::smin, Intrinsic::umax, Intrinsic::umin});
  for (unsigned Left = E.between(2, 3); Left; --Left) {
    Value *B = E.operand(T);
    if (E.oneIn(2))
      B = E.CreateNeg(B);
    else if (E.oneIn(3))
      B = E.CreateAdd(B, E.operand(T));
    A = E.CreateIntrinsic(ID, T, {A, B});
  }
  E.define(A);
}

static void emitBitIntrinsic(Emitter &E, Type *T, Value *A) {
  unsigned Width = T->getScalarSizeInBits();
  Intrinsic::ID ID =
      E.pick({Intrinsic::abs, Intrinsic::ctlz, Intrinsic::cttz,
              Intrinsic::ctpop, Intrinsic::bswap, Intrinsic::bitreverse,
              Intrinsic::fshl, Intrinsic::fshr, Intrinsic::clmul});
  // A carry-less product expands to code for each bit.
  if ((ID == Intrinsic::bswap && Width % 16) ||
      (ID == Intrinsic::clmul && T->getPrimitiveSizeInBits() > 64))
    ID = Intrinsic::bitreverse;
  SmallVector<Value *> Operands = {A};
  if (is_contained({Intrinsic::abs, Intrinsic::ctlz, Intrinsic::cttz}, ID))
    Operands.push_back(E.getFalse());
  else if (ID == Intrinsic::fshl || ID == Intrinsic::fshr)
    Operands.append({E.oneIn(3) ? A : E.operand(T), E.operand(T)});
  else if (ID == Intrinsic::clmul)
    Operands.push_back(E.operand(T));
  E.define(E.CreateIntrinsic(ID, T, Operands));
}

void fuzz::emitInteger(Emitter &E) {
  auto *Emit = E.pick({emitArithmetic, emitArithmetic, emitDivision,
                       emitGuarded, emitGuarded, emitComparison, emitResize,
                       emitBinaryIntrinsic, emitBinaryIntrinsic,
                       emitBitIntrinsic, emitBitIntrinsic, emitChain});
  Type *T = E.integersType();
  Emit(E, T, E.operand(T));
}
