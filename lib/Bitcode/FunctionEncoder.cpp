//===- FunctionEncoder.cpp - Function bodies ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Pointee types are not inferred. Every pointer value has an opaque form, `i8*`
// in its address space, which is what phis, selects, calls and memory hold. An
// alloca, a getelementptr or a byval argument also has a natural form with a
// real pointee, and a cast to the opaque form follows it. A use that needs a
// real pointee takes the natural form if that fits, and else casts. libNVVM's
// first clean-up removes what is left over.
//
//===----------------------------------------------------------------------===//

#include "Bitcode/FunctionEncoder.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace nvvmify;

static uint64_t encodeAlignment(Align A) { return std::min(Log2(A), 29U) + 1; }

static uint64_t encodeFlags(const Instruction &I, Errata Workarounds) {
  if (isa<FPMathOperator>(I)) {
    FastMathFlags FMF = I.getFastMathFlags();
    // The legacy reader also lets `contract` reorder a sum of products.
    // libNVVM fuses without it, and what must not fuse is explicit by now.
    if (!FMF.allowReassoc() && Workarounds.has(Erratum::ContractReorders))
      FMF.setAllowContract(false);
    return (FMF.noNaNs() ? bitc::NoNaNs : 0) |
           (FMF.noInfs() ? bitc::NoInfs : 0) |
           (FMF.noSignedZeros() ? bitc::NoSignedZeros : 0) |
           (FMF.allowReciprocal() ? bitc::AllowReciprocal : 0) |
           (FMF.allowContract() ? bitc::AllowContract : 0) |
           (FMF.approxFunc() ? bitc::ApproxFunc : 0) |
           (FMF.allowReassoc() ? bitc::AllowReassoc : 0);
  }
  if (isa<OverflowingBinaryOperator>(I))
    return (I.hasNoUnsignedWrap() ? 1 << bitc::OBO_NO_UNSIGNED_WRAP : 0) |
           (I.hasNoSignedWrap() ? 1 << bitc::OBO_NO_SIGNED_WRAP : 0);
  return isa<PossiblyExactOperator>(I) && I.isExact() ? 1 << bitc::PEO_EXACT
                                                      : 0;
}

//===--- Operands ---------------------------------------------------------===//

unsigned FunctionEncoder::naturalType(const Value *V) {
  TypeTable &Types = Tables.Types;
  if (const auto *Alloca = dyn_cast<AllocaInst>(V))
    return Types.pointerTo(Alloca->getAllocatedType(), 0);
  if (const auto *GEP = dyn_cast<GetElementPtrInst>(V))
    return Types.pointerTo(GEP->getResultElementType(), GEP->getAddressSpace());
  if (const auto *A = dyn_cast<Argument>(V))
    return Types.id(
        Tables.Values.function(&F).Legacy.Type->getParamType(A->getArgNo()));
  return Types.id(V->getType());
}

TypedValue FunctionEncoder::natural(const Value *V) {
  if (const auto *C = dyn_cast<Constant>(V))
    return Tables.Values.natural(C);
  return {Tables.Values.size() + Locals.lookup(V).Natural, naturalType(V)};
}

TypedValue FunctionEncoder::as(const Value *V, unsigned Type) {
  if (const auto *C = dyn_cast<Constant>(V))
    return {Tables.Values.as(C, Type), Type};
  if (Type == Tables.Types.id(V->getType()))
    return {Tables.Values.size() + Locals.lookup(V).Opaque, Type};
  TypedValue Natural = natural(V);
  return Natural.Type == Type ? Natural : emitCast(Natural, Type);
}

TypedValue FunctionEncoder::operand(const Value *V) {
  return as(V, Tables.Types.id(V->getType()));
}

TypedValue FunctionEncoder::pointer(const Value *V, Type *Pointee) {
  return as(V, Tables.Types.pointerTo(Pointee,
                                      V->getType()->getPointerAddressSpace()));
}

/// Operands count back from the instruction, so a record must be given all its
/// casts before its first operand.
void FunctionEncoder::push(Record &R, TypedValue V) const {
  R.Operands.push_back(nextID() - V.ID);
}

