//===- LoadParameters.cpp - A struct's pointers are pointers --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM knows that a pointer in a kernel's parameters is to global memory.
// But clang copies structs as bytes, and a pointer that went that way is
// generic. So the kernel starts as nvcc's do, by loading each pointer as one
// into a copy of the struct, which then goes into registers:
//
//   define ptx_kernel void @k(ptr byval({ ptr, i32 }) %s) {
//
// becomes
//
//   define ptx_kernel void @k(ptr byval({ ptr, i32 }) %parameter) {
//     %s = alloca { ptr, i32 }
//     call void @llvm.memcpy(ptr %s, ptr %parameter, i64 16, i1 false)
//     %p = load ptr, ptr %parameter
//     store ptr %p, ptr %s
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/PointerUses.h"
#include "Transforms/Utils/Rewrite.h"
#include "Transforms/Utils/Variables.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// A larger struct is a table, of which a thread reads little.
static constexpr uint64_t MaxBytes = 512;

static void findPointers(Type *T, uint64_t Offset, const DataLayout &DL,
                         SmallVectorImpl<uint64_t> &Offsets) {
  if (T == PointerType::get(T->getContext(), 0))
    Offsets.push_back(Offset);
  if (!T->isAggregateType() || T->isEmptyTy())
    return;
  auto *Struct = dyn_cast<StructType>(T);
  for (auto [Index, Member] : enumerate(membersOf(T)))
    findPointers(
        Member,
        Offset + (Struct ? DL.getStructLayout(Struct)->getElementOffset(Index)
                         : DL.getTypeAllocSize(Member) * Index),
        DL, Offsets);
}

static bool loadPointersOf(Argument &A) {
  const DataLayout &DL = A.getParent()->getDataLayout();
  Type *T = A.getParamByValType();
  if (!T || T->isScalableTy() || DL.getTypeAllocSize(T) > MaxBytes ||
      A.getType()->getPointerAddressSpace() || A.use_empty())
    return false;
  SmallVector<uint64_t> Offsets;
  findPointers(T, 0, DL, Offsets);
  // The copy must not outlast inlining.
  if (!isOnlyRead(A) || isIndexed(A))
    return false;

  BasicBlock &Entry = A.getParent()->front();
  IRBuilder<> B(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  Align Given = A.getParamAlign().value_or(DL.getABITypeAlign(T));
  Value *Copy = copyParameter(B, A, T, Given);
  for (uint64_t Offset : Offsets) {
    auto At = [&](Value *Base) {
      return B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Base, Offset);
    };
    Align Own = commonAlignment(Given, Offset);
    Value *Pointer = B.CreateAlignedLoad(B.getPtrTy(), At(&A), Own);
    B.CreateAlignedStore(Pointer, At(Copy), Own);
  }
  return true;
}

void nvvmify::loadParameters(Module &M, Context &Ctx) {
  if (!mayOptimize(M, Ctx) || Ctx.Opts.Debug)
    return;
  SmallPtrSet<const Function *, 16> Changed;
  for (Function &F : make_filter_range(M, isKernel))
    for (Argument &A : F.args())
      if (loadPointersOf(A))
        Changed.insert(&F);
  if (!Changed.empty())
    promoteVariables(M,
                     [&](const Function &F) { return Changed.contains(&F); });
}
