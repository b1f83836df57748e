//===- Emit.cpp - From a formula to one fused kernel ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each thread reduces a strided share of the elements in a register, and no
// intermediate array exists. Shuffles reduce each warp, shared memory brings
// the warps together, and one atomic operation a block updates the result.
//
//===----------------------------------------------------------------------===//

#include "Formula.h"

#include "nvvmify/Builder.h"

using namespace llvm;
using namespace nvvmify;
using namespace dsl;

static Value *emitElement(KernelBuilder &B, const Formula &F,
                          ArrayRef<Value *> Arrays, Value *Index) {
  Type *Float = B.getFloatTy();
  SmallVector<Value *> Stack;
  auto Binary = [&](Instruction::BinaryOps Opcode) {
    Value *Right = Stack.pop_back_val();
    Stack.back() = B.CreateBinOp(Opcode, Stack.back(), Right);
  };
  for (const Step &S : F.Steps) {
    B.setSourceLocation("formula", 1, S.Column);
    switch (S.Does) {
    case Operation::Number:
      Stack.push_back(ConstantFP::get(Float, S.Number));
      break;
    case Operation::Array:
      Stack.push_back(B.CreateLoad(
          Float, B.CreateInBoundsGEP(Float, Arrays[S.Array], Index)));
      break;
    case Operation::Call:
      Stack.back() = B.createMathCall(S.Callee->Name, Stack.back());
      break;
    case Operation::Add:
      Binary(Instruction::FAdd);
      break;
    case Operation::Subtract:
      Binary(Instruction::FSub);
      break;
    case Operation::Multiply:
      Binary(Instruction::FMul);
      break;
    case Operation::Divide:
      Binary(Instruction::FDiv);
      break;
    case Operation::Negate:
      Stack.back() = B.CreateFNeg(Stack.back());
      break;
    }
  }
  return Stack.back();
}

static Value *combine(KernelBuilder &B, Reduction R, Value *X, Value *Y) {
  if (R == Reduction::Sum)
    return B.CreateFAdd(X, Y);
  return R == Reduction::Min ? B.CreateMinNum(X, Y) : B.CreateMaxNum(X, Y);
}

static AtomicRMWInst::BinOp atomicOperation(Reduction R) {
  if (R == Reduction::Sum)
    return AtomicRMWInst::FAdd;
  return R == Reduction::Min ? AtomicRMWInst::FMin : AtomicRMWInst::FMax;
}

/// Combines \p V over each group of \p Lanes neighbouring threads.
static Value *reduceLanes(KernelBuilder &B, Reduction R, Value *V,
                          unsigned Lanes) {
  for (unsigned Bit = 1; Bit < Lanes; Bit *= 2)
    V = combine(B, R, V, B.createShuffle(Shuffle::Xor, V, B.getInt32(Bit)));
  return V;
}

/// Combines \p V over the block. Every thread gets the result.
static Value *reduceBlock(KernelBuilder &B, Reduction R, Value *V) {
  constexpr unsigned Warps = BlockSize / 32;
  Type *Float = V->getType();
  Value *Shared = B.createSharedArray(Float, Warps);
  Value *Thread = B.threadIndex();

  V = reduceLanes(B, R, V, 32);
  B.createIf(B.CreateIsNull(B.laneIndex()), [&] {
    Value *Warp = B.CreateUDiv(Thread, B.getInt32(32));
    B.CreateStore(V, B.CreateInBoundsGEP(Float, Shared, Warp));
  });
  B.createBarrier();

  Value *Slot = B.CreateURem(Thread, B.getInt32(Warps));
  V = B.CreateLoad(Float, B.CreateInBoundsGEP(Float, Shared, Slot));
  return reduceLanes(B, R, V, Warps);
}

Error dsl::emitKernel(const Formula &F, Module &M) {
  KernelBuilder B(M);
  SmallVector<Type *> Parameters = {B.getInt64Ty()};
  Parameters.append(1 + F.Arrays.size(), B.getPtrTy());
  Function *Kernel = B.createKernel("formula", Parameters);
  B.setBlockShape(BlockSize);

  Value *Count = Kernel->getArg(0), *Result = Kernel->getArg(1);
  SmallVector<Value *> Arrays;
  for (Argument &Array : drop_begin(Kernel->args(), 2)) {
    Array.addAttr(Attribute::NoAlias);
    Array.addAttr(Attribute::ReadOnly);
    Arrays.push_back(&Array);
  }

  Value *First = B.globalIndex(), *Stride = B.globalSize();
  Value *Identity = ConstantFP::get(B.getFloatTy(), F.identity());
  auto Accumulate = [&](Value *Index, MutableArrayRef<Value *> Carried) {
    Value *Element = emitElement(B, F, Arrays, Index);
    B.setSourceLocation("formula", 1, 1);
    Carried[0] = combine(B, F.Reduce, Carried[0], Element);
  };
  Value *Partial = B.createLoop(First, Count, Stride, Identity, Accumulate)[0];

  Value *Total = reduceBlock(B, F.Reduce, Partial);
  B.createIf(B.CreateIsNull(B.threadIndex()),
             [&] { B.createAtomic(atomicOperation(F.Reduce), Result, Total); });
  B.CreateRetVoid();
  return B.finish();
}
