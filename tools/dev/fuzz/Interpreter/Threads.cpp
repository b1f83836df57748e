//===- Threads.cpp - Turns, barriers and warp operations ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The threads that take part in a barrier or a warp operation must all be at
// one and the same instruction. So the copying of one into both arms of a
// branch shows as undefined behaviour.
//
//===----------------------------------------------------------------------===//

#include "Interpreter/Execution.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace fuzz;

static constexpr unsigned WarpSize = 32, LongestTurn = 64;

static bool isBarrier(Intrinsic::ID ID) {
  return is_contained({Intrinsic::nvvm_barrier_cta_sync_aligned_all,
                       Intrinsic::nvvm_barrier_cta_red_and_aligned_all,
                       Intrinsic::nvvm_barrier_cta_red_or_aligned_all,
                       Intrinsic::nvvm_barrier_cta_red_popc_aligned_all},
                      ID);
}

/// The first operand of each is the mask of lanes.
static bool isWarpOperation(Intrinsic::ID ID) {
  return is_contained(
      {Intrinsic::nvvm_bar_warp_sync, Intrinsic::nvvm_shfl_sync_bfly_i32,
       Intrinsic::nvvm_shfl_sync_down_i32, Intrinsic::nvvm_shfl_sync_idx_i32,
       Intrinsic::nvvm_shfl_sync_up_i32, Intrinsic::nvvm_vote_all_sync,
       Intrinsic::nvvm_vote_any_sync, Intrinsic::nvvm_vote_ballot_sync},
      ID);
}

bool Interpreter::isRendezvous(const CallInst &Call) {
  if (const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    return Asm->getAsmString() == "bar.sync 0;";
  return isBarrier(Call.getIntrinsicID()) ||
         isWarpOperation(Call.getIntrinsicID());
}

using Operands = SmallVector<uint32_t, 4>;

/// What the thread \p Self gets, given the operands of each in its party.
static uint32_t resultOf(Intrinsic::ID ID, ArrayRef<Operands> All,
                         unsigned Self, Referee &Ref) {
  auto Votes = [&] {
    return count_if(All, [](const Operands &Each) { return Each[1]; });
  };
  auto Shuffle = [&](auto Source, uint32_t Clamp) {
    if (All[Self][3] != Clamp)
      Ref.unsupported("a shuffle of part of a warp");
    uint32_t From = Source(Self, All[Self][2] % WarpSize);
    return All[From < WarpSize ? From : Self][1];
  };
  switch (ID) {
  case Intrinsic::nvvm_barrier_cta_red_and_aligned_all:
  case Intrinsic::nvvm_vote_all_sync:
    return size_t(Votes()) == All.size();
  case Intrinsic::nvvm_barrier_cta_red_or_aligned_all:
  case Intrinsic::nvvm_vote_any_sync:
    return Votes() > 0;
  case Intrinsic::nvvm_barrier_cta_red_popc_aligned_all:
    return Votes();
  case Intrinsic::nvvm_vote_ballot_sync: {
    uint32_t Ballot = 0;
    for (auto [Index, Each] : enumerate(All))
      Ballot |= Each[1] << Index;
    return Ballot;
  }
  case Intrinsic::nvvm_shfl_sync_bfly_i32:
    return Shuffle(std::bit_xor<>(), WarpSize - 1);
  case Intrinsic::nvvm_shfl_sync_down_i32:
    return Shuffle(std::plus<>(), WarpSize - 1);
  case Intrinsic::nvvm_shfl_sync_up_i32:
    return Shuffle(std::minus<>(), 0);
  default:
    return Shuffle([](uint32_t, uint32_t Lane) { return Lane; }, WarpSize - 1);
  }
}

/// Lets \p Party go on, if all of it waits at one operation of its own extent.
bool Interpreter::meet(MutableArrayRef<Thread> Party, bool IsWarp) {
  if (!all_of(Party, [&](const Thread &T) {
        return T.IsWaiting && T.Stack.back().At == Party[0].Stack.back().At;
      }))
    return false;
  const auto &Call = cast<CallInst>(*Party[0].Stack.back().At);
  if (isWarpOperation(Call.getIntrinsicID()) != IsWarp)
    return false;

  Ref.Current = &Call;
  std::vector<Operands> All;
  for (Thread &T : Party) {
    Running = &T;
    Operands &Own = All.emplace_back();
    for (const Value *V : Call.args())
      Own.push_back(
          Ref.defined(evaluate(V)[0], "a shared operand").getZExtValue());
    if (IsWarp && (Own[0] != ~0U || Party.size() != WarpSize))
      Ref.unsupported("an operation on part of a warp");
  }
  if (Ref.stopped())
    return false;
  for (auto [Index, T] : enumerate(Party)) {
    Running = &T;
    T.IsWaiting = false;
    Lanes V;
    if (!Call.getType()->isVoidTy())
      V.push_back({APInt(Call.getType()->getIntegerBitWidth(),
                         resultOf(Call.getIntrinsicID(), All, Index, Ref))});
    finish(V);
  }
  return true;
}

void Interpreter::runBlock(const Function &Kernel, unsigned Count,
                           ArrayRef<Lanes> Arguments) {
  for (const GlobalVariable &GV : Kernel.getParent()->globals())
    if (GV.getAddressSpace() == Shared)
      Addresses.erase(&GV);
  std::vector<Thread> Threads(Count);
  for (auto [Index, T] : enumerate(Threads)) {
    T.Index = Index;
    Running = &T;
    enter(Kernel, Frame(), Arguments);
  }

  for (bool Moved = true; std::exchange(Moved, false) && !Ref.stopped();) {
    unsigned First = Ref.arbitrary(16).getZExtValue();
    for (unsigned Turn : seq(Count)) {
      Running = &Threads[(First + Turn) % Count];
      for (unsigned Left = 1 + Ref.arbitrary(16).urem(LongestTurn);
           Left && !Running->Stack.empty() && !Running->IsWaiting &&
           !Ref.stopped();
           --Left) {
        step();
        Moved = true;
      }
    }
    for (unsigned Start = 0; Start < Count; Start += WarpSize)
      Moved |=
          meet(MutableArrayRef(Threads).drop_front(Start).take_front(WarpSize),
               /*IsWarp=*/true);
    Moved |= meet(Threads, /*IsWarp=*/false);
  }
  for (const Thread &T : Threads)
    if (T.IsWaiting) {
      Ref.Current = &*T.Stack.back().At;
      Ref.undefined("a wait that not all threads share");
    }
  Running = nullptr;
}
