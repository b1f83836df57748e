//===- ShortPointers.cpp - 32-bit addresses in shared memory --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// With 64-bit addresses, an unsigned index is extended after each addition to
// it, so no constant folds into an access, and ptxas merges none. From
// CUDA 12.9 on, libNVVM takes a layout with `p3:32:32`.
//
// Every address within shared memory fits. So the width shows only where such a
// pointer is stored or passed to other code, and where one that may be out of
// bounds is used as a value.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Optimize/ShortPointers.h"
#include "Support/NVVM.h"
#include "Support/OptionTable.h"
#include "Transforms/Legality.h"
#include "Transforms/Utils/PointerUses.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Support/VersionTuple.h"

using namespace llvm;
using namespace nvvmify;

static bool isShared(const Type *T) {
  return T->isPointerTy() && T->getPointerAddressSpace() == SharedSpace;
}

/// Whether \p U needs more of a pointer than the low half of its address.
static bool needsUpperHalf(const Use &U) {
  const User *By = U.getUser();
  if (isa<PtrToIntInst>(By))
    return !isShared(U->getType()) ||
           any_of(By->users(), [&](const User *Next) {
             return By->getType()->getIntegerBitWidth() > 32 &&
                    !(isa<TruncInst>(Next) &&
                      Next->getType()->getIntegerBitWidth() <= 32);
           });
  if (isa<StoreInst>(By))
    return U.getOperandNo() != StoreInst::getPointerOperandIndex();
  return !isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst, MemIntrinsic,
              PHINode>(By);
}

/// Whether \p V makes a pointer to shared memory that may not fit.
static bool mayBeWild(const Value &V, const DataLayout &DL) {
  if (const auto *GEP = dyn_cast<GEPOperator>(&V))
    return !GEP->isInBounds() &&
           !(GEP->hasAllConstantIndices() &&
             all_of(GEP->indices(),
                    [](const Use &Index) {
                      return cast<ConstantInt>(Index)->getValue().isIntN(16);
                    })) &&
           is_contained({GenericSpace, SharedSpace}, knownSpaceOf(GEP));
  return Operator::getOpcode(&V) == Instruction::IntToPtr &&
         isShared(V.getType()) &&
         computeKnownBits(cast<User>(V).getOperand(0), DL)
                 .countMaxActiveBits() > 32;
}

namespace {
class WidthObserver {
public:
  explicit WidthObserver(const Module &M) : M(M) {}

  bool showsWidth();

private:
  bool holdsShared(Type *T);
  bool holdsShared(AttributeList Attributes);
  bool showsWidth(const Instruction &I);
  bool hasWildConstant(const User &U);

  const Module &M;
  DenseMap<Type *, bool> Holds;
  SmallPtrSet<const Value *, 32> Seen;
  SmallVector<const Value *> Wild;
};
} // namespace

bool WidthObserver::holdsShared(Type *T) {
  if (T->getNumContainedTypes() == 0)
    return isShared(T);
  if (auto Known = Holds.find(T); Known != Holds.end())
    return Known->second;
  bool Result =
      any_of(T->subtypes(), [&](Type *Part) { return holdsShared(Part); });
  return Holds[T] = Result;
}

bool WidthObserver::holdsShared(AttributeList Attributes) {
  return any_of(Attributes, [&](AttributeSet Set) {
    return Set.getByValType() && holdsShared(Set.getByValType());
  });
}

/// A constant's uses can't be followed, so any wild one counts.
bool WidthObserver::hasWildConstant(const User &U) {
  return any_of(U.operand_values(), [&](const Value *V) {
    return isa<ConstantExpr, ConstantAggregate>(V) && Seen.insert(V).second &&
           (mayBeWild(*V, M.getDataLayout()) ||
            hasWildConstant(*cast<User>(V)));
  });
}

bool WidthObserver::showsWidth(const Instruction &I) {
  Type *InMemory = nullptr;
  if (isa<LoadInst, StoreInst>(I))
    InMemory = getLoadStoreType(&I);
  else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I) ||
           I.getType()->isVectorTy())
    InMemory = I.getType();
  else if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
    InMemory = Alloca->getAllocatedType();
  else if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    InMemory = GEP->getSourceElementType();
  else if (const auto *Call = dyn_cast<CallInst>(&I);
           Call && !Call->getCalledFunction())
    InMemory = Call->getFunctionType();
  if (InMemory && holdsShared(InMemory))
    return true;
  if (mayBeWild(I, M.getDataLayout()))
    Wild.push_back(&I);
  return hasWildConstant(I);
}

bool WidthObserver::showsWidth() {
  for (const GlobalVariable &GV : M.globals())
    if (holdsShared(GV.getValueType()) || hasWildConstant(GV))
      return true;
  for (const Function &F : M) {
    bool IsPrivate = F.isIntrinsic() || (F.hasLocalLinkage() && !isKernel(F) &&
                                         !F.hasAddressTaken());
    if ((!IsPrivate && holdsShared(F.getFunctionType())) ||
        holdsShared(F.getAttributes()) ||
        any_of(instructions(F),
               [&](const Instruction &I) { return showsWidth(I); }))
      return true;
  }
  return anyUseOfPointers(Wild, needsUpperHalf);
}

void nvvmify::shortenSharedPointers(Module &M, const Context &Ctx,
                                    function_ref<StringRef()> Release) {
  // The inputs of LTO share one layout, and nothing is known of the others.
  if (optLevel(Ctx.Opts) == 0 || Ctx.Opts.Debug || Ctx.ForLTO ||
      none_of(
          M.globals(),
          [](const GlobalVariable &GV) { return isShared(GV.getType()); }) ||
      WidthObserver(M).showsWidth())
    return;
  if (VersionTuple Given;
      !Given.tryParse(Release()) && Given >= VersionTuple(12, 9))
    M.setDataLayout(ShortPointerLayout);
}
