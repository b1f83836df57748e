//===- Reduce.h - Making a failing case smaller ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_REDUCE_H
#define NVVMIFY_TOOLS_DEV_FUZZ_REDUCE_H

#include "Compare.h"

namespace fuzz {

/// A copy of \p C with only these kernels and what they use.
Case extractKernels(const Case &C, llvm::ArrayRef<llvm::Function *> Kernels);

/// Cuts a case down to about the statement on which the kernel of \p V fails,
/// and updates the reason. It takes only a few compiles, since a GPU host may
/// have no llvm-reduce.
Case reduce(const Case &C, const Route &R, Verdict &V);

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_REDUCE_H
