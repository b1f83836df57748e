//===- Integers.cpp - Integer operations ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interpreter/Machine.h"

using namespace llvm;
using namespace fuzz;

using Results = SmallVector<APInt, 2>;

/// The operation of an Add, Sub, Mul or Shl, and whether it wrapped.
static APInt wrapping(unsigned Opcode, bool Signed, const APInt &A,
                      const APInt &B, bool &Wrapped) {
  switch (Opcode) {
  case Instruction::Add:
    return Signed ? A.sadd_ov(B, Wrapped) : A.uadd_ov(B, Wrapped);
  case Instruction::Sub:
    return Signed ? A.ssub_ov(B, Wrapped) : A.usub_ov(B, Wrapped);
  case Instruction::Mul: {
    unsigned Width = A.getBitWidth();
    APInt Product = Signed ? A.sext(2 * Width) * B.sext(2 * Width)
                           : A.zext(2 * Width) * B.zext(2 * Width);
    Wrapped = !(Signed ? Product.isSignedIntN(Width) : Product.isIntN(Width));
    return Product.trunc(Width);
  }
  default:
    return Signed ? A.sshl_ov(B, Wrapped) : A.ushl_ov(B, Wrapped);
  }
}

static Results computeInstruction(const Operation &Op, ArrayRef<APInt> Operands,
                                  bool &Poison, Referee &Ref) {
  const APInt &A = Operands.front(), &B = Operands.back();
  unsigned Width = A.getBitWidth();
  const auto *I = dyn_cast_if_present<Instruction>(Op.Source);
  bool Exact = isa_and_nonnull<PossiblyExactOperator>(I) && I->isExact();
  if (Instruction::isShift(Op.Opcode) && B.uge(Width)) {
    Poison = true;
    return {A};
  }

  switch (Op.Opcode) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::Shl: {
    bool SignedWrap, UnsignedWrap;
    (void)wrapping(Op.Opcode, true, A, B, SignedWrap);
    APInt Result = wrapping(Op.Opcode, false, A, B, UnsignedWrap);
    Poison |= I && ((SignedWrap && I->hasNoSignedWrap()) ||
                    (UnsignedWrap && I->hasNoUnsignedWrap()));
    return {Result};
  }
  case Instruction::UDiv:
  case Instruction::URem:
  case Instruction::SDiv:
  case Instruction::SRem: {
    bool Signed =
        Op.Opcode == Instruction::SDiv || Op.Opcode == Instruction::SRem;
    if (B.isZero() || (Signed && A.isMinSignedValue() && B.isAllOnes())) {
      Ref.undefined("a division by zero or with overflow");
      return {A};
    }
    APInt Remainder = Signed ? A.srem(B) : A.urem(B);
    Poison |= Exact && !Remainder.isZero();
    if (Op.Opcode == Instruction::URem || Op.Opcode == Instruction::SRem)
      return {Remainder};
    return {Signed ? A.sdiv(B) : A.udiv(B)};
  }
  case Instruction::LShr:
  case Instruction::AShr:
    Poison |= Exact && B.ugt(A.countr_zero());
    return {Op.Opcode == Instruction::LShr ? A.lshr(B) : A.ashr(B)};
  case Instruction::And:
    return {A & B};
  case Instruction::Or:
    Poison |=
        I && cast<PossiblyDisjointInst>(I)->isDisjoint() && A.intersects(B);
    return {A | B};
  case Instruction::Xor:
    return {A ^ B};
  case Instruction::ICmp: {
    const auto *Compare = cast<ICmpInst>(I);
    Poison |= Compare->hasSameSign() && A.isNegative() != B.isNegative();
    return {APInt(1, ICmpInst::compare(A, B, Compare->getPredicate()))};
  }
  case Instruction::Trunc:
    Poison |= I && ((I->hasNoSignedWrap() && !A.isSignedIntN(Op.ToWidth)) ||
                    (I->hasNoUnsignedWrap() && !A.isIntN(Op.ToWidth)));
    return {A.trunc(Op.ToWidth)};
  case Instruction::SExt:
    return {A.sext(Op.ToWidth)};
  case Instruction::ZExt:
    Poison |= I && I->hasNonNeg() && A.isNegative();
    return {A.zext(Op.ToWidth)};
  case Instruction::AddrSpaceCast:
  case Instruction::IntToPtr:
  case Instruction::PtrToAddr:
  case Instruction::PtrToInt:
    return {A.zextOrTrunc(Op.ToWidth)};
  default:
    return {};
  }
}

