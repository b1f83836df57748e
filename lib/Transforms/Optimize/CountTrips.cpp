//===- CountTrips.cpp - Find loops whose length is fixed ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `for (I = threadIdx.x; I < 1024; I += 256)` runs four times in each thread of
// a block of 256, but libNVVM sees a count that depends on the thread. It then
// neither unrolls the loop in full nor issues its loads together. Where ranges
// leave only one possible count, the loop gets a counter that says so:
//
//   %next = add i32 %i, 256
//   %again = icmp ult i32 %next, 1024
//
// becomes
//
//   %trips = phi i32 [ 0, %entry ], [ %trips.next, %loop ]
//   %next = add i32 %i, 256
//   %again = icmp ne i32 %trips, 3
//
//===----------------------------------------------------------------------===//

#include "Support/Shape.h"
#include "Transforms/Legality.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/LoopAnalyses.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace nvvmify;

/// Whether \p I counts in constant strides from a start that is not constant.
static bool isStrided(const Instruction &I) {
  const auto *Phi = dyn_cast<PHINode>(&I);
  return Phi && none_of(Phi->operand_values(), IsaPred<Constant>) &&
         any_of(Phi->operand_values(), [&](const Value *Next) {
           const APInt *Stride = nullptr;
           return match(Next, m_Add(m_Specific(Phi), m_APInt(Stride))) &&
                  Stride->abs().ugt(1);
         });
}

/// Puts a kernel's launch bounds on its reads of the thread's index. Returns
/// them with the attributes that they had.
static SmallVector<std::pair<CallInst *, AttributeList>>
boundThreadIndex(Function &F) {
  SmallVector<std::pair<CallInst *, AttributeList>> Reads;
  uint64_t Threads = 1024;
  for (StringRef Name : {"nvvm.maxntid", "nvvm.reqntid"})
    if (std::optional<Dim3> Bound = launchBound(F, Name))
      Threads = std::min(Threads, volume(*Bound));
  if (!isKernel(F) || Threads == 1024)
    return Reads;
  ConstantRange Range(APInt(32, 0), APInt(32, Threads));
  for (Instruction &I : instructions(F))
    if (intrinsicOf(I) == Intrinsic::nvvm_read_ptx_sreg_tid_x) {
      auto &Call = cast<CallInst>(I);
      Reads.emplace_back(&Call, Call.getAttributes());
      if (Call.getRange().value_or(Range).contains(Range))
        Call.addRangeRetAttr(Range);
    }
  return Reads;
}

/// Makes \p Exit leave \p L once it has gone round \p Count times.
static void exitAfter(const Loop &L, BranchInst &Exit, const APInt &Count) {
  BasicBlock *Header = L.getHeader();
  IRBuilder<> B(Header, Header->begin());
  PHINode *Trips = B.CreatePHI(B.getInt32Ty(), 2, "trips");
  B.SetInsertPoint(L.getLoopLatch()->getTerminator());
  Value *Next = B.CreateNUWAdd(Trips, B.getInt32(1));
  for (BasicBlock *From : predecessors(Header))
    Trips->addIncoming(L.contains(From) ? Next : B.getInt32(0), From);
  B.SetInsertPoint(&Exit);
  Exit.setCondition(B.CreateICmp(
      L.contains(Exit.getSuccessor(0)) ? CmpInst::ICMP_NE : CmpInst::ICMP_EQ,
      Trips, B.getInt32(Count.getZExtValue())));
}

static void countIn(Function &F) {
  auto Reads = boundThreadIndex(F);
  LoopAnalyses Facts(F);
  ScalarEvolution &SE = Facts.Evolution;
  // For each count, LLVM weighs the conditions of all the loops before it.
  unsigned Budget = 32;
  SmallVector<std::tuple<Loop *, BranchInst *, APInt>> Found;
  for (Loop *L : Facts.Loops.getLoopsInPreorder()) {
    BasicBlock *Exiting = L->getExitingBlock();
    if (!Exiting || !L->getLoopLatch() ||
        !isa<BranchInst>(Exiting->getTerminator()) ||
        none_of(L->getHeader()->phis(), isStrided))
      continue;
    if (Budget-- == 0)
      break;
    const SCEV *Count = SE.getBackedgeTakenCount(L);
    if (isa<SCEVCouldNotCompute, SCEVConstant>(Count))
      continue;
    ConstantRange Range = SE.getUnsignedRange(Count);
    if (const APInt *Only = Range.getSingleElement(); Only && Only->isIntN(31))
      Found.emplace_back(L, cast<BranchInst>(Exiting->getTerminator()), *Only);
  }
  for (auto &[L, Exit, Count] : Found)
    exitAfter(*L, *Exit, Count);
  // Given the range, libNVVM turns additions into `or` and `sext` into `zext`,
  // and then can't fold their constants into addresses.
  for (auto [Read, Attributes] : Reads)
    Read->setAttributes(Attributes);
}

void nvvmify::countTrips(Module &M, Context &Ctx) {
  if (!mayOptimize(M, Ctx))
    return;
  for (Function &F : M)
    if (any_of(F, [](BasicBlock &BB) { return any_of(BB.phis(), isStrided); }))
      countIn(F);
}
