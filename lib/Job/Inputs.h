//===- Inputs.h - Telling what an input is --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_JOB_INPUTS_H
#define NVVMIFY_LIB_JOB_INPUTS_H

#include "nvvmify/Artifact.h"

namespace nvvmify {

inline constexpr uint64_t MaxInputSize = 512 << 20;

/// Makes text UTF-8 with plain line ends, settles the input's kind, and refuses
/// what no later stage could read.
llvm::Error prepareInput(Input &In);

/// As in "'x' is a cubin".
llvm::StringRef describe(InputKind Kind);

} // namespace nvvmify

#endif // NVVMIFY_LIB_JOB_INPUTS_H
