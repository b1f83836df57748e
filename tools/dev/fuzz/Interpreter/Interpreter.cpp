//===- Interpreter.cpp - Constants, calls and control flow ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interpreter/Machine.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace fuzz;

namespace {

enum Space : unsigned { Generic = 0, Global = 1, Local = 5 };

class Interpreter {
public:
  Interpreter(const Module &M, uint64_t Choices);
  Expected<Words> launch(const Function &Kernel, unsigned Threads,
                         const Words &In);

private:
  struct Frame {
    DenseMap<const Value *, Lanes> Values;
    std::vector<uint64_t> Allocations;
    /// The buffer of variadic arguments, each at its natural alignment.
    uint64_t VarArgs = 0;
  };

  Lanes evaluate(const Value *V);
  Lanes evaluateConstant(const Constant *C);
  Lanes evaluateOperator(const Operator &Op);
  Lanes evaluateGEP(const GEPOperator &GEP);
  Lanes arbitrary(Type *T, bool Poison);
  Lanes execute(const Instruction &I);
  Lanes executeCall(const CallInst &Call);
  Lanes executeIntrinsic(const CallInst &Call, ArrayRef<Lanes> Operands);
  const BasicBlock *successor(const Instruction &Terminator);
  Lanes run(const Function &F, Frame &New, ArrayRef<Lanes> Arguments);

  uint64_t allocateLocal(Frame &Owner, uint64_t Size, Align Alignment) {
    return Owner.Allocations.emplace_back(Mem.allocate(Size, Alignment, Local));
  }
  Lane pointer(uint64_t Address, unsigned Space = Generic) const {
    return {APInt(DL.getPointerSizeInBits(Space), Address)};
  }
  Address at(uint64_t Address) const { return {pointer(Address), Generic, {}}; }
  Address at(const Value *Pointer, Align Alignment) {
    return {evaluate(Pointer)[0], Pointer->getType()->getPointerAddressSpace(),
            Alignment};
  }

  static constexpr unsigned MaxSteps = 1 << 22, MaxDepth = 100;

  const DataLayout &DL;
  Referee Ref;
  Memory Mem;
  DenseMap<const GlobalValue *, uint64_t> Addresses;
  DenseMap<uint64_t, const Function *> Functions;
  Frame *Top = nullptr;
  unsigned Thread = 0, Steps = 0, Depth = 0;
};

} // namespace

Interpreter::Interpreter(const Module &M, uint64_t Choices)
    : DL(M.getDataLayout()), Ref(Choices), Mem(DL, Ref) {
  for (const Function &F : M)
    Functions[Addresses[&F] = Mem.allocate(0, Align(), Generic)] = &F;
}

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
  return Top->Values.lookup(V);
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

Lanes Interpreter::executeIntrinsic(const CallInst &Call,
                                    ArrayRef<Lanes> Operands) {
  Type *Pointer = PointerType::getUnqual(Call.getContext());
  auto Argument = [&](unsigned I) { return at(Call.getArgOperand(I), {}); };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::nvvm_read_ptx_sreg_tid_x:
    return {{APInt(32, Thread)}};
  case Intrinsic::vastart:
    Mem.store(Pointer, pointer(Top->VarArgs), Argument(0));
    return {};
  case Intrinsic::vacopy:
    Mem.store(Pointer, Mem.load(Pointer, Argument(1)), Argument(0));
    return {};
  case Intrinsic::assume:
    if (Ref.defined(Operands[0][0], "an assumption").isZero())
      Ref.undefined("a false assumption");
    return {};
  case Intrinsic::trap:
    Ref.undefined("a trap");
    return {};
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::lifetime_end:
  case Intrinsic::lifetime_start:
  case Intrinsic::stackrestore:
  case Intrinsic::stacksave:
  case Intrinsic::vaend:
    return arbitrary(Call.getType(), /*Poison=*/false);
  default:
    if (auto Result = runIntrinsic(Call, Operands, Mem, Ref))
      return *Result;
    return computeLanewise(cast<Operator>(Call), Operands, DL, Ref);
  }
}

