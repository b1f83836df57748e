//===- CompileCUDA.h - Running NVRTC --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BACKEND_COMPILECUDA_H
#define NVVMIFY_LIB_BACKEND_COMPILECUDA_H

#include "Job/Step.h"

namespace nvvmify {

/// Gives relocatable PTX, or LTO-IR.
llvm::Expected<Input> compileCUDA(Step &S, const Input &Source, Arch Target,
                                  bool ForLTO);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BACKEND_COMPILECUDA_H