void FunctionEncoder::pushWithType(Record &R, TypedValue V) const {
  push(R, V);
  if (V.ID >= nextID())
    R.Operands.push_back(V.Type);
}

void FunctionEncoder::emit(Record R, bool HasResult) {
  Out.Instructions.push_back(std::move(R));
  ++NumInstructions;
  NumLocals += HasResult;
  if (Location)
    Out.Instructions.push_back(
        {bitc::FUNC_CODE_DEBUG_LOC,
         {Location->getLine(), Location->getColumn(),
          Tables.Metadata.idOrNull(Location->getScope()),
          Tables.Metadata.idOrNull(Location->getInlinedAt())}});
}

TypedValue FunctionEncoder::emitCast(TypedValue V, unsigned Type) {
  Record R{bitc::FUNC_CODE_INST_CAST, {}};
  pushWithType(R, V);
  R.Operands.append({Type, bitc::CAST_BITCAST});
  emit(std::move(R), /*HasResult=*/true);
  return {nextID() - 1, Type};
}

void FunctionEncoder::addOpaqueForm(const Value *V) {
  unsigned Type = Tables.Types.id(V->getType());
  if (naturalType(V) == Type)
    return;
  Locals[V].Opaque = NumLocals;
  emitCast(natural(V), Type);
}

//===--- Instructions -----------------------------------------------------===//

Record FunctionEncoder::describeArithmetic(const Instruction &I) {
  Record R{isa<CmpInst>(I) ? bitc::FUNC_CODE_INST_CMP2
                           : bitc::FUNC_CODE_INST_BINOP,
           {}};
  bool IsNegation = I.getOpcode() == Instruction::FNeg;
  pushWithType(R, operand(IsNegation ? ConstantFP::getNegativeZero(I.getType())
                                     : I.getOperand(0)));
  push(R, operand(I.getOperand(IsNegation ? 0 : 1)));

  uint64_t Flags = encodeFlags(I, Tables.Workarounds);
  if (const auto *Compare = dyn_cast<CmpInst>(&I)) {
    R.Operands.push_back(Compare->getPredicate());
  } else if (const auto *Or = dyn_cast<PossiblyDisjointInst>(&I);
             Or && Or->isDisjoint()) {
    // LLVM 7 has no "disjoint", but folds the equivalent sum into addresses.
    R.Operands.push_back(bitc::BINOP_ADD);
    Flags = 1 << bitc::OBO_NO_UNSIGNED_WRAP | 1 << bitc::OBO_NO_SIGNED_WRAP;
  } else {
    R.Operands.push_back(IsNegation ? unsigned{bitc::BINOP_SUB}
                                    : encodeBinary(I.getOpcode()));
  }
  if (Flags)
    R.Operands.push_back(Flags);
  return R;
}

// libNVVM makes every atomic instruction relaxed, at device scope. So the
// checker lets through no others, but to show Erratum::AtomicOrderingDropped.
static constexpr uint64_t Relaxed = bitc::ORDERING_MONOTONIC;
static constexpr uint64_t DefaultScope = SyncScope::System;

Record FunctionEncoder::describeAtomicRMW(const AtomicRMWInst &RMW) {
  TypedValue Pointer = pointer(RMW.getPointerOperand(), RMW.getType());
  TypedValue Operand = operand(RMW.getValOperand());
  if (std::optional<LegacySignature> S = atomicIntrinsic(RMW))
    return call({Tables.Values.standIn(S->Name).ID, 0}, S->Type,
                {Pointer, Operand});

  // These operations have had the same numbers in memory and in bitcode from
  // the start.
  static_assert(unsigned{AtomicRMWInst::UMin} == bitc::RMW_UMIN);
  Record R{bitc::FUNC_CODE_INST_ATOMICRMW_OLD, {}};
  pushWithType(R, Pointer);
  push(R, Operand);
  uint64_t Ordering = isStrongerThanMonotonic(RMW.getOrdering())
                          ? uint64_t{bitc::ORDERING_SEQCST}
                          : Relaxed;
  R.Operands.append(
      {RMW.getOperation(), RMW.isVolatile(), Ordering, DefaultScope});
  return R;
}

