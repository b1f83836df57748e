//===- WholeProgram.h - Assembling PTX that needs no link -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BACKEND_WHOLEPROGRAM_H
#define NVVMIFY_LIB_BACKEND_WHOLEPROGRAM_H

#include "Job/Step.h"
#include "Toolkit/NVJitLink.h"

namespace nvvmify {

/// Gives a cubin whose code is as good as nvcc's, if \p Parts are the PTX of
/// a whole job and need nothing else. Gives nothing if an ordinary link would
/// do as well, and leaves any trouble for that link to find.
std::optional<Reply> assembleWhole(const Step &S, const NVJitLink &JIT,
                                   llvm::ArrayRef<const Input *> Parts,
                                   Arch Target);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BACKEND_WHOLEPROGRAM_H
