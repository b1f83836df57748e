//===- Writer.h - The LLVM 7 bitcode writer -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BITCODE_WRITER_H
#define NVVMIFY_LIB_BITCODE_WRITER_H

#include "Support/Errata.h"

#include "llvm/Support/Error.h"

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace nvvmify {

/// Serializes \p M as LLVM 7 bitcode with typed pointers, which every libNVVM
/// reads. The module must have passed the checker, and is not changed.
llvm::Expected<std::string> writeNVVMBitcode(const llvm::Module &M,
                                             Errata Workarounds = {});

} // namespace nvvmify

#endif // NVVMIFY_LIB_BITCODE_WRITER_H
