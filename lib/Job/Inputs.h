//===- Inputs.h - Reading and vetting inputs ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_JOB_INPUTS_H
#define NVVMIFY_LIB_JOB_INPUTS_H

#include "nvvmify/Artifact.h"

namespace nvvmify {

/// Makes text UTF-8 with plain line ends, settles the input's kind, and refuses
/// what no later stage could read.
llvm::Error prepareInput(Input &In);

/// Puts the bitcode in an archive, such as a Rust library, in its place, as
/// lazy inputs. The archive stays if it also has objects from nvcc.
std::vector<Input> unpackBitcodeArchives(std::vector<Input> Inputs);

} // namespace nvvmify

#endif // NVVMIFY_LIB_JOB_INPUTS_H
