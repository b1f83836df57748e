//===- CompileIR.h - Running libNVVM, and checking its word ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BACKEND_COMPILEIR_H
#define NVVMIFY_LIB_BACKEND_COMPILEIR_H

#include "FrontEnd/FrontEnd.h"

namespace nvvmify {

class LibNVVM;

/// Gives PTX or LTO-IR.
llvm::Expected<Input> compileIR(Step &S, const NVVMUnit &Unit, Arch Target,
                                bool ForLTO);

/// Runs libNVVM's verifier, whose remarks go to the log.
llvm::Error verifyIR(Step &S, const NVVMUnit &Unit, Arch Target);

/// libNVVM has no call that tells its toolkit, but the PTX that it writes does.
struct NVVMVersion {
  /// As in "13.0", or "unknown".
  std::string Release;
  /// Times ten.
  unsigned PTX = 0;
};

NVVMVersion versionOf(const LibNVVM &NVVM);
std::vector<Arch> archsOf(const LibNVVM &NVVM);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BACKEND_COMPILEIR_H
