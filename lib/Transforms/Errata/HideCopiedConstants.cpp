//===- HideCopiedConstants.cpp - Copies of constants on the stack ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Erratum::CopiedConstant: where an alloca is only a copy of a constant,
// libNVVM reads the constant instead. In doing so it forgets the alignment of
// each load, and goes on treating a local pointer as local. Where either could
// matter, it must not see where the copy comes from:
//
//   call void @llvm.memcpy(ptr %copy, ptr @table, i64 16, i1 false)
//   %x = load i32, ptr %copy, align 1
//
// becomes
//
//   call void @llvm.memcpy(ptr %copy, ptr opaque(@table), i64 16, i1 false)
//   %x = load i32, ptr %copy, align 1
//
// opaque() stands for empty inline PTX, through which libNVVM can't see.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/PointerUses.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// The pointer that \p I uses in a way that would go wrong, if any.
static const Value *fragilePointer(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I);
      Load && Load->getAlign() < I.getDataLayout().getABITypeAlign(I.getType()))
    return Load->getPointerOperand();
  // A short copy becomes a load.
  if (const auto *Copy = dyn_cast<MemCpyInst>(&I))
    if (std::optional<APInt> Bytes = Copy->getLengthInBytes();
        Bytes && Bytes->isPowerOf2() && Bytes->ule(8) &&
        Bytes->ugt(Copy->getSourceAlign().valueOrOne().value()))
      return Copy->getRawSource();
  if (isa<AddrSpaceCastInst>(I) &&
      I.getType()->getPointerAddressSpace() == LocalSpace)
    return I.getOperand(0);
  return nullptr;
}

/// libNVVM may find that nothing writes to a variable, unless the host may.
static bool mayBeConstant(const Value *Object) {
  const auto *GV = dyn_cast<GlobalVariable>(Object);
  return GV && GV->getAddressSpace() != SharedSpace &&
         (GV->isConstant() || !GV->isExternallyInitialized());
}

/// Whether \p U hands a pointer on in a way that anyUseOfPointer can't follow,
/// and inlining or SROA can.
static bool escapes(const Use &U) {
  const auto *By = cast<Instruction>(U.getUser());
  if (isa<StoreInst>(By))
    return U.getOperandNo() != StoreInst::getPointerOperandIndex();
  return !isa<LoadInst, ICmpInst, PHINode, MemIntrinsic>(By) &&
         !By->isLifetimeStartOrEnd();
}

namespace {

/// Finds what a pointer points into, however far back that is. It remembers the
/// way, since unrolled code derives each pointer from the last.
class ObjectFinder {
public:
  const Value *operator()(const Value *Pointer) {
    SmallVector<const Value *> Way;
    while (!Objects.contains(Pointer)) {
      Objects[Pointer] = Way.emplace_back(Pointer);
      Pointer = getUnderlyingObject(Pointer, /*MaxLookup=*/1);
    }
    const Value *Object = Objects.at(Pointer);
    for (const Value *Step : Way)
      Objects[Step] = Object;
    return Object;
  }

private:
  DenseMap<const Value *, const Value *> Objects;
};

} // namespace

void nvvmify::hideCopiedConstants(Module &M, Context &Ctx) {
  if (!Ctx.has(Erratum::CopiedConstant))
    return;
  ObjectFinder ObjectOf;
  SmallPtrSet<const Value *, 16> Fragile;
  SmallVector<MemCpyInst *> Copies;
  // Inlining may show a parameter, or a pointer from memory, to be an alloca.
  bool HasUnknownFragile = false;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (const Value *Pointer = fragilePointer(I)) {
        const Value *Object = ObjectOf(Pointer);
        Fragile.insert(Object);
        HasUnknownFragile |= !isa<AllocaInst, GlobalValue>(Object) &&
                             !(isa<Argument>(Object) && isKernel(F));
      }
      if (auto *Copy = dyn_cast<MemCpyInst>(&I))
        Copies.push_back(Copy);
    }

  DenseMap<const Value *, bool> Reaches;
  auto MayReachFragileUse = [&](const Value *Alloca) {
    auto [Known, IsNew] = Reaches.try_emplace(Alloca);
    if (IsNew)
      Known->second = anyUseOfPointer(*Alloca, [&](const Use &U) {
        return fragilePointer(*cast<Instruction>(U.getUser())) == U ||
               U->getType()->getPointerAddressSpace() == LocalSpace ||
               escapes(U);
      });
    return Known->second;
  };

  for (MemCpyInst *Copy : Copies) {
    const Value *To = ObjectOf(Copy->getRawDest()),
                *From = ObjectOf(Copy->getRawSource());
    bool IsGlobal = mayBeConstant(From);
    bool MayBecomeGlobal =
        isa<Argument>(From) && !isKernel(*Copy->getFunction());
    if (isa<AllocaInst>(To) &&
        (Fragile.contains(To)
             ? IsGlobal || MayBecomeGlobal
             : IsGlobal && HasUnknownFragile && MayReachFragileUse(To))) {
      IRBuilder<> B(Copy);
      Copy->setSource(opaque(B, Copy->getRawSource()));
    }
  }
}
