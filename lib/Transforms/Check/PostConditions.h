//===- PostConditions.h - What each phase promises ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_CHECK_POSTCONDITIONS_H
#define NVVMIFY_LIB_TRANSFORMS_CHECK_POSTCONDITIONS_H

#include "Transforms/Passes.h"

namespace llvm {
class GlobalValue;
class Instruction;
} // namespace llvm

namespace nvvmify {

// Each reports what the phases up to \p Last should have left otherwise.

void checkPostConditions(const llvm::Instruction &I, Phase Last, Context &Ctx);

/// Leaves out the instructions of a function.
void checkPostConditions(const llvm::GlobalValue &GV, Phase Last, Context &Ctx);

/// Tests the triple, the data layout and the lists that the passes add.
void checkHeader(const llvm::Module &M, Phase Last, Context &Ctx);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_CHECK_POSTCONDITIONS_H
