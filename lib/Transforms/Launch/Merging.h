//===- Merging.h - Whether blocks and threads can be merged ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_LAUNCH_MERGING_H
#define NVVMIFY_LIB_TRANSFORMS_LAUNCH_MERGING_H

#include "Support/Facts.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

namespace nvvmify {

/// What the specialize pass leaves on a kernel for later passes: the facts to
/// merge by, and that it has bounded the index of the block.
inline constexpr llvm::StringLiteral CoarsenAttribute = "nvvmify-coarsen",
                                     GridAttribute = "nvvmify-grid";

/// Which axis of the special register \p Register a call of \p Callee reads.
std::optional<unsigned> axisRead(const llvm::Value &Callee,
                                 llvm::StringRef Register);

/// Tells \p F that the register \p Index counts up to \p Shape.
void fixShape(llvm::Function &F, llvm::StringRef Index, Dim3 Shape);

/// Whether \p I is a barrier or an operation of a whole warp. Unlike
/// isCollective, it doesn't go by `convergent`, which clang puts on every call.
bool involvesOthers(const llvm::Instruction &I);

/// Whether \p I has no effect outside the thread's own variables.
bool isPrivateWork(const llvm::Instruction &I);

/// Inlines into \p Kernel all that merging must see.
void prepareForMerging(llvm::Function &Kernel);

/// The shared variables that the instructions of \p F name.
llvm::SetVector<llvm::GlobalVariable *> sharedVariablesOf(llvm::Function &F);

/// Each gives a reason, or nothing. They take a kernel that has been prepared.
std::string whyItMayWait(llvm::Function &Kernel);
std::string whyNotMerge(llvm::Function &Kernel, Merging How);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_LAUNCH_MERGING_H
