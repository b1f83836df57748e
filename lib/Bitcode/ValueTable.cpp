//===- ValueTable.cpp - Globals and constants -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bitcode/ValueTable.h"
#include "Bitcode/TypeTable.h"

#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace nvvmify;

unsigned nvvmify::encodeCast(unsigned Opcode) {
  switch (Opcode) {
  case Instruction::Trunc:
    return bitc::CAST_TRUNC;
  case Instruction::ZExt:
    return bitc::CAST_ZEXT;
  case Instruction::SExt:
    return bitc::CAST_SEXT;
  case Instruction::FPToUI:
    return bitc::CAST_FPTOUI;
  case Instruction::FPToSI:
    return bitc::CAST_FPTOSI;
  case Instruction::UIToFP:
    return bitc::CAST_UITOFP;
  case Instruction::SIToFP:
    return bitc::CAST_SITOFP;
  case Instruction::FPTrunc:
    return bitc::CAST_FPTRUNC;
  case Instruction::FPExt:
    return bitc::CAST_FPEXT;
  case Instruction::PtrToAddr:
  case Instruction::PtrToInt:
    return bitc::CAST_PTRTOINT;
  case Instruction::IntToPtr:
    return bitc::CAST_INTTOPTR;
  case Instruction::AddrSpaceCast:
    return bitc::CAST_ADDRSPACECAST;
  default:
    return bitc::CAST_BITCAST;
  }
}

unsigned nvvmify::encodeBinary(unsigned Opcode) {
  switch (Opcode) {
  case Instruction::Add:
  case Instruction::FAdd:
    return bitc::BINOP_ADD;
  case Instruction::Sub:
  case Instruction::FSub:
    return bitc::BINOP_SUB;
  case Instruction::Mul:
  case Instruction::FMul:
    return bitc::BINOP_MUL;
  case Instruction::UDiv:
    return bitc::BINOP_UDIV;
  case Instruction::SDiv:
  case Instruction::FDiv:
    return bitc::BINOP_SDIV;
  case Instruction::URem:
    return bitc::BINOP_UREM;
  case Instruction::SRem:
  case Instruction::FRem:
    return bitc::BINOP_SREM;
  case Instruction::Shl:
    return bitc::BINOP_SHL;
  case Instruction::LShr:
    return bitc::BINOP_LSHR;
  case Instruction::AShr:
    return bitc::BINOP_ASHR;
  case Instruction::And:
    return bitc::BINOP_AND;
  case Instruction::Or:
    return bitc::BINOP_OR;
  default:
    return bitc::BINOP_XOR;
  }
}

ValueTable::ValueTable(const Module &M, TypeTable &Types) : Types(Types) {
  for (const GlobalVariable &GV : M.globals())
    Known[&GV] = {NumValues++,
                  Types.pointerTo(GV.getValueType(), GV.getAddressSpace())};
  for (const Function &F : M) {
    if (F.isDeclaration() && F.use_empty())
      continue;
    Functions.push_back({legacySignature(F), &F, NumValues++});
    Known[&F] = {Functions.back().ID,
                 Types.pointerTo(Functions.back().Legacy.Type, 0)};
  }
  declareStandIns(M);
}

void ValueTable::declareStandIns(const Module &M) {
  auto Declare = [&](LegacySignature S) {
    if (!StandIns.try_emplace(S.Name, Functions.size()).second)
      return;
    Types.pointerTo(S.Type, 0);
    Functions.push_back({std::move(S), nullptr, NumValues++});
  };
  Type *MD = Type::getMetadataTy(M.getContext());
  FunctionType *DebugType =
      FunctionType::get(Type::getVoidTy(M.getContext()), {MD, MD, MD}, false);
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      if (I.hasDbgRecords()) {
        Declare({"llvm.dbg.declare", DebugType});
        Declare({"llvm.dbg.value", DebugType});
      }
      if (const auto *RMW = dyn_cast<AtomicRMWInst>(&I))
        if (std::optional<LegacySignature> S = atomicIntrinsic(*RMW))
          Declare(std::move(*S));
    }
}

const ValueTable::FunctionEntry &ValueTable::function(const Function *F) const {
  return Functions[Known.at(F).ID - Functions.front().ID];
}

const ValueTable::FunctionEntry &ValueTable::standIn(StringRef Name) const {
  return Functions[StandIns.at(Name)];
}

unsigned ValueTable::add(unsigned Type, Record R) {
  if (Type != CurrentType)
    Records.push_back({bitc::CST_CODE_SETTYPE, {CurrentType = Type}});
  Records.push_back(std::move(R));
  return NumValues++;
}

