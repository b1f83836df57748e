//===- Interpreter.cpp - Instructions, calls and branches -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interpreter/Execution.h"

#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace fuzz;

Interpreter::Interpreter(const Module &M, uint64_t Choices)
    : DL(M.getDataLayout()), Ref(Choices), Mem(DL, Ref) {
  for (const Function &F : M)
    Functions[Addresses[&F] = Mem.allocate(0, Align(), Generic)] = &F;
}

Lanes Interpreter::executeIntrinsic(const CallInst &Call) {
  SmallVector<Lanes> Operands;
  for (const Value *Operand : Call.args())
    Operands.push_back(evaluate(Operand));
  Type *Pointer = PointerType::getUnqual(Call.getContext());
  auto Argument = [&](unsigned I) { return at(Call.getArgOperand(I), {}); };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::nvvm_read_ptx_sreg_tid_x:
    return {{APInt(32, Running->Index)}};
  case Intrinsic::nvvm_read_ptx_sreg_ntid_x:
    return {{APInt(32, Grid.Threads)}};
  case Intrinsic::nvvm_read_ptx_sreg_ctaid_x:
    return {{APInt(32, Block)}};
  case Intrinsic::vastart:
    Mem.store(Pointer, pointer(top().VarArgs), Argument(0));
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

/// A link may leave one struct under two names.
static bool areAlike(Type *A, Type *B) {
  auto IsPacked = [](Type *T) {
    return T->isStructTy() && cast<StructType>(T)->isPacked();
  };
  auto Length = [](Type *T) {
    return T->isArrayTy() ? T->getArrayNumElements()
                          : T->isFunctionTy() && T->isFunctionVarArg();
  };
  return A == B || ((A->isAggregateType() || A->isFunctionTy()) &&
                    A->getTypeID() == B->getTypeID() &&
                    IsPacked(A) == IsPacked(B) && Length(A) == Length(B) &&
                    equal(A->subtypes(), B->subtypes(), areAlike));
}

void Interpreter::call(const CallInst &Call) {
  SmallVector<Lanes> Arguments;
  for (const Value *Argument : Call.args())
    Arguments.push_back(evaluate(Argument));
  if (Call.isInlineAsm())
    return Ref.unsupported("inline PTX");
  Lane Target = evaluate(Call.getCalledOperand())[0];
  const Function *F =
      Functions.lookup(Ref.defined(Target, "a callee").getLimitedValue(~0U));
  if (!F || !areAlike(F->getFunctionType(), Call.getFunctionType()))
    Ref.undefined("a call to what is not a function of this type");
  else if (F->isDeclaration())
    Ref.unsupported("an external function");
  if (Ref.stopped())
    return;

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
  enter(*F, std::move(New), Arguments);
}

Lanes Interpreter::execute(const Instruction &I) {
  Type *T = I.getType();
  if (const auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    Lane Count = evaluate(Alloca->getArraySize())[0];
    uint64_t Size = DL.getTypeAllocSize(Alloca->getAllocatedType()) *
                    Ref.defined(Count, "a size").getLimitedValue(~0U);
    return {pointer(allocateLocal(top(), Size, Alloca->getAlign()),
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
    return executeIntrinsic(*Call);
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

void Interpreter::enter(const Function &F, Frame New,
                        ArrayRef<Lanes> Arguments) {
  New.At = F.getEntryBlock().begin();
  for (auto [Parameter, V] : zip_first(F.args(), Arguments))
    New.Values[&Parameter] = V;
  Running->Stack.push_back(std::move(New));
}

void Interpreter::leave(const ReturnInst &Return) {
  const Value *Result = Return.getReturnValue();
  Lanes V = Result ? evaluate(Result) : Lanes();
  for (uint64_t Base : top().Allocations)
    Mem.release(Base);
  Running->Stack.pop_back();
  if (!Running->Stack.empty())
    finish(std::move(V));
}

void Interpreter::branch(const Instruction &Terminator) {
  const BasicBlock *Next = successor(Terminator);
  if (!Next)
    return;
  SmallVector<Lanes> Incoming;
  for (const PHINode &Phi : Next->phis())
    Incoming.push_back(
        evaluate(Phi.getIncomingValueForBlock(Terminator.getParent())));
  top().At = Next->begin();
  for (Lanes &V : Incoming)
    finish(std::move(V));
}

void Interpreter::finish(Lanes V) { top().Values[&*top().At++] = std::move(V); }

void Interpreter::step() {
  const Instruction &I = *top().At;
  Ref.Current = &I;
  const auto *Call = dyn_cast<CallInst>(&I);
  if (++Steps > MaxSteps || Running->Stack.size() > MaxDepth)
    Ref.undefined("an endless loop or recursion");
  else if (const auto *Return = dyn_cast<ReturnInst>(&I))
    leave(*Return);
  else if (I.isTerminator())
    branch(I);
  else if (Call && isRendezvous(*Call))
    Running->IsWaiting = true;
  else if (Call && !Call->getIntrinsicID())
    call(*Call);
  else
    finish(execute(I));
}

Expected<Words> Interpreter::launch(const Function &Kernel, Launch Size,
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
  if (Kernel.arg_size() != 2U + (Size.Merged > 1) ||
      !all_of(drop_end(Kernel.args(), Size.Merged > 1),
              [](const Argument &A) { return A.getType()->isPointerTy(); }))
    Ref.unsupported("a kernel that doesn't take two pointers");

  if (const Function *Init = Kernel.getParent()->getFunction(InitKernel))
    runBlock(*Init, 1, {});
  Grid = Size;
  SmallVector<Lanes> Arguments = {Lanes{pointer(OutBase)},
                                  Lanes{pointer(InBase)}};
  if (Grid.Merged > 1)
    Arguments.push_back({{APInt(32, Grid.Blocks)}});
  for (Block = 0; Block < Grid.Blocks / Grid.Merged + Grid.Blocks % Grid.Merged;
       ++Block)
    runBlock(Kernel, Grid.Threads, Arguments);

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

Expected<Words> fuzz::interpret(const Function &Kernel, Launch Grid,
                                const Words &In, uint64_t Choices) {
  return Interpreter(*Kernel.getParent(), Choices).launch(Kernel, Grid, In);
}