Record FunctionEncoder::describeMemory(const Instruction &I) {
  TypeTable &Types = Tables.Types;
  Record R;
  if (const auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    constexpr uint64_t ExplicitType = 1 << 6;
    TypedValue Count = operand(Alloca->getArraySize());
    return {bitc::FUNC_CODE_INST_ALLOCA,
            {Types.id(Alloca->getAllocatedType()), Count.Type, Count.ID,
             encodeAlignment(Alloca->getAlign()) | ExplicitType}};
  }
  if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
    Type *Source = GEP->getSourceElementType();
    R = {bitc::FUNC_CODE_INST_GEP, {GEP->isInBounds(), Types.id(Source)}};
    pushWithType(R, pointer(GEP->getPointerOperand(), Source));
    for (const Use &Index : GEP->indices())
      pushWithType(R, operand(Index));
  } else if (const auto *Load = dyn_cast<LoadInst>(&I)) {
    R.Code = bitc::FUNC_CODE_INST_LOAD;
    pushWithType(R, pointer(Load->getPointerOperand(), I.getType()));
    R.Operands.append({Types.id(I.getType()), encodeAlignment(Load->getAlign()),
                       Load->isVolatile()});
  } else if (const auto *Store = dyn_cast<StoreInst>(&I)) {
    R.Code = bitc::FUNC_CODE_INST_STORE;
    pushWithType(R, pointer(Store->getPointerOperand(),
                            Store->getValueOperand()->getType()));
    pushWithType(R, operand(Store->getValueOperand()));
    R.Operands.append(
        {encodeAlignment(Store->getAlign()), Store->isVolatile()});
  } else {
    const auto &CAS = cast<AtomicCmpXchgInst>(I);
    R.Code = bitc::FUNC_CODE_INST_CMPXCHG;
    pushWithType(
        R, pointer(CAS.getPointerOperand(), CAS.getNewValOperand()->getType()));
    pushWithType(R, operand(CAS.getCompareOperand()));
    push(R, operand(CAS.getNewValOperand()));
    R.Operands.append(
        {CAS.isVolatile(), Relaxed, DefaultScope, Relaxed, /*Weak=*/0});
  }
  return R;
}

Record FunctionEncoder::describeTerminator(const Instruction &I) {
  Record R{bitc::FUNC_CODE_INST_UNREACHABLE, {}};
  if (const auto *Return = dyn_cast<ReturnInst>(&I)) {
    R.Code = bitc::FUNC_CODE_INST_RET;
    if (const Value *Result = Return->getReturnValue())
      pushWithType(R, operand(Result));
  } else if (const auto *Branch = dyn_cast<BranchInst>(&I)) {
    R = {bitc::FUNC_CODE_INST_BR, {Blocks.at(Branch->getSuccessor(0))}};
    if (Branch->isConditional()) {
      R.Operands.push_back(Blocks.at(Branch->getSuccessor(1)));
      push(R, operand(Branch->getCondition()));
    }
  } else if (const auto *Switch = dyn_cast<SwitchInst>(&I)) {
    TypedValue Condition = operand(Switch->getCondition());
    R = {bitc::FUNC_CODE_INST_SWITCH, {Condition.Type}};
    push(R, Condition);
    R.Operands.push_back(Blocks.at(Switch->getDefaultDest()));
    for (const auto &Case : Switch->cases())
      R.Operands.append({operand(Case.getCaseValue()).ID,
                         Blocks.at(Case.getCaseSuccessor())});
  } else if (!isa<UnreachableInst>(I)) {
    Out.Unwritable = &I;
  }
  return R;
}

Record FunctionEncoder::call(TypedValue Callee, FunctionType *Type,
                             ArrayRef<TypedValue> Arguments,
                             unsigned Attributes, uint64_t Flags) {
  // PTX has one calling convention, so every call uses the default.
  Record R{bitc::FUNC_CODE_INST_CALL,
           {Attributes, 1U << bitc::CALL_EXPLICIT_TYPE}};
  if (Flags) {
    R.Operands.back() |= 1U << bitc::CALL_FMF;
    R.Operands.push_back(Flags);
  }
  R.Operands.push_back(Tables.Types.id(Type));
  pushWithType(R, Callee);
  for (TypedValue Argument : Arguments)
    push(R, Argument);
  return R;
}

