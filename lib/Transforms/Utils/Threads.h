//===- Threads.h - Operations that involve other threads ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An operation may be an instruction, an intrinsic or inline PTX. A call of a
// function that can't be seen may hold any.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_UTILS_THREADS_H
#define NVVMIFY_LIB_TRANSFORMS_UTILS_THREADS_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instructions.h"

namespace nvvmify {

/// Whether \p I names a PTX instruction that has one of \p Opcodes or one of
/// \p Modifiers. NVVM's intrinsics are named after their instructions.
bool names(const llvm::Instruction &I, llvm::ArrayRef<llvm::StringRef> Opcodes,
           llvm::ArrayRef<llvm::StringRef> Modifiers = {});

/// Whether \p F may do anything: another input may supply its code, and it is
/// no intrinsic and no function of libdevice or the driver.
bool isUnknownCode(const llvm::Function &F);

/// Whether \p I is a barrier, or an exchange of values within a warp. What it
/// does depends on which threads reach it together.
bool isRendezvous(const llvm::Instruction &I);

/// Whether threads must reach \p I together, as with a rendezvous or a matrix
/// operation.
bool isCollective(const llvm::Instruction &I);

/// The strongest ordering that the atomic instruction \p I asks for.
llvm::AtomicOrdering orderingOf(const llvm::Instruction &I);

/// Whether other threads' stores may become visible at \p I, or this one's.
bool ordersMemory(const llvm::Instruction &I);

/// The functions that may run an instruction of some kind, at any depth.
class FunctionsThatRun {
public:
  using Kind = bool (*)(const llvm::Instruction &);

  FunctionsThatRun(const llvm::Module &M, Kind IsWanted);

  bool contains(const llvm::Function *F) const { return Found.contains(F); }

  /// Whether \p I is of the kind, or calls one of the functions.
  bool reachedBy(const llvm::Instruction &I) const;

private:
  Kind IsWanted;
  llvm::SmallPtrSet<const llvm::Function *, 16> Found;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_UTILS_THREADS_H
