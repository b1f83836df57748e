//===- Emitter.cpp - What the kinds of statement share --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Emitter.h"

#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace fuzz;

/// Past this many, no statement has others inside it.
static constexpr unsigned MaxStatements = 14;

Value *Emitter::threadInBlock() {
  return CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_tid_x, {});
}

Value *Emitter::threadInGrid() {
  Value *First =
      CreateMul(CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_ctaid_x, {}),
                getInt32(Grid.Threads));
  return CreateAdd(First, threadInBlock());
}

Value *Emitter::wordOf(Value *Thread, unsigned Index) {
  return CreateInBoundsGEP(ArrayType::get(getInt32Ty(), WordsPerThread),
                           parameter(0), {Thread, getInt32(Index)});
}

Value *Emitter::index(unsigned Limit) {
  Value *Word = getInt32(below(InWords));
  if (IsTeam && !oneIn(4))
    Word = CreateURem(CreateAdd(threadInGrid(), Word), getInt32(InWords));
  Value *Slot = CreateInBoundsGEP(getInt32Ty(), parameter(1), Word);
  return CreateURem(CreateLoad(getInt32Ty(), Slot), getInt32(Limit));
}

Emitter::Known Emitter::find(Type *T) {
  for (const Known &Earlier : reverse(Values))
    if (Earlier.V->getType() == T && oneIn(2))
      return Earlier;
  if (oneIn(8))
    return {constant(T), true};
  unsigned Length = DL.getTypeAllocSize(T) > 16 ? 4 : 8;
  GlobalVariable *Table = table(constant(ArrayType::get(T, Length)));
  Value *Slot = CreateInBoundsGEP(Table->getValueType(), Table,
                                  {getInt32(0), index(Length)});
  return {CreateLoad(T, Slot), true};
}

Value *Emitter::number(Type *T) { return find(T).V; }

Value *Emitter::operand(Type *T) {
  auto [V, HasExactBits] = find(T);
  return HasExactBits ? V : settle(V);
}

Value *Emitter::settle(Value *V) {
  if (!V->getType()->isFPOrFPVectorTy())
    return V;
  return CreateSelect(CreateFCmpUNO(V, V), ConstantFP::getQNaN(V->getType()),
                      V);
}

void Emitter::hash(Value *V) {
  unsigned Width = V->getType()->getPrimitiveSizeInBits();
  Value *Bits = CreateBitCast(V, getIntNTy(Width));
  Value *Place = wordOf(threadInGrid(), Hashes++ % HashedWords);
  Value *Hash = CreateLoad(getInt32Ty(), Place);
  for (unsigned Low = 0; Low < Width; Low += 32) {
    Value *Word =
        CreateZExtOrTrunc(Low ? CreateLShr(Bits, Low) : Bits, getInt32Ty());
    Hash = CreateAdd(CreateMul(Hash, getInt32(31)), Word);
  }
  CreateStore(Hash, Place);
}

void Emitter::observe(Value *V) {
  Type *T = V->getType();
  if (T->isAggregateType()) {
    for (unsigned I = 0; ExtractValueInst::getIndexedType(T, I); ++I)
      observe(CreateExtractValue(V, I));
    return;
  }
  // The bits that pad a value to whole bytes are unspecified.
  if (unsigned Width = T->getScalarSizeInBits(); Width % 8) {
    T = T->getWithNewBitWidth(oneIn(4)
                                  ? alignTo(Width, 8)
                                  : std::max<uint64_t>(8, PowerOf2Ceil(Width)));
    V = CreateIntCast(V, T, /*isSigned=*/oneIn(2));
  }
  if (IsTeam)
    return hash(V);
  Align Alignment =
      oneIn(8) ? Align(4) : std::min(DL.getABITypeAlign(T), Align(16));
  uint64_t Offset = alignTo(OutBytes, Alignment);
  if (Offset + DL.getTypeStoreSize(T) > 4 * OutWords)
    return;
  OutBytes = alignTo(Offset + DL.getTypeStoreSize(T), 4);
  CreateAlignedStore(
      V, CreateConstInBoundsGEP1_32(getInt8Ty(), parameter(0), Offset),
      Alignment);
}

// A value that goes unobserved may end up with one use, which is what many
// optimizations wait for.
void Emitter::define(Value *V) {
  Values.push_back({V, true});
  if (!oneIn(10))
    observe(V);
}

void Emitter::defineNumber(Value *V) {
  Values.push_back({V, false});
  if (!oneIn(10))
    observe(settle(V));
}

std::string Emitter::symbol() {
  StringRef Start =
      oneIn(4) ? pick({"a.b.", "0", "$", "x<y> ", "\xC3\xA9"}) : "g";
  return (Start + Twine(Seed) + "_" + Twine(Symbols++)).str();
}

