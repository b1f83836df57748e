//===- MeasureReach.cpp - How far a launch gets from its pointers ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Two buffers from one pool are one allocation to the driver. To tell them
// apart, the runtime must know which bytes a launch can access. With the facts
// arg1=1000:block=256:grid=4,
//
//   if (i < n) out[i + 1] = 0.f;
//
// reaches from 4 to 4004 bytes past `out`. That goes into a variable of the
// variant, and the kernel itself is not changed.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Support/Symbols.h"
#include "Transforms/Launch/Accesses.h"
#include "Transforms/Launch/Bodies.h"
#include "Transforms/Launch/Merging.h"
#include "Transforms/Launch/Parts.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/LoopAnalyses.h"

#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvvmify;

namespace {
class Surveyor : LoopAnalyses {
public:
  explicit Surveyor(Function &F)
      : LoopAnalyses(F), DL(F.getDataLayout()), Conditions(&Assumptions, &DL) {}

  void visit(Instruction &I);

  std::map<Place, Reach> Found;

private:
  ConstantRange rangeOf(Value *V, Instruction &At, unsigned Depth = 0);
  ConstantRange offsetOf(Value *Pointer, Instruction &At);

  const DataLayout &DL;
  LazyValueInfo Conditions;
};
} // namespace

/// An index is often worked out before the test that bounds its terms, so each
/// term is asked about at the access.
ConstantRange Surveyor::rangeOf(Value *V, Instruction &At, unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  constexpr auto Signed = ConstantRange::Signed;
  ConstantRange Known =
      Conditions.getConstantRange(V, &At, /*UndefAllowed=*/false)
          .intersectWith(Evolution.getSignedRange(Evolution.getSCEV(V)),
                         Signed);
  // Inside a loop, LLVM forgets the tests that led to it.
  for (Loop *L = Loops.getLoopFor(At.getParent()); L && L->isLoopInvariant(V);
       L = L->getParentLoop())
    if (BasicBlock *Before = L->getLoopPredecessor())
      Known = Known.intersectWith(
          Conditions.getConstantRangeOnEdge(V, Before, L->getHeader()), Signed);
  if (Depth == MaxDepth)
    return Known;
  auto Operand = [&](unsigned Index) {
    return rangeOf(cast<User>(V)->getOperand(Index), At, Depth + 1);
  };
  if (auto *Binary = dyn_cast<BinaryOperator>(V))
    return Known.intersectWith(
        Operand(0).binaryOp(Binary->getOpcode(), Operand(1)), Signed);
  if (isa<SExtInst, ZExtInst, TruncInst>(V))
    return Known.intersectWith(
        Operand(0).castOp(cast<CastInst>(V)->getOpcode(), Known.getBitWidth()),
        Signed);
  return Known;
}

/// From the parameter that \p Pointer is made of.
ConstantRange Surveyor::offsetOf(Value *Pointer, Instruction &At) {
  ConstantRange Sum(APInt(64, 0)), Any = ConstantRange::getFull(64);
  while (!placeOf(*Pointer)) {
    if (auto *Cast = dyn_cast<AddrSpaceCastInst>(Pointer)) {
      Pointer = Cast->getPointerOperand();
      continue;
    }
    auto *GEP = dyn_cast<GetElementPtrInst>(Pointer);
    SmallMapVector<Value *, APInt, 4> Terms;
    APInt Fixed(64, 0);
    if (!GEP || DL.getIndexTypeSizeInBits(GEP->getType()) != 64 ||
        !GEP->collectOffset(DL, 64, Terms, Fixed))
      return Any;
    Sum = Sum.add(Fixed);
    for (auto &[Index, Scale] : Terms)
      Sum = Sum.add(rangeOf(Index, At).sextOrTrunc(64).multiply(Scale));
    Pointer = GEP->getPointerOperand();
  }
  return Sum;
}