Lanes Interpreter::executeCall(const CallInst &Call) {
  SmallVector<Lanes> Arguments;
  for (const Value *Argument : Call.args())
    Arguments.push_back(evaluate(Argument));
  if (Call.getIntrinsicID())
    return executeIntrinsic(Call, Arguments);
  if (Call.isInlineAsm()) {
    Ref.unsupported("inline PTX");
    return {};
  }
  Lane Target = evaluate(Call.getCalledOperand())[0];
  const Function *F =
      Functions.lookup(Ref.defined(Target, "a callee").getLimitedValue(~0U));
  if (!F || F->getFunctionType() != Call.getFunctionType())
    Ref.undefined("a call to what is not a function of this type");
  else if (F->isDeclaration())
    Ref.unsupported("an external function");
  if (Ref.stopped())
    return {};

  Frame New;
  SmallVector<std::pair<uint64_t, unsigned>> Variadic;
  uint64_t Size = 0;
  for (auto [Index, Argument] : enumerate(Arguments)) {
    Type *T = Call.getArgOperand(Index)->getType();
    if (Type *ByVal = Call.getParamByValType(Index)) {
      uint64_t Bytes = DL.getTypeAllocSize(ByVal);
      uint64_t Copy = allocateLocal(
          New, Bytes,
          F->getParamAlign(Index).value_or(DL.getABITypeAlign(ByVal)));
      Mem.copy(at(Copy), at(Call.getArgOperand(Index), {}), Bytes);
      Argument = {pointer(Copy, T->getPointerAddressSpace())};
    }
    if (Index >= F->arg_size()) {
      Size = alignTo(Size, DL.getABITypeAlign(T));
      Variadic.emplace_back(Size, Index);
      Size += DL.getTypeAllocSize(T);
    }
  }
  New.VarArgs = allocateLocal(New, Size, Align(256));
  for (auto [Offset, Index] : Variadic)
    Mem.store(Call.getArgOperand(Index)->getType(), Arguments[Index],
              at(New.VarArgs + Offset));
  return run(*F, New, Arguments);
}

Lanes Interpreter::execute(const Instruction &I) {
  Type *T = I.getType();
  if (const auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    Lane Count = evaluate(Alloca->getArraySize())[0];
    uint64_t Size = DL.getTypeAllocSize(Alloca->getAllocatedType()) *
                    Ref.defined(Count, "a size").getLimitedValue(~0U);
    return {pointer(allocateLocal(*Top, Size, Alloca->getAlign()),
                    Alloca->getAddressSpace())};
  }
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return Mem.load(T, at(Load->getPointerOperand(), Load->getAlign()));
  if (const auto *Store = dyn_cast<StoreInst>(&I)) {
    const Value *V = Store->getValueOperand();
    Mem.store(V->getType(), evaluate(V),
              at(Store->getPointerOperand(), Store->getAlign()));
    return {};
  }
  if (const auto *RMW = dyn_cast<AtomicRMWInst>(&I)) {
    Address At = at(RMW->getPointerOperand(), RMW->getAlign());
    Lanes Old = Mem.load(T, At);
    Mem.store(T, computeAtomic(*RMW, Old, evaluate(RMW->getValOperand()), Ref),
              At);
    return Old;
  }
  if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    Address At = at(Swap->getPointerOperand(), Swap->getAlign());
    Lane Old = Mem.load(T->getStructElementType(0), At)[0];
    Lane Expected = evaluate(Swap->getCompareOperand())[0];
    bool Equal = Ref.defined(Old, "a compared value") ==
                 Ref.defined(Expected, "a compared value");
    if (Equal)
      Mem.store(T->getStructElementType(0), evaluate(Swap->getNewValOperand()),
                At);
    return {Old, {APInt(1, Equal)}};
  }
  if (const auto *Next = dyn_cast<VAArgInst>(&I)) {
    Type *Pointer = PointerType::getUnqual(I.getContext());
    Address List = at(Next->getPointerOperand(), {});
    uint64_t Slot = alignTo(Mem.load(Pointer, List)[0].Bits.getZExtValue(),
                            DL.getABITypeAlign(T));
    Mem.store(Pointer, pointer(Slot + DL.getTypeAllocSize(T)), List);
    return Mem.load(T, at(Slot));
  }
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return executeCall(*Call);
  if (isa<FenceInst>(I))
    return {};
  return evaluateOperator(cast<Operator>(I));
}

