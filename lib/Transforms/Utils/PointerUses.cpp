//===- PointerUses.cpp - Where a pointer goes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Utils/PointerUses.h"
#include "Transforms/Legality.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace nvvmify;

/// The parameter that receives the very pointer in \p U, if its uses are known.
static const Argument *parameterFor(const Use &U) {
  const auto *Call = dyn_cast<CallInst>(U.getUser());
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || Callee->isDeclaration() || Callee->isInterposable() ||
      U.getOperandNo() >= Callee->arg_size() ||
      Call->isByValArgument(U.getOperandNo()))
    return nullptr;
  return Callee->getArg(U.getOperandNo());
}

static const Function *functionOf(const Value &V) {
  if (const auto *A = dyn_cast<Argument>(&V))
    return A->getParent();
  return isa<Instruction>(V) ? cast<Instruction>(V).getFunction() : nullptr;
}

namespace {
/// The pointers that are made from another.
class PointerWalk {
public:
  PointerWalk(ArrayRef<const Value *> Pointers,
              function_ref<bool(const Use &)> Matters,
              function_ref<bool(const User &)> StepMatters = nullptr)
      : Matters(Matters), StepMatters(StepMatters) {
    for (const Value *Pointer : Pointers) {
      Origins.insert(functionOf(*Pointer));
      follow(Pointer);
    }
  }

  bool findsAny();

private:
  bool visit(const Use &U);
  void follow(const Value *V) {
    if (Seen.insert(V).second)
      Pending.push_back(V);
  }

  function_ref<bool(const Use &)> Matters;
  /// Asked about each offset, cast, select and phi.
  function_ref<bool(const User &)> StepMatters;
  SmallPtrSet<const Value *, 16> Seen;
  SmallVector<const Value *> Pending;
  /// Where the walk began. These functions return to unknown places.
  SmallPtrSet<const Function *, 4> Origins;
  /// The calls that hand a function the pointer, and the functions that may
  /// hand it back.
  DenseMap<const Function *, SmallVector<const Value *>> Entries;
  SmallPtrSet<const Function *, 4> Returning;
};
} // namespace

bool PointerWalk::visit(const Use &U) {
  const User *By = U.getUser();
  if (const Argument *Parameter = parameterFor(U)) {
    follow(Parameter);
    Entries[Parameter->getParent()].push_back(By);
    if (Returning.contains(Parameter->getParent()))
      follow(By);
    return false;
  }
  if (const auto *Return = dyn_cast<ReturnInst>(By)) {
    const Function *F = Return->getFunction();
    if (Returning.insert(F).second)
      for (const Value *Call : Entries[F])
        follow(Call);
    return (Origins.contains(F) || Origins.contains(nullptr)) && Matters(U);
  }
  bool IsDerived =
      isa<GEPOperator, AddrSpaceCastOperator, BitCastInst, SelectInst>(By);
  if (!IsDerived && !isa<PHINode>(By))
    return Matters(U);
  follow(By);
  return (!IsDerived && Matters(U)) || (StepMatters && StepMatters(*By));
}

bool PointerWalk::findsAny() {
  while (!Pending.empty())
    for (const Use &U : Pending.pop_back_val()->uses())
      if (visit(U))
        return true;
  return false;
}

bool nvvmify::anyUseOfPointers(ArrayRef<const Value *> Pointers,
                               function_ref<bool(const Use &)> Matters) {
  return PointerWalk(Pointers, Matters).findsAny();
}

bool nvvmify::mayOutliveIteration(const AllocaInst &Alloca) {
  // To libNVVM an alloca has one slot, so no callee that Numba hands one to for
  // its result counts on more.
  bool TrustsCalls = isWrittenForLibNVVM(*Alloca.getModule());
  return anyUseOfPointer(Alloca, [&](const Use &U) {
    const auto *By = cast<Instruction>(U.getUser());
    if (isa<PHINode>(By))
      return By->getFunction() == Alloca.getFunction();
    if (const auto *Call = dyn_cast<CallInst>(By))
      return !Call->isDataOperand(&U) ||
             !(Call->doesNotCapture(U.getOperandNo()) || TrustsCalls);
    if (isa<StoreInst>(By))
      return U.getOperandNo() != StoreInst::getPointerOperandIndex();
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(By))
      return U.getOperandNo() != 0;
    return !isa<LoadInst, ICmpInst>(By);
  });
}

bool nvvmify::onlyReads(const Use &U) {
  const User *By = U.getUser();
  if (const auto *Copy = dyn_cast<MemTransferInst>(By))
    return &U == &Copy->getRawSourceUse() && !Copy->isVolatile();
  if (const auto *Call = dyn_cast<CallInst>(By))
    return Call->isArgOperand(&U) && Call->isByValArgument(U.getOperandNo());
  return isa<LoadInst>(By) && cast<LoadInst>(By)->isSimple();
}

bool nvvmify::isOnlyRead(const Value &Pointer) {
  return !anyUseOfPointer(Pointer, [](const Use &U) {
    return !onlyReads(U) && !isa<PHINode>(U.getUser());
  });
}

/// Whether only the low bits of \p Address are used, as by `(A | B) % 16`.
static bool onlyTestsAlignment(const Value &Address, unsigned Depth = 4) {
  return Depth && all_of(Address.users(), [&](const User *U) {
           if (match(U, m_Or(m_Value(), m_Value())))
             return onlyTestsAlignment(*U, Depth - 1);
           const APInt *Bound = nullptr;
           return (match(U, m_And(m_Value(), m_APInt(Bound))) ||
                   match(U, m_IRem(m_Value(), m_APInt(Bound)))) &&
                  Bound->ule(4096);
         });
}

static bool mayStoreThrough(const Use &U) {
  if (isa<PtrToIntInst>(U.getUser()))
    return !onlyTestsAlignment(*U.getUser());
  if (const auto *Call = dyn_cast<CallInst>(U.getUser()))
    return !Call->isDataOperand(&U) ||
           !Call->onlyReadsMemory(U.getOperandNo()) ||
           !Call->doesNotCapture(U.getOperandNo());
  return !isa<LoadInst, ICmpInst, PHINode>(U.getUser());
}

bool nvvmify::mayBeStoredThrough(const Value &Pointer) {
  return anyUseOfPointer(Pointer, mayStoreThrough);
}

bool nvvmify::isIndexed(const Value &Pointer) {
  auto IsVariable = [](const User &Step) {
    const auto *GEP = dyn_cast<GetElementPtrInst>(&Step);
    return GEP ? !GEP->hasAllConstantIndices() : !isa<CastInst>(Step);
  };
  return PointerWalk(
             &Pointer, [](const Use &) { return false; }, IsVariable)
      .findsAny();
}
