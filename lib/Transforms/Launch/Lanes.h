//===- Lanes.h - What differs between the threads that are merged ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The threads whose work one thread does are its lanes. They run in lockstep:
// each instruction runs for all lanes before the next, so their loads are in
// flight together, and what they have in common is computed once. That ends at
// a branch that they may take differently, in one of two ways:
//
// - A test of the index, such as a bounds check, nearly always comes out the
// same.
//   If nothing has been written yet and the lanes disagree, the thread gives up
//   and starts again, one lane at a time.
// - Otherwise the lanes take turns, until all ways from the branch meet again.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_LAUNCH_LANES_H
#define NVVMIFY_LIB_TRANSFORMS_LAUNCH_LANES_H

#include "Support/Facts.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"

namespace nvvmify {

class Lanes {
public:
  /// \p Kernel has been through prepareForMerging.
  Lanes(llvm::Function &Kernel, Merging How);

  /// Why the lanes can't be run so, if they can't.
  const std::string &obstacle() const { return Obstacle; }

  bool differs(const llvm::Value *V) const { return Levels.contains(V); }

  /// The blocks that each lane runs alone after a branch, and where they meet.
  struct Region {
    llvm::SetVector<llvm::BasicBlock *> Blocks;
    llvm::BasicBlock *Join = nullptr;
  };

  /// Null if lanes don't take turns after the branch that ends \p BB.
  const Region *turnsAfter(const llvm::BasicBlock *BB) const {
    auto Found = Turns.find(BB);
    return Found == Turns.end() ? nullptr : &Found->second;
  }

private:
  /// Whether a value differs by the index alone, or by what memory holds too.
  enum Level { Same, ByIndex, ByData };

  void raise(const llvm::Value *V, Level To);
  void visitBranch(llvm::BasicBlock *BB, Level Condition);
  Region regionAfter(llvm::BasicBlock *BB) const;

  llvm::DominatorTree Before;
  llvm::PostDominatorTree After;
  llvm::LoopInfo Loops;
  /// The blocks at whose end it is too late to start again.
  llvm::SetVector<const llvm::BasicBlock *> Committed;
  llvm::DenseMap<const llvm::Value *, Level> Levels;
  llvm::SmallVector<const llvm::Value *> Pending;
  llvm::DenseMap<const llvm::BasicBlock *, Region> Turns;
  std::string Obstacle;
};

/// The values that stand for \p Kernel's own in one lane.
using LaneValues = llvm::DenseMap<const llvm::Value *, llvm::Value *>;

/// Builds, from the end of \p Start in another function on, the work of all
/// lanes of \p Kernel. It ends at \p Done or, having written nothing, at \p
/// GiveUp.
void buildLockstep(llvm::Function &Kernel, const Lanes &Analysis,
                   llvm::ArrayRef<LaneValues> Given, llvm::BasicBlock *Start,
                   llvm::BasicBlock *Done, llvm::BasicBlock *GiveUp);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_LAUNCH_LANES_H
