//===- Threads.cpp - Indices, shared memory, warps and atomics ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "nvvmify/Builder.h"

#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

template <typename Enum>
static Intrinsic::ID pick(Enum Which, ArrayRef<Intrinsic::ID> Choices) {
  return Choices[static_cast<size_t>(Which)];
}

Value *KernelBuilder::readRegister(Intrinsic::ID ID) {
  if (!requireFunction("a thread's index or count"))
    return PoisonValue::get(getInt32Ty());
  return CreateIntrinsic(ID, {});
}

Value *KernelBuilder::threadIndex(Axis A) {
  return readRegister(pick(A, {Intrinsic::nvvm_read_ptx_sreg_tid_x,
                               Intrinsic::nvvm_read_ptx_sreg_tid_y,
                               Intrinsic::nvvm_read_ptx_sreg_tid_z}));
}

Value *KernelBuilder::blockIndex(Axis A) {
  return readRegister(pick(A, {Intrinsic::nvvm_read_ptx_sreg_ctaid_x,
                               Intrinsic::nvvm_read_ptx_sreg_ctaid_y,
                               Intrinsic::nvvm_read_ptx_sreg_ctaid_z}));
}

Value *KernelBuilder::blockSize(Axis A) {
  return readRegister(pick(A, {Intrinsic::nvvm_read_ptx_sreg_ntid_x,
                               Intrinsic::nvvm_read_ptx_sreg_ntid_y,
                               Intrinsic::nvvm_read_ptx_sreg_ntid_z}));
}

Value *KernelBuilder::gridSize(Axis A) {
  return readRegister(pick(A, {Intrinsic::nvvm_read_ptx_sreg_nctaid_x,
                               Intrinsic::nvvm_read_ptx_sreg_nctaid_y,
                               Intrinsic::nvvm_read_ptx_sreg_nctaid_z}));
}

Value *KernelBuilder::laneIndex() {
  return readRegister(Intrinsic::nvvm_read_ptx_sreg_laneid);
}

// Each operand below has a statement of its own, so that the order of the
// instructions does not depend on the C++ compiler.

Value *KernelBuilder::globalIndex(Axis A) {
  Value *Block = CreateZExt(blockIndex(A), getInt64Ty());
  Value *Size = CreateZExt(blockSize(A), getInt64Ty());
  Value *Thread = CreateZExt(threadIndex(A), getInt64Ty());
  return CreateNSWAdd(CreateNSWMul(Block, Size), Thread);
}

Value *KernelBuilder::globalSize(Axis A) {
  Value *Blocks = CreateZExt(gridSize(A), getInt64Ty());
  Value *Size = CreateZExt(blockSize(A), getInt64Ty());
  return CreateNSWMul(Blocks, Size);
}

GlobalVariable *KernelBuilder::createSharedArray(Type *Element, uint64_t Count,
                                                 const Twine &Name) {
  if (!require(Element->isSized(), "createSharedArray needs a sized type"))
    Element = getInt8Ty();
  auto *Array = ArrayType::get(Element, Count);
  auto *Shared = new GlobalVariable(
      M, Array, /*isConstant=*/false, GlobalValue::InternalLinkage,
      UndefValue::get(Array), Name, /*InsertBefore=*/nullptr,
      GlobalValue::NotThreadLocal, SharedSpace);
  Shared->setAlignment(M.getDataLayout().getABITypeAlign(Element));
  return Shared;
}

GlobalVariable *KernelBuilder::dynamicSharedMemory() {
  StringRef Name = "nvvmify_dynamic_shared";
  if (GlobalVariable *Known = M.getNamedGlobal(Name))
    return Known;
  GlobalVariable *Shared = createSharedArray(getInt8Ty(), 0, Name);
  Shared->setInitializer(nullptr);
  Shared->setLinkage(GlobalValue::ExternalLinkage);
  Shared->setAlignment(Align(16));
  return Shared;
}

Value *KernelBuilder::warpMask(Value *Mask) {
  if (Mask &&
      require(Mask->getType()->isIntegerTy(32), "a warp's mask must be an i32"))
    return Mask;
  return Constant::getAllOnesValue(getInt32Ty());
}

void KernelBuilder::createBarrier() {
  if (requireFunction("createBarrier"))
    CreateIntrinsic(Intrinsic::nvvm_barrier_cta_sync_aligned_all,
                    {getInt32(0)});
}

void KernelBuilder::createWarpBarrier(Value *Mask) {
  if (requireFunction("createWarpBarrier"))
    CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {warpMask(Mask)});
}