void Surveyor::visit(Instruction &I) {
  if (!I.mayReadOrWriteMemory() || isAssumeLikeIntrinsic(&I))
    return;
  for (Use &U : I.operands()) {
    if (!U->getType()->isPointerTy() ||
        (isa<StoreInst>(I) && U.getOperandNo() == 0))
      continue;
    ConstantRange Size = ConstantRange::getFull(64);
    if (isa<LoadInst, StoreInst>(I))
      Size = APInt(
          64, DL.getTypeStoreSize(getLoadStoreType(&I)).getKnownMinValue());
    else if (auto *Block = dyn_cast<MemIntrinsic>(&I))
      Size = rangeOf(Block->getLength(), I).zextOrTrunc(64);
    ConstantRange Offset = offsetOf(U, I);
    // An empty range stands for an access that no thread gets to.
    Reach Own = {0, 0};
    constexpr unsigned MaxBits = 48;
    if (std::max(Offset.getMinSignedBits(), Size.getActiveBits()) > MaxBits)
      Own = Reach();
    else if (!Offset.isEmptySet() && !Size.isEmptySet())
      Own = {Offset.getSignedMin().getSExtValue(),
             (Offset.getSignedMax() + Size.getUnsignedMax()).getSExtValue()};

    SmallVector<const Value *> Objects;
    getUnderlyingObjects(U, Objects, /*LI=*/nullptr, /*MaxLookup=*/0);
    for (const Value *Object : Objects)
      if (std::optional<Place> At = placeOf(*Object)) {
        Reach &All = Found.try_emplace(*At, Own).first->second;
        All = {std::min(All.Begin, Own.Begin), std::max(All.End, Own.End)};
      }
  }
}

static void applyFacts(Function &F, const Specialization &S) {
  auto Fix = [&](Value &V) {
    std::optional<Place> At = placeOf(V);
    if (!At || !V.getType()->isIntegerTy() || typeAt(F, *At) != V.getType())
      return;
    StringRef Text = isa<Argument>(V) && S.Values.count(At->first)
                         ? StringRef(S.Values.at(At->first))
                     : S.Parts.count(*At) ? StringRef(S.Parts.at(*At).Value)
                                          : "";
    if (std::optional<APInt> Bits =
            Text.empty() ? std::nullopt : parseValue(Text, V.getType()))
      V.replaceAllUsesWith(ConstantInt::get(V.getType(), *Bits));
  };
  for_each(F.args(), Fix);
  for_each(instructions(F), Fix);
  if (S.Block)
    fixShape(F, "tid", *S.Block);
  if (S.Grid)
    fixShape(F, "ctaid", *S.Grid);
  for (BasicBlock &BB : F)
    SimplifyInstructionsInBlock(&BB);
}

void nvvmify::measureReach(Module &M, Context &Ctx) {
  auto Kernel = find_if(
      M, [](const Function &F) { return F.hasFnAttribute(ReachAttribute); });
  if (Kernel == M.end())
    return;
  Kernel->removeFnAttr(ReachAttribute);
  if (Ctx.Opts.Specializations.empty())
    return;
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&*Kernel, Map);
  SmallVector<uint64_t> Numbers;
  if (Profile P; describeAccesses(*Copy, P) && P.NoSeparation.empty()) {
    applyFacts(*Copy, Ctx.Opts.Specializations.front());
    Surveyor Survey(*Copy);
    for (Instruction &I : instructions(Copy))
      Survey.visit(I);
    for (auto [At, Bytes] : Survey.Found)
      Numbers.append(
          {At.first, At.second, uint64_t(Bytes.Begin), uint64_t(Bytes.End)});
  }
  Copy->eraseFromParent();
  // The runtime counts on finding the variable, and PTX has no empty one.
  Numbers.resize(std::max<size_t>(Numbers.size(), 1));
  Constant *Data = ConstantDataArray::get(
      M.getContext(), ArrayRef(reinterpret_cast<uint8_t *>(Numbers.data()),
                               Numbers.size_in_bytes()));
  appendToUsed(M, new GlobalVariable(M, Data->getType(), /*isConstant=*/true,
                                     GlobalValue::ExternalLinkage, Data,
                                     ReachVariable, nullptr,
                                     GlobalValue::NotThreadLocal, GlobalSpace));
}
