//===- Atomics.cpp - Atomic statements ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These check values, and that an emulated narrow operation spares the rest of
// its word. Threads.cpp has those on which threads contend.
//
//===----------------------------------------------------------------------===//

#include "Generator/Emitter.h"

using namespace llvm;
using namespace fuzz;

using Order = AtomicOrdering;

static SyncScope::ID anyScope(Emitter &E) {
  return E.getContext().getOrInsertSyncScopeID(
      E.pick({"", "", "singlethread", "block", "device"}));
}

static Order anyOrder(Emitter &E) {
  return E.pick({Order::Monotonic, Order::Monotonic, Order::Acquire,
                 Order::Release, Order::AcquireRelease,
                 Order::SequentiallyConsistent});
}

static void store(Emitter &E, Value *V, Value *Place, Align Alignment) {
  Order Ordering = E.pick({Order::Unordered, Order::Monotonic, Order::Release,
                           Order::SequentiallyConsistent});
  StoreInst *Store = E.CreateAlignedStore(V, Place, Alignment);
  Store->setAtomic(Ordering, anyScope(E));
}

static Value *load(Emitter &E, Type *T, Value *Place, Align Alignment) {
  Order Ordering = E.pick({Order::Unordered, Order::Monotonic, Order::Acquire,
                           Order::SequentiallyConsistent});
  LoadInst *Load = E.CreateAlignedLoad(T, Place, Alignment);
  Load->setAtomic(Ordering, anyScope(E));
  return Load;
}

static Value *modify(Emitter &E, AtomicRMWInst::BinOp Operation, Value *Place,
                     Value *V, Align Alignment) {
  Order Ordering = anyOrder(E);
  return E.CreateAtomicRMW(Operation, Place, V, Alignment, Ordering,
                           anyScope(E));
}

/// A number that is not a NaN, nor so small that a sum could be denormal, which
/// PTX's atomic addition of floats flushes to zero.
static Value *ordinaryNumber(Emitter &E, Type *T) {
  Value *V = E.number(T);
  Value *Size = E.CreateUnaryIntrinsic(Intrinsic::fabs, V);
  return E.CreateSelect(E.CreateFCmpOGT(Size, ConstantFP::get(T, 0x1p-20)), V,
                        ConstantFP::get(T, 1.5));
}

static void emitOnFloats(Emitter &E, Type *T, Value *Place, Align Alignment) {
  auto Operation =
      E.pick({AtomicRMWInst::FAdd, AtomicRMWInst::FAdd, AtomicRMWInst::FSub,
              AtomicRMWInst::FMax, AtomicRMWInst::FMin, AtomicRMWInst::FMaximum,
              AtomicRMWInst::FMinimum});
  bool TakesAll = Operation == AtomicRMWInst::FMaximum ||
                  Operation == AtomicRMWInst::FMinimum;
  auto Operand = [&] { return TakesAll ? E.operand(T) : ordinaryNumber(E, T); };
  E.CreateAlignedStore(Operand(), Place, Alignment);
  E.define(modify(E, Operation, Place, Operand(), Alignment));
  E.CreateAlignedStore(E.settle(E.CreateAlignedLoad(T, Place, Alignment)),
                       Place, Alignment);
}

static void emitOnIntegers(Emitter &E, Type *T, Value *Place, Align Alignment) {
  if (E.oneIn(2))
    store(E, E.operand(T), Place, Alignment);
  Value *V = E.operand(T);
  if (!E.oneIn(5)) {
    auto Operation =
        E.pick({AtomicRMWInst::Xchg, AtomicRMWInst::Add, AtomicRMWInst::Sub,
                AtomicRMWInst::And, AtomicRMWInst::Nand, AtomicRMWInst::Or,
                AtomicRMWInst::Xor, AtomicRMWInst::Max, AtomicRMWInst::Min,
                AtomicRMWInst::UMax, AtomicRMWInst::UMin,
                AtomicRMWInst::UIncWrap, AtomicRMWInst::UDecWrap,
                AtomicRMWInst::USubCond, AtomicRMWInst::USubSat});
    return E.define(modify(E, Operation, Place, V, Alignment));
  }
  Value *Old = load(E, T, Place, Alignment), *Other = E.operand(T);
  Value *Guess = E.CreateSelect(E.operand(E.getInt1Ty()), Old, Other);
  Order Success = anyOrder(E);
  Order Failure =
      E.pick({Order::Monotonic, Order::Acquire, Order::SequentiallyConsistent});
  E.define(E.CreateAtomicCmpXchg(Place, Guess, V, Alignment, Success, Failure,
                                 anyScope(E)));
}

void fuzz::emitAtomic(Emitter &E) {
  Type *T = E.oneIn(3) ? E.floatType() : E.getIntNTy(E.pick({8, 16, 32, 64}));
  bool OnlyMoves = E.oneIn(6);
  if (T->is16bitFPTy() && !OnlyMoves && E.oneIn(3))
    T = FixedVectorType::get(T, 2);
  Align Alignment(E.DL.getTypeStoreSize(T));
  Buffer Bytes(E, 16, {Generic, Global, Shared});
  Value *Place = Bytes.place(Alignment.value(), Alignment);

  if (OnlyMoves) {
    store(E, E.operand(T), Place, Alignment);
    Order Ordering =
        E.pick({Order::Acquire, Order::Release, Order::AcquireRelease,
                Order::SequentiallyConsistent});
    E.CreateFence(Ordering, anyScope(E));
    E.define(modify(E, AtomicRMWInst::Xchg, Place, E.operand(T), Alignment));
    E.define(load(E, T, Place, Alignment));
  } else if (T->isIntegerTy()) {
    emitOnIntegers(E, T, Place, Alignment);
  } else {
    emitOnFloats(E, T, Place, Alignment);
  }
  Bytes.observe();
}