Value *KernelBuilder::createShuffle(Shuffle Kind, Value *V, Value *Lane,
                                    Value *Mask) {
  Type *Ty = V->getType();
  if (!requireFunction("createShuffle") ||
      !require(Lane->getType()->isIntegerTy(),
               "createShuffle needs an integer lane") ||
      !require(Ty->isSized() && !Ty->isScalableTy(),
               "createShuffle needs a value of a fixed size"))
    return PoisonValue::get(Ty);

  if (Ty->isAggregateType()) {
    uint64_t Count = Ty->isStructTy() ? Ty->getStructNumElements()
                                      : Ty->getArrayNumElements();
    Value *Result = PoisonValue::get(Ty);
    for (unsigned I = 0; I < Count; ++I)
      Result = CreateInsertValue(
          Result, createShuffle(Kind, CreateExtractValue(V, I), Lane, Mask), I);
    return Result;
  }
  if (Ty->isPtrOrPtrVectorTy()) {
    Value *Address = CreatePtrToInt(V, M.getDataLayout().getIntPtrType(Ty));
    return CreateIntToPtr(createShuffle(Kind, Address, Lane, Mask), Ty);
  }

  // The hardware moves one 32-bit word at a time.
  Intrinsic::ID ID = pick(Kind, {Intrinsic::nvvm_shfl_sync_idx_i32,
                                 Intrinsic::nvvm_shfl_sync_up_i32,
                                 Intrinsic::nvvm_shfl_sync_down_i32,
                                 Intrinsic::nvvm_shfl_sync_bfly_i32});
  Value *FarthestLane = getInt32(Kind == Shuffle::Up ? 0 : 31);
  Lane = CreateZExtOrTrunc(Lane, getInt32Ty());
  Mask = warpMask(Mask);
  IntegerType *BitsType = getIntNTy(Ty->getPrimitiveSizeInBits());
  Value *Bits = CreateBitCast(V, BitsType), *Result = nullptr;
  for (unsigned Shift = 0; Shift < BitsType->getBitWidth(); Shift += 32) {
    Value *Word =
        CreateZExtOrTrunc(Shift ? CreateLShr(Bits, Shift) : Bits, getInt32Ty());
    Word = CreateIntrinsic(ID, {Mask, Word, Lane, FarthestLane});
    Word = CreateZExtOrTrunc(Word, BitsType);
    Result = Shift ? CreateOr(Result, CreateShl(Word, Shift)) : Word;
  }
  return CreateBitCast(Result, Ty);
}

Value *KernelBuilder::createWarpReduction(
    Value *V, function_ref<Value *(Value *, Value *)> Combine, unsigned Width) {
  Type *Ty = V->getType();
  if (!requireFunction("createWarpReduction") ||
      !require(isPowerOf2_32(Width) && Width <= 32,
               "createWarpReduction needs a width of 1, 2, 4, 8, 16 or 32"))
    return PoisonValue::get(Ty);
  for (unsigned Distance = Width / 2; Distance; Distance /= 2) {
    V = Combine(V, createShuffle(Shuffle::Xor, V, getInt32(Distance)));
    if (!require(V && V->getType() == Ty,
                 "createWarpReduction's function must keep the value's type"))
      return PoisonValue::get(Ty);
  }
  return V;
}

Value *KernelBuilder::createBallot(Value *Condition, Value *Mask) {
  if (!requireFunction("createBallot") ||
      !require(Condition->getType()->isIntegerTy(1),
               "createBallot needs an i1"))
    return PoisonValue::get(getInt32Ty());
  return CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync,
                         {warpMask(Mask), Condition});
}

Value *KernelBuilder::createAtomic(AtomicRMWInst::BinOp Operation,
                                   Value *Address, Value *V, Scope Among,
                                   AtomicOrdering Ordering) {
  Type *Ty = V->getType();
  if (!requireFunction("createAtomic") ||
      !require(Address->getType()->isPointerTy() && Ty->isSized() &&
                   isPowerOf2_64(M.getDataLayout().getTypeStoreSize(Ty)),
               "createAtomic needs a pointer, and a value whose size is a "
               "power of two") ||
      !require(isStrongerThanUnordered(Ordering),
               "createAtomic needs at least monotonic ordering"))
    return PoisonValue::get(Ty);
  return CreateAtomicRMW(Operation, Address, V, MaybeAlign(), Ordering,
                         scopeID(Among));
}

SyncScope::ID KernelBuilder::scopeID(Scope Among) {
  static constexpr StringLiteral Names[] = {"block", "cluster", "device", ""};
  return Context.getOrInsertSyncScopeID(Names[static_cast<size_t>(Among)]);
}