GlobalVariable *Emitter::table(Constant *Contents) {
  unsigned InSpace = oneIn(10) ? ReadOnly : pick({Generic, Global});
  auto Linkage =
      pick({GlobalValue::PrivateLinkage, GlobalValue::InternalLinkage,
            GlobalValue::InternalLinkage, GlobalValue::ExternalLinkage,
            GlobalValue::LinkOnceODRLinkage});
  bool IsConstant = !oneIn(3);
  return new GlobalVariable(M, Contents->getType(), IsConstant, Linkage,
                            Contents, symbol(), nullptr,
                            GlobalValue::NotThreadLocal, InSpace);
}

AllocaInst *Emitter::local(Type *T, unsigned InSpace) {
  InsertPointGuard Guard(*this);
  SetInsertPointPastAllocas(GetInsertBlock()->getParent());
  return CreateAlloca(T, InSpace);
}

Value *Emitter::object(Type *T, Align Alignment,
                       std::initializer_list<unsigned> Spaces) {
  unsigned InSpace = IsTeam ? Local : pick(Spaces);
  Value *Pointer;
  if (InSpace == Local) {
    AllocaInst *Alloca = local(T, oneIn(6) ? Local : Generic);
    Alloca->setAlignment(Alignment);
    Pointer = Alloca;
  } else {
    auto *GV = new GlobalVariable(
        M, T, /*isConstant=*/false, GlobalValue::InternalLinkage,
        InSpace == Shared ? PoisonValue::get(T) : Constant::getNullValue(T),
        symbol(), nullptr, GlobalValue::NotThreadLocal, InSpace);
    GV->setAlignment(Alignment);
    Pointer = GV;
  }
  return oneIn(3) ? CreateAddrSpaceCast(Pointer, getPtrTy()) : Pointer;
}

void Emitter::statement() {
  ++Statements;
  pick({emitInteger, emitInteger, emitInteger, emitInteger, emitFloat,
        emitFloat, emitFloat, emitFloat, emitVector, emitVector, emitAggregate,
        emitMemory, emitMemory, emitAtomic, emitControlFlow, emitCall})(*this);
}

void Emitter::statements() {
  for (unsigned Left = below(3); Left && Statements < MaxStatements; --Left)
    statement();
}

void Emitter::scope(function_ref<void()> Body) {
  size_t Outer = Values.size();
  Body();
  Values.resize(Outer);
}

BasicBlock *Emitter::block() {
  return BasicBlock::Create(Context, "", GetInsertBlock()->getParent());
}

Function *Emitter::function(Type *Result, ArrayRef<Type *> Parameters,
                            function_ref<void(Function &)> Body,
                            bool IsVarArg) {
  SmallVector<Type *> All(2, getPtrTy());
  append_range(All, Parameters);
  Function *F = Function::Create(FunctionType::get(Result, All, IsVarArg),
                                 GlobalValue::InternalLinkage, symbol(), M);
  F->getArg(0)->setName("out");
  F->getArg(1)->setName("in");
  InsertPointGuard Guard(*this);
  SaveAndRestore Outer(Values, {});
  SetInsertPoint(BasicBlock::Create(Context, "", F));
  Body(*F);
  return F;
}

CallInst *Emitter::call(FunctionCallee Callee, ArrayRef<Value *> Arguments) {
  SmallVector<Value *> All = {parameter(0), parameter(1)};
  append_range(All, Arguments);
  CallInst *Call = CreateCall(Callee, All);
  if (auto *F = dyn_cast<Function>(Callee.getCallee())) {
    Call->setAttributes(F->getAttributes().removeFnAttributes(Context));
    Call->setCallingConv(F->getCallingConv());
  }
  return Call;
}

Buffer::Buffer(Emitter &E, unsigned MinSize,
               std::initializer_list<unsigned> Spaces)
    : E(E), Size(alignTo(MinSize, 16)) {
  Start = E.object(ArrayType::get(E.getInt8Ty(), Size), Align(16), Spaces);
  GlobalVariable *Contents =
      E.table(E.constant(ArrayType::get(E.getInt32Ty(), Size / 4)));
  Contents->setAlignment(Align(16));
  E.CreateMemCpy(Start, Align(16), Contents, Align(16), Size);
}

Value *Buffer::place(unsigned Bytes, Align Alignment) const {
  unsigned Places = (Size - Bytes) / Alignment.value() + 1;
  Value *Index = E.oneIn(3) ? E.getInt32(E.below(Places)) : E.index(Places);
  return E.CreateInBoundsGEP(ArrayType::get(E.getInt8Ty(), Alignment.value()),
                             Start, Index);
}

void Buffer::observe() const {
  Type *Chunk = FixedVectorType::get(E.getInt32Ty(), 4);
  for (unsigned Index : seq(Size / 16))
    E.observe(E.CreateLoad(Chunk, E.CreateConstGEP1_32(Chunk, Start, Index)));
}
