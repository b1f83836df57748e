//===- ParseIR.h - Reading LLVM IR that nobody vouches for ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FRONTEND_PARSEIR_H
#define NVVMIFY_LIB_FRONTEND_PARSEIR_H

#include "Job/Step.h"

#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace nvvmify {

/// A context whose diagnostics become warnings of \p S. LLVM's default handler
/// would print them, and exit on an error.
std::unique_ptr<llvm::LLVMContext> makeContext(Step &S);

/// Parses and verifies text or bitcode that has been through prepareInput.
llvm::Expected<std::unique_ptr<llvm::Module>>
parseIR(const Input &In, llvm::LLVMContext &C, Step &S);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FRONTEND_PARSEIR_H