const BasicBlock *Interpreter::successor(const Instruction &Terminator) {
  if (isa<UnreachableInst>(Terminator)) {
    Ref.undefined("unreachable code");
    return nullptr;
  }
  if (!isa<BranchInst, SwitchInst>(Terminator)) {
    Ref.unsupported("this terminator");
    return nullptr;
  }
  if (isa<BasicBlock>(Terminator.getOperand(0)))
    return Terminator.getSuccessor(0);
  APInt Condition =
      Ref.defined(evaluate(Terminator.getOperand(0))[0], "a condition");
  if (const auto *Switch = dyn_cast<SwitchInst>(&Terminator))
    return Switch
        ->findCaseValue(ConstantInt::get(Switch->getContext(), Condition))
        ->getCaseSuccessor();
  return Terminator.getSuccessor(Condition.isZero());
}

Lanes Interpreter::run(const Function &F, Frame &New,
                       ArrayRef<Lanes> Arguments) {
  SaveAndRestore Caller(Top, &New);
  SaveAndRestore Nesting(Depth, Depth + 1);
  for (auto [Parameter, V] : zip_first(F.args(), Arguments))
    New.Values[&Parameter] = V;

  const BasicBlock *Block = &F.getEntryBlock();
  while (true) {
    for (const Instruction &I :
         make_range(Block->getFirstNonPHIIt(), Block->end())) {
      Ref.Current = &I;
      if (++Steps > MaxSteps || Depth > MaxDepth)
        Ref.undefined("an endless loop or recursion");
      if (Ref.stopped())
        return {};
      if (!I.isTerminator()) {
        Lanes V = execute(I);
        New.Values[&I] = std::move(V);
      }
    }

    if (const auto *Return = dyn_cast<ReturnInst>(Block->getTerminator())) {
      for (uint64_t Base : New.Allocations)
        Mem.release(Base);
      const Value *Result = Return->getReturnValue();
      return Result ? evaluate(Result) : Lanes();
    }
    const BasicBlock *Next = successor(*Block->getTerminator());
    if (!Next)
      return {};
    SmallVector<Lanes> Incoming;
    for (const PHINode &Phi : Next->phis())
      Incoming.push_back(evaluate(Phi.getIncomingValueForBlock(Block)));
    for (auto [Phi, V] : zip_equal(Next->phis(), Incoming))
      New.Values[&Phi] = std::move(V);
    Block = Next;
  }
}

Expected<Words> Interpreter::launch(const Function &Kernel, unsigned Threads,
                                    const Words &In) {
  LLVMContext &C = Kernel.getContext();
  auto Upload = [&](const Words &Contents) {
    uint64_t Base = Mem.allocate(4 * Contents.size(), Align(256), Global);
    Lanes V;
    for (uint32_t Word : Contents)
      V.push_back({APInt(32, Word)});
    Mem.store(ArrayType::get(Type::getInt32Ty(C), V.size()), V, at(Base));
    return Base;
  };
  Words Out(OutWords);
  uint64_t OutBase = Upload(Out), InBase = Upload(In);
  if (Kernel.arg_size() != 2 || !all_of(Kernel.args(), [](const Argument &A) {
        return A.getType()->isPointerTy();
      }))
    Ref.unsupported("a kernel that doesn't take two pointers");

  if (const Function *Init = Kernel.getParent()->getFunction(InitKernel)) {
    Frame New;
    run(*Init, New, {});
  }
  for (Thread = 0; Thread < Threads; ++Thread) {
    Frame New;
    run(Kernel, New, {Lanes{pointer(OutBase)}, Lanes{pointer(InBase)}});
  }

  Ref.Current = nullptr;
  Lanes V =
      Mem.load(ArrayType::get(Type::getInt32Ty(C), OutWords), at(OutBase));
  for (auto [Index, L] : enumerate(V)) {
    if (L.Poison)
      Ref.undefined("word " + Twine(Index) + " is poison");
    Out[Index] = L.Bits.getZExtValue();
  }
  if (Error E = Ref.takeFault())
    return E;
  return Out;
}

Expected<Words> fuzz::interpret(const Function &Kernel, unsigned Threads,
                                const Words &In, uint64_t Choices) {
  return Interpreter(*Kernel.getParent(), Choices).launch(Kernel, Threads, In);
}
