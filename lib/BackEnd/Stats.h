//===- Stats.h - What kernels take of the GPU -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BACKEND_STATS_H
#define NVVMIFY_LIB_BACKEND_STATS_H

#include "nvvmify/Arch.h"
#include "nvvmify/Artifact.h"

namespace nvvmify {

/// Reads what ptxas logs with -v, which is the only source for spills.
std::vector<KernelStats> readAssemblerStats(llvm::StringRef Log, Arch Target);

/// The assembler sees each function alone. This raises the figures for
/// \p Target to those of the linked \p Cubin, which count what a kernel calls
/// and the shared variables that it doesn't own.
void addLinkedStats(std::vector<KernelStats> &All, llvm::StringRef Cubin,
                    Arch Target);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BACKEND_STATS_H
