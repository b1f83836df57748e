//===- Accesses.cpp - What a kernel does with its arguments ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Launch/Accesses.h"
#include "Support/NVVM.h"
#include "Transforms/Launch/Bodies.h"
#include "Transforms/Launch/Merging.h"
#include "Transforms/Utils/PointerUses.h"
#include "Transforms/Utils/Threads.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// Whether \p V feeds a branch, a divisor or an address.
static bool steers(const Value &V) {
  SetVector<const Value *> Reached;
  Reached.insert(&V);
  for (size_t Next = 0; Next != Reached.size(); ++Next)
    for (const Use &U : Reached[Next]->uses()) {
      const auto *I = cast<Instruction>(U.getUser());
      if (isa<BranchInst, SwitchInst, GetElementPtrInst, MemIntrinsic>(I) ||
          (I->isIntDivRem() && U.getOperandNo() == 1) ||
          (isa<CallInst>(I) && !isa<IntrinsicInst>(I) && !isPrivateWork(*I)))
        return true;
      if (I->getType()->isIntOrIntVectorTy())
        Reached.insert(I);
    }
  return false;
}

/// Whether \p Address is made from parameters, indices and constants by steps
/// that don't go back.
static bool onlyAdvances(const Value *Address) {
  SetVector<const Value *> Terms;
  Terms.insert(Address);
  for (size_t Next = 0; Next != Terms.size(); ++Next) {
    const Value *V = Terms[Next];
    const auto *I = dyn_cast<Instruction>(V);
    const auto *Call = dyn_cast<CallInst>(V);
    if (const auto *Number = dyn_cast<ConstantInt>(V);
        Number && !Number->isNegative())
      continue;
    if (placeOf(*V) ||
        (Call && Call->getCalledOperand()->getName().contains(".sreg.")))
      continue;
    if (!I || !(isa<GetElementPtrInst, PHINode, CastInst>(I) ||
                I->isIntDivRem() || I->isShift() ||
                is_contained({Instruction::Add, Instruction::Mul,
                              Instruction::And, Instruction::Or},
                             I->getOpcode())))
      return false;
    Terms.insert_range(I->operand_values());
  }
  return true;
}

namespace {
class AccessFinder {
public:
  AccessFinder(Function &Kernel, Profile &P) : Kernel(Kernel), P(P) {}

  bool run();

private:
  Profile::Slot *slotOf(const Value &V);
  void visit(Instruction &I);
  void access(const Value *Address, bool Writes);
  void loseTrack(StringRef Why) {
    IsComplete = false;
    P.NoSeparation = P.NoTrials = Why;
  }

  Function &Kernel;
  Profile &P;
  std::map<Place, Profile::Slot> Slots;
  bool IsComplete = true;
};
} // namespace

Profile::Slot *AccessFinder::slotOf(const Value &V) {
  std::optional<Place> At = placeOf(V);
  Type *T = V.getType();
  uint64_t Bits =
      T->isIntOrPtrTy() ? Kernel.getDataLayout().getTypeSizeInBits(T) : 0;
  if (!At || !is_contained({8U, 16U, 32U, 64U}, Bits) ||
      typeAt(Kernel, *At) != T ||
      (T->isPointerTy() && T->getPointerAddressSpace() > GlobalSpace) ||
      (Slots.size() == Profile::MaxSlots && !Slots.count(*At)))
    return nullptr;
  Profile::Slot New{*At, unsigned(Bits / 8), !isa<Argument>(V),
                    T->isPointerTy()};
  return &Slots.try_emplace(*At, New).first->second;
}

void AccessFinder::access(const Value *Address, bool Writes) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Address, Objects, /*LI=*/nullptr, /*MaxLookup=*/0);
  for (const Value *Object : Objects) {
    const auto *A = dyn_cast<Argument>(Object);
    const auto *GV = dyn_cast<GlobalVariable>(Object);
    if (isa<AllocaInst, ConstantPointerNull, UndefValue>(Object) ||
        (A && A->hasByValAttr()) ||
        (GV && (GV->isConstant() || GV->getAddressSpace() >= SharedSpace)))
      continue;
    if (GV) {
      P.NoSeparation = "an argument may point to a variable that it uses";
      if (Writes)
        P.NoTrials = "it writes to a variable";
    } else if (Profile::Slot *S = slotOf(*Object)) {
      S->IsWritten |= Writes;
      S->LooksAhead |= Objects.size() == 1 && onlyAdvances(Address);
    } else {
      loseTrack("it uses pointers that are not among its arguments");
    }
  }
}

void AccessFinder::visit(Instruction &I) {
  if (I.isAtomic() || I.isVolatile() || ordersMemory(I) ||
      names(I, {"atom", "atomic", "red"}))
    P.NoSeparation =
        "it has a barrier, a fence, an atomic or a volatile access";
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call) {
    if (I.mayReadOrWriteMemory() && !isa<FenceInst>(I))
      access(I.getOperand(isa<StoreInst>(I)), !isa<LoadInst>(I));
    return;
  }
  if (isAssumeLikeIntrinsic(&I) || isa<NoAliasScopeDeclInst>(I))
    return;
  // These reach memory only through their arguments, if at all.
  StringRef Name = Call->getCalledOperand()->getName();
  bool IsKnown =
      Name.starts_with("__nv_") ||
      Call->onlyAccessesInaccessibleMemOrArgMem() ||
      (Name.starts_with("llvm.") && !names(I, {"cp", "sust", "tcgen05"})) ||
      (involvesOthers(I) && !names(I, {"ldmatrix", "stmatrix", "wmma"}));
  if (!IsKnown || (Call->isInlineAsm() &&
                   names(I, {"atom", "cp", "ld", "red", "st", "sust"})))
    return loseTrack(
        "it calls a function, or has inline PTX, that may reach any memory");
  for (Use &U : Call->args())
    if (U->getType()->isPointerTy())
      access(U, !Call->onlyReadsMemory(U.getOperandNo()));
    else if (U->getType()->isPtrOrPtrVectorTy())
      loseTrack("it uses vectors of pointers");
}

/// Whether it matters where \p Pointer is, and not just what is there.
static bool isMeasured(const Value &Pointer) {
  return anyUseOfPointer(Pointer, [](const Use &U) {
    const auto *Compare = dyn_cast<ICmpInst>(U.getUser());
    return Compare ? none_of(Compare->operands(), IsaPred<ConstantPointerNull>)
                   : isa<PtrToIntInst>(U.getUser()) &&
                         any_of(U.getUser()->users(), [](const User *By) {
                           return !is_contained(
                               {Instruction::And, Instruction::URem},
                               cast<Instruction>(By)->getOpcode());
                         });
  });
}

bool AccessFinder::run() {
  for (Instruction &I : instructions(Kernel))
    visit(I);
  auto Note = [&](const Value &V) {
    if (V.getType()->isIntegerTy() && placeOf(V) && steers(V) && !slotOf(V))
      for (Profile::Slot &S : make_second_range(Slots))
        S.LooksAhead = false;
    if (V.getType()->isPointerTy() && placeOf(V) && P.NoTrials.empty() &&
        isMeasured(V))
      P.NoTrials = "it compares pointers, or computes with them";
  };
  for_each(Kernel.args(), Note);
  for_each(instructions(Kernel), Note);
  append_range(P.Slots, make_second_range(Slots));
  return IsComplete;
}

bool nvvmify::describeAccesses(Function &Kernel, Profile &P) {
  return AccessFinder(Kernel, P).run();
}
