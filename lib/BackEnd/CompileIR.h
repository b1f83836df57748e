//===- CompileIR.h - Running libNVVM, and checking its word ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BACKEND_COMPILEIR_H
#define NVVMIFY_LIB_BACKEND_COMPILEIR_H

#include "FrontEnd/FrontEnd.h"

namespace nvvmify {

/// Gives PTX or LTO-IR.
llvm::Expected<Input> compileIR(Step &S, const NVVMUnit &Unit, Arch Target,
                                bool ForLTO);

/// Runs libNVVM's verifier, whose remarks go to the log.
llvm::Error verifyIR(Step &S, const NVVMUnit &Unit, Arch Target);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BACKEND_COMPILEIR_H
