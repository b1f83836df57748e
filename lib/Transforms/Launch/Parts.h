//===- Parts.h - Facts about numbers and pointers in parameters -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_LAUNCH_PARTS_H
#define NVVMIFY_LIB_TRANSFORMS_LAUNCH_PARTS_H

#include "Transforms/Context.h"

#include "llvm/ADT/APInt.h"

namespace llvm {
class Function;
class Type;
} // namespace llvm

namespace nvvmify {

/// The bits of \p Text as a value of type \p T.
std::optional<llvm::APInt> parseValue(llvm::StringRef Text, llvm::Type *T);

/// Checks the Parts of \p S against the kernel, and spells their values as the
/// loader wants them. Returns whether they fit.
bool checkParts(const llvm::Function &Kernel, Specialization &S, Context &Ctx);

/// Has the kernel use the Parts, which must have passed that check.
void applyParts(llvm::Function &Kernel, const Specialization &S);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_LAUNCH_PARTS_H