static Results computeIntrinsic(const Operation &Op, ArrayRef<APInt> Operands,
                                bool &Poison) {
  const APInt &A = Operands[0], &B = Operands[Operands.size() > 1];
  unsigned Width = A.getBitWidth();
  auto Count = [&](unsigned N) { return APInt(64, N).zextOrTrunc(Width); };
  auto Order = [&](bool Less, bool Greater) {
    return APInt(Op.ToWidth, Greater - Less, /*isSigned=*/true);
  };
  if (const auto *Checked = dyn_cast_if_present<WithOverflowInst>(Op.Source)) {
    bool Wrapped;
    APInt Result =
        wrapping(Checked->getBinaryOp(), Checked->isSigned(), A, B, Wrapped);
    return {Result, APInt(1, Wrapped)};
  }

  switch (Op.Intrinsic) {
  case Intrinsic::abs:
    Poison |= B.isOne() && A.isMinSignedValue();
    return {A.abs()};
  case Intrinsic::smax:
    return {APIntOps::smax(A, B)};
  case Intrinsic::smin:
    return {APIntOps::smin(A, B)};
  case Intrinsic::umax:
    return {APIntOps::umax(A, B)};
  case Intrinsic::umin:
    return {APIntOps::umin(A, B)};
  case Intrinsic::scmp:
    return {Order(A.slt(B), A.sgt(B))};
  case Intrinsic::ucmp:
    return {Order(A.ult(B), A.ugt(B))};
  case Intrinsic::sadd_sat:
    return {A.sadd_sat(B)};
  case Intrinsic::ssub_sat:
    return {A.ssub_sat(B)};
  case Intrinsic::uadd_sat:
    return {A.uadd_sat(B)};
  case Intrinsic::usub_sat:
    return {A.usub_sat(B)};
  case Intrinsic::sshl_sat:
    Poison |= B.uge(Width);
    return {A.sshl_sat(B)};
  case Intrinsic::ushl_sat:
    Poison |= B.uge(Width);
    return {A.ushl_sat(B)};
  case Intrinsic::ctpop:
    return {Count(A.popcount())};
  case Intrinsic::ctlz:
    Poison |= B.isOne() && A.isZero();
    return {Count(A.countl_zero())};
  case Intrinsic::cttz:
    Poison |= B.isOne() && A.isZero();
    return {Count(A.countr_zero())};
  case Intrinsic::bswap:
    return {A.byteSwap()};
  case Intrinsic::bitreverse:
    return {A.reverseBits()};
  case Intrinsic::clmul:
    return {APIntOps::clmul(A, B)};
  case Intrinsic::fshl:
    return {A.concat(B).extractBits(Width, Width - Operands[2].urem(Width))};
  case Intrinsic::fshr:
    return {A.concat(B).extractBits(Width, Operands[2].urem(Width))};
  case Intrinsic::ptrmask:
    return {A & B};
  case Intrinsic::expect:
    return {A};
  default:
    return {};
  }
}

Lanes fuzz::compute(const Operation &Op, ArrayRef<Lane> Operands,
                    Referee &Ref) {
  if (Instruction::isIntDivRem(Op.Opcode))
    Ref.defined(Operands[1], "a divisor");
  bool Poison = any_of(Operands, [](const Lane &L) { return L.Poison; });
  SmallVector<APInt, 3> Bits;
  for (const Lane &L : Operands)
    Bits.push_back(L.Bits);

  Results Values;
  if (Op.From->isFloatingPointTy() || Op.To->isFloatingPointTy())
    Values = computeFloat(Op, Bits, Poison, Ref);
  else if (Op.Intrinsic)
    Values = computeIntrinsic(Op, Bits, Poison);
  else
    Values = computeInstruction(Op, Bits, Poison, Ref);

  Lanes Result;
  for (const APInt &V : Values)
    Result.push_back({V, Poison});
  return Result;
}
