//===- Floats.cpp - Statements on floating-point numbers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No operation has fast-math flags, and none is approximate, so that each has
// one right result but for the bits of a NaN.
//
//===----------------------------------------------------------------------===//

#include "Generator/Emitter.h"

using namespace llvm;
using namespace fuzz;

static void emitArithmetic(Emitter &E, Type *T) {
  // Chains tempt a compiler to fuse, or to skip a rounding.
  Value *Result = E.number(T);
  for (unsigned Left = E.between(1, 3); Left; --Left) {
    auto Opcode =
        E.oneIn(12)
            ? Instruction::FRem
            : E.pick({Instruction::FAdd, Instruction::FSub, Instruction::FMul,
                      Instruction::FMul, Instruction::FDiv});
    Value *Other = E.number(T);
    if (E.oneIn(8))
      Result = E.CreateFNeg(Result);
    if (E.oneIn(2))
      std::swap(Result, Other);
    Result = E.CreateBinOp(Opcode, Result, Other);
  }
  E.defineNumber(Result);
}

static void emitUnary(Emitter &E, Type *T) {
  Intrinsic::ID ID = E.pick(
      {Intrinsic::sqrt, Intrinsic::sqrt, Intrinsic::ceil, Intrinsic::floor,
       Intrinsic::trunc, Intrinsic::round, Intrinsic::roundeven,
       Intrinsic::rint, Intrinsic::nearbyint, Intrinsic::canonicalize});
  E.defineNumber(E.CreateUnaryIntrinsic(ID, E.number(T)));
}

static void emitFusedMultiplyAdd(Emitter &E, Type *T) {
  E.defineNumber(E.CreateIntrinsic(Intrinsic::fma, T,
                                   {E.number(T), E.number(T), E.number(T)}));
}

static void emitMinMax(Emitter &E, Type *T) {
  Intrinsic::ID ID = E.pick({Intrinsic::minnum, Intrinsic::maxnum,
                             Intrinsic::minimum, Intrinsic::maximum,
                             Intrinsic::minimumnum, Intrinsic::maximumnum});
  Value *A = E.number(T), *B = E.number(T);
  if (ID != Intrinsic::minnum && ID != Intrinsic::maxnum)
    return E.defineNumber(E.CreateIntrinsic(ID, T, {A, B}));
  // These two have had changing rules for signaling NaNs and zeros.
  Value *Result = E.CreateIntrinsic(ID, T, {E.settle(A), E.settle(B)});
  E.defineNumber(E.CreateFAdd(Result, ConstantFP::getZero(T)));
}

static void emitSign(Emitter &E, Type *T) {
  Value *A = E.operand(T);
  switch (E.below(3)) {
  case 0:
    return E.defineNumber(E.CreateFNeg(A));
  case 1:
    return E.defineNumber(E.CreateUnaryIntrinsic(Intrinsic::fabs, A));
  default:
    return E.defineNumber(E.CreateCopySign(A, E.operand(T)));
  }
}

static void emitTest(Emitter &E, Type *T) {
  if (E.oneIn(2)) {
    Value *A = E.operand(T);
    return E.define(E.createIsFPClass(A, E.between(1, fcAllFlags)));
  }
  auto Predicate =
      CmpInst::Predicate(E.between(CmpInst::FCMP_FALSE, CmpInst::FCMP_TRUE));
  Value *A = E.number(T), *B = E.number(T);
  Value *Holds = E.CreateFCmp(Predicate, A, B);
  E.define(Holds);
  // A back end may take this for a minimum or maximum.
  E.defineNumber(E.CreateSelect(Holds, A, B));
}

static void emitExponent(Emitter &E, Type *T) {
  Type *Exponents = T->getWithNewType(E.getInt32Ty());
  Value *A = E.number(T);
  if (E.oneIn(2)) {
    Type *Scale = T->getWithNewType(E.getIntNTy(E.pick({8, 16, 32, 32, 64})));
    return E.defineNumber(E.CreateLdexp(A, E.operand(Scale)));
  }
  if (E.oneIn(2)) {
    Value *Parts = E.CreateIntrinsic(Intrinsic::modf, T, A);
    for (unsigned Part : {0, 1})
      E.defineNumber(E.CreateExtractValue(Parts, Part));
    return;
  }
  Value *Parts = E.CreateIntrinsic(Intrinsic::frexp, {T, Exponents}, A);
  E.defineNumber(E.CreateExtractValue(Parts, 0));
  Value *IsFinite = E.createIsFPClass(A, fcFinite);
  E.define(E.CreateSelect(IsFinite, E.CreateExtractValue(Parts, 1),
                          Constant::getNullValue(Exponents)));
}

static void emitResize(Emitter &E, Type *T) {
  Type *To = T->getWithNewType(E.floatType());
  Value *A = E.number(T);
  if (To->getScalarSizeInBits() == T->getScalarSizeInBits())
    A = E.CreateFPCast(A, T->getWithNewType(E.getDoubleTy()));
  E.defineNumber(E.CreateFPCast(A, To));
}

static Type *integersLike(Emitter &E, Type *T) {
  Type *Result = T->getWithNewType(E.integerType());
  return E.DL.getTypeStoreSize(Result) <= 64
             ? Result
             : T->getWithNewType(E.getInt32Ty());
}

static void emitFromInteger(Emitter &E, Type *T) {
  Value *A = E.operand(integersLike(E, T));
  E.define(
      E.CreateCast(E.pick({Instruction::SIToFP, Instruction::UIToFP}), A, T));
}

static void emitToInteger(Emitter &E, Type *T) {
  Type *To = integersLike(E, T);
  Value *A = E.number(T);
  bool Signed = E.oneIn(2);
  if (E.oneIn(2))
    return E.define(E.CreateIntrinsic(
        To, Signed ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, A));

  Value *Result;
  unsigned Bits = To->getScalarSizeInBits() - Signed;
  if (E.oneIn(3)) {
    Intrinsic::ID ID = E.pick({Intrinsic::lrint, Intrinsic::llrint,
                               Intrinsic::lround, Intrinsic::llround});
    if (ID == Intrinsic::llround && T->isVectorTy())
      ID = Intrinsic::lround;
    To = To->getWithNewBitWidth(E.pick({32, 64}));
    Result = E.CreateIntrinsic(To, ID, A);
    Signed = true;
    Bits = To->getScalarSizeInBits() - 2;
  } else {
    Result = Signed ? E.CreateFPToSI(A, To) : E.CreateFPToUI(A, To);
  }
  APFloat Limit = scalbn(APFloat::getOne(T->getScalarType()->getFltSemantics()),
                         Bits, RoundingMode::NearestTiesToEven);
  Value *Fits =
      E.CreateAnd({E.CreateFCmpOLT(A, ConstantFP::get(T, Limit)),
                   E.CreateFCmpOGT(A, Signed ? ConstantFP::get(T, neg(Limit))
                                             : ConstantFP::get(T, -1.0))});
  E.define(E.CreateSelect(Fits, Result, Constant::getNullValue(To)));
}

void fuzz::emitFloat(Emitter &E) {
  auto *Emit = E.pick({emitArithmetic, emitArithmetic, emitArithmetic,
                       emitUnary, emitUnary, emitFusedMultiplyAdd, emitMinMax,
                       emitSign, emitTest, emitExponent, emitResize,
                       emitFromInteger, emitToInteger, emitToInteger});
  Emit(E, E.floatsType());
}