Record FunctionEncoder::describeCall(const CallInst &Call) {
  const Function *Direct = Call.getCalledFunction();
  FunctionType *Type =
      Direct ? Tables.Values.function(Direct).Legacy.Type
             : legacyType(Call.getFunctionType(), Call.getAttributes());
  const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand());
  TypedValue Callee = Asm ? TypedValue{Tables.Values.inlineAsm(Asm), 0}
                          : pointer(Call.getCalledOperand(), Type);
  SmallVector<TypedValue> Arguments;
  for (auto [Argument, Parameter] : zip(legacyArguments(Call), Type->params()))
    Arguments.push_back(as(Argument, Tables.Types.id(Parameter)));

  // The reader knows an intrinsic's attributes, but for the alignments that
  // memcpy and its kin carry on the call.
  AttributeList Attributes = Call.getAttributes();
  if (Direct && Direct->isIntrinsic()) {
    Attributes = {};
    if (isa<MemIntrinsic>(Call))
      for (unsigned Index : {0, 1})
        if (MaybeAlign A = Call.getParamAlign(Index))
          Attributes = Attributes.addParamAttribute(
              Call.getContext(), Index,
              Attribute::getWithAlignment(Call.getContext(), *A));
  }
  llvm::Type *Result = Call.getType()->getScalarType();
  bool TakesFlags = Result->isFloatTy() || Result->isDoubleTy();
  return call(Callee, Type, Arguments, Tables.Attributes.id(Attributes),
              TakesFlags ? encodeFlags(Call, Tables.Workarounds) : 0);
}

Record FunctionEncoder::describe(const Instruction &I) {
  if (isa<BinaryOperator, UnaryOperator, CmpInst>(I))
    return describeArithmetic(I);
  if (isa<AllocaInst, GetElementPtrInst, LoadInst, StoreInst,
          AtomicCmpXchgInst>(I))
    return describeMemory(I);
  if (I.isTerminator())
    return describeTerminator(I);
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return describeCall(*Call);
  if (const auto *RMW = dyn_cast<AtomicRMWInst>(&I))
    return describeAtomicRMW(*RMW);

  Record R;
  auto Typed = [&](unsigned Index) {
    pushWithType(R, operand(I.getOperand(Index)));
  };
  auto Untyped = [&](unsigned Index) { push(R, operand(I.getOperand(Index))); };
  if (I.isCast()) {
    R.Code = bitc::FUNC_CODE_INST_CAST;
    Typed(0);
    R.Operands.append(
        {Tables.Types.id(I.getType()), encodeCast(I.getOpcode())});
    return R;
  }
  switch (I.getOpcode()) {
  case Instruction::PHI:
    R = {bitc::FUNC_CODE_INST_PHI, {Tables.Types.id(I.getType())}};
    for (auto [Incoming, Block] :
         zip(I.operands(), cast<PHINode>(I).blocks())) {
      int64_t ID = operand(Incoming).ID;
      R.Operands.append({encodeSigned(nextID() - ID), Blocks.at(Block)});
    }
    break;
  case Instruction::Select:
    R.Code = bitc::FUNC_CODE_INST_VSELECT;
    Typed(1);
    Untyped(2);
    Typed(0);
    break;
  case Instruction::ExtractElement:
    R.Code = bitc::FUNC_CODE_INST_EXTRACTELT;
    Typed(0);
    Typed(1);
    break;
  case Instruction::InsertElement:
    R.Code = bitc::FUNC_CODE_INST_INSERTELT;
    Typed(0);
    Untyped(1);
    Typed(2);
    break;
  case Instruction::ShuffleVector:
    R.Code = bitc::FUNC_CODE_INST_SHUFFLEVEC;
    Typed(0);
    Untyped(1);
    push(R, operand(cast<ShuffleVectorInst>(I).getShuffleMaskForBitcode()));
    break;
  case Instruction::ExtractValue:
    R.Code = bitc::FUNC_CODE_INST_EXTRACTVAL;
    Typed(0);
    append_range(R.Operands, cast<ExtractValueInst>(I).indices());
    break;
  case Instruction::InsertValue:
    R.Code = bitc::FUNC_CODE_INST_INSERTVAL;
    Typed(0);
    Typed(1);
    append_range(R.Operands, cast<InsertValueInst>(I).indices());
    break;
  default:
    Out.Unwritable = &I;
  }
  return R;
}

