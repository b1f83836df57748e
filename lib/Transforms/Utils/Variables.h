//===- Variables.h - Putting variables in registers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_UTILS_VARIABLES_H
#define NVVMIFY_LIB_TRANSFORMS_UTILS_VARIABLES_H

#include "Transforms/Utils/RunPass.h"

#include "llvm/IR/IRBuilder.h"

namespace nvvmify {

/// Runs SROA on the \p Wanted functions. Unlike SROA alone, and like libNVVM's,
/// this keeps what `!range` says of a variable's value. It also
/// sees through a copy from one of two variables.
void promoteVariables(llvm::Module &M, FunctionFilter Wanted);

/// Has the uses of the `byval` parameter \p A go to a copy, which \p B makes.
llvm::Value *copyParameter(llvm::IRBuilderBase &B, llvm::Argument &A,
                           llvm::Type *T, llvm::Align Alignment);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_UTILS_VARIABLES_H
