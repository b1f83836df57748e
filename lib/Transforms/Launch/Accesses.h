//===- Accesses.h - What a kernel does with its arguments -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_LAUNCH_ACCESSES_H
#define NVVMIFY_LIB_TRANSFORMS_LAUNCH_ACCESSES_H

#include "Support/Profile.h"

namespace llvm {
class Function;
} // namespace llvm

namespace nvvmify {

/// Asks the measure-reach pass to act on a kernel.
inline constexpr llvm::StringLiteral ReachAttribute = "nvvmify-measure-reach";

/// Fills in the slots of \p P, and the reasons that concern memory. The kernel
/// has been through prepareForMerging. Returns whether it is known where each
/// of its accesses goes.
bool describeAccesses(llvm::Function &Kernel, Profile &P);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_LAUNCH_ACCESSES_H
