//===- NVVMAtomics.h - libNVVM's own atomic intrinsics --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// To libNVVM, llvm.nvvm.atomic.load.add and its kin are relaxed, at device
// scope. LLVM's readers turn them into sequentially consistent instructions at
// system scope, and leave no trace. So they get another name while they are
// read.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FRONTEND_NVVMATOMICS_H
#define NVVMIFY_LIB_FRONTEND_NVVMATOMICS_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace nvvmify {

/// The text or bitcode \p IR with those intrinsics renamed.
/// Nothing in it moves.
std::string hideNVVMAtomics(llvm::StringRef IR);

/// Whether that may be needed.
bool mayHaveNVVMAtomics(llvm::StringRef IR);

/// Turns the calls of the renamed intrinsics into instructions.
void revealNVVMAtomics(llvm::Module &M);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FRONTEND_NVVMATOMICS_H