//===--- Metadata ---------------------------------------------------------===//

/// Writes a debug record as the intrinsic call that it used to be.
void FunctionEncoder::emitDebugRecord(const DbgVariableRecord &DVR) {
  LLVMContext &C = F.getContext();
  MetadataTable &Metadata = Tables.Metadata;
  DIExpression *Expr = DVR.getExpression();
  Value *V = DVR.hasArgList() || DVR.isKillLocation()
                 ? nullptr
                 : DVR.getVariableLocationOp(0);
  if (!V || !isLegacyExpression(*Expr)) {
    // Say that the value is unknown from here on, or an old one would linger.
    if (DVR.isDbgDeclare())
      return;
    V = UndefValue::get(Type::getInt32Ty(C));
    SmallVector<uint64_t, 3> Ops;
    if (auto Fragment = Expr->getFragmentInfo())
      Ops = {dwarf::DW_OP_LLVM_fragment, Fragment->OffsetInBits,
             Fragment->SizeInBits};
    Expr = DIExpression::get(C, Ops);
  }

  unsigned ValueID = Metadata.size() + Out.LocalMetadata.size();
  if (auto *Constant = dyn_cast<llvm::Constant>(V)) {
    ValueID = Metadata.id(ConstantAsMetadata::get(Constant));
  } else {
    TypedValue Local = natural(V);
    Out.LocalMetadata.push_back({bitc::METADATA_VALUE, {Local.Type, Local.ID}});
  }
  const ValueTable::FunctionEntry &Callee = Tables.Values.standIn(
      DVR.isDbgDeclare() ? "llvm.dbg.declare" : "llvm.dbg.value");
  Location = DVR.getDebugLoc().get();
  emit(call({Callee.ID, 0}, Callee.Legacy.Type,
            {{ValueID, 0},
             {Metadata.id(DVR.getVariable()), 0},
             {Metadata.id(Expr), 0}}),
       /*HasResult=*/false);
}

void FunctionEncoder::attach(const Instruction &I) {
  Record R{bitc::METADATA_ATTACHMENT, {NumInstructions - 1}};
  for (auto [Kind, Node] : Tables.Filter(I)) {
    Tables.MetadataKinds.insert(Kind);
    R.Operands.append({Kind, Tables.Metadata.id(Node)});
  }
  if (R.Operands.size() > 1)
    Out.Attachments.push_back(std::move(R));
}

FunctionRecords FunctionEncoder::encode() {
  Out = {};
  Location = nullptr;
  NumLocals = NumInstructions = 0;
  if (const DISubprogram *SP = F.getSubprogram())
    Out.Attachments.push_back({bitc::METADATA_ATTACHMENT,
                               {LLVMContext::MD_dbg, Tables.Metadata.id(SP)}});

  for (auto [Index, BB] : enumerate(F))
    Blocks[&BB] = Index;
  for (const Argument &A : F.args()) {
    Locals[&A] = {NumLocals, NumLocals};
    ++NumLocals;
  }
  for (const Argument &A : F.args())
    addOpaqueForm(&A);

  for (const Instruction &I : instructions(F)) {
    for (const DbgVariableRecord &DVR : filterDbgVars(I.getDbgRecordRange()))
      emitDebugRecord(DVR);
    Location = I.getDebugLoc().get();
    bool HasResult = !I.getType()->isVoidTy();
    emit(describe(I), HasResult);
    attach(I);
    if (HasResult) {
      Locals[&I] = {NumLocals - 1, NumLocals - 1};
      addOpaqueForm(&I);
    }
  }
  return std::move(Out);
}