static Record describeInteger(const APInt &N) {
  if (N.getBitWidth() <= 64)
    return {bitc::CST_CODE_INTEGER, {encodeSigned(N.getSExtValue())}};
  Record R{bitc::CST_CODE_WIDE_INTEGER, {}};
  for (uint64_t Word : ArrayRef(N.getRawData(), N.getActiveWords()))
    R.Operands.push_back(encodeSigned(static_cast<int64_t>(Word)));
  return R;
}

Record ValueTable::describe(const Constant *C) {
  Type *T = C->getType();
  if (isa<UndefValue>(C))
    return {bitc::CST_CODE_UNDEF, {}};
  if (C->isNullValue())
    return {bitc::CST_CODE_NULL, {}};

  if (const auto *Data = dyn_cast<ConstantDataSequential>(C)) {
    Record R{bitc::CST_CODE_DATA, {}};
    bool IsInteger = Data->getElementType()->isIntegerTy();
    for (uint64_t I = 0; I < Data->getNumElements(); ++I)
      R.Operands.push_back(
          IsInteger
              ? Data->getElementAsInteger(I)
              : Data->getElementAsAPFloat(I).bitcastToAPInt().getZExtValue());
    return R;
  }
  if (const auto *GEP = dyn_cast<GEPOperator>(C)) {
    Type *Source = GEP->getSourceElementType();
    unsigned Base = Types.pointerTo(Source, GEP->getPointerAddressSpace());
    Record R{GEP->isInBounds() ? bitc::CST_CODE_CE_INBOUNDS_GEP
                               : bitc::CST_CODE_CE_GEP_OLD,
             {Types.id(Source), Base,
              as(cast<Constant>(GEP->getPointerOperand()), Base)}};
    for (const Use &Index : GEP->indices())
      R.Operands.append(
          {Types.id(Index->getType()), id(cast<Constant>(Index))});
    return R;
  }
  if (const auto *CE = dyn_cast<ConstantExpr>(C)) {
    const Constant *First = CE->getOperand(0);
    if (CE->isCast())
      return {
          bitc::CST_CODE_CE_CAST,
          {encodeCast(CE->getOpcode()), Types.id(First->getType()), id(First)}};
    if (Instruction::isBinaryOp(CE->getOpcode()))
      return {
          bitc::CST_CODE_CE_BINOP,
          {encodeBinary(CE->getOpcode()), id(First), id(CE->getOperand(1))}};
  } else if (T->isAggregateType() || T->isVectorTy()) {
    Record R{bitc::CST_CODE_AGGREGATE, {}};
    auto *Vector = dyn_cast<FixedVectorType>(T);
    for (unsigned I :
         seq(Vector ? Vector->getNumElements() : C->getNumOperands()))
      R.Operands.push_back(id(C->getAggregateElement(I)));
    return R;
  } else if (const auto *Integer = dyn_cast<ConstantInt>(C)) {
    return describeInteger(Integer->getValue());
  } else if (const auto *Float = dyn_cast<ConstantFP>(C)) {
    APInt Bits = Float->getValue().bitcastToAPInt();
    if (!Types.isFloat(T))
      return describeInteger(Bits);
    return {bitc::CST_CODE_FLOAT, {Bits.getZExtValue()}};
  }
  Complete = false;
  return {bitc::CST_CODE_UNDEF, {}};
}

TypedValue ValueTable::natural(const Constant *C) {
  if (auto Found = Known.find(C); Found != Known.end())
    return Found->second;
  const auto *GEP = dyn_cast<GEPOperator>(C);
  unsigned Type = GEP ? Types.pointerTo(GEP->getResultElementType(),
                                        GEP->getPointerAddressSpace())
                      : Types.id(C->getType());
  TypedValue Result{add(Type, describe(C)), Type};
  return Known[C] = Result;
}

unsigned ValueTable::as(const Constant *C, unsigned Type) {
  TypedValue V = natural(C);
  if (V.Type == Type)
    return V.ID;
  auto [Cast, IsNew] = Casts.try_emplace({V.ID, Type});
  if (IsNew)
    Cast->second =
        add(Type, {bitc::CST_CODE_CE_CAST, {bitc::CAST_BITCAST, V.Type, V.ID}});
  return Cast->second;
}

unsigned ValueTable::id(const Constant *C) {
  return as(C, Types.id(C->getType()));
}

unsigned ValueTable::inlineAsm(const InlineAsm *Asm) {
  if (auto Found = Known.find(Asm); Found != Known.end())
    return Found->second.ID;
  Record R{bitc::CST_CODE_INLINEASM_OLD2, {Asm->hasSideEffects()}};
  for (StringRef Text : {Asm->getAsmString(), Asm->getConstraintString()}) {
    R.Operands.push_back(Text.size());
    append_range(R.Operands, Text.bytes());
  }
  unsigned Type = Types.pointerTo(Asm->getFunctionType(), 0);
  return (Known[Asm] = {add(Type, std::move(R)), Type}).ID;
}
