//===- Bodies.h - Reshaping a kernel's body -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_LAUNCH_BODIES_H
#define NVVMIFY_LIB_TRANSFORMS_LAUNCH_BODIES_H

#include "Support/Facts.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"

namespace nvvmify {

/// \p F and the functions that it calls directly, at any depth.
llvm::SetVector<llvm::Function *> functionsReached(llvm::Function &F);

/// Inlines the calls in \p F, up to a limit of size, and puts its variables in
/// registers. A `noinline` callee stays unless \p Needed says otherwise.
void flatten(llvm::Function &F,
             llvm::function_ref<bool(const llvm::Function &)> Needed = nullptr);

/// Moves the blocks of \p F to a new function, which has parameters of the
/// types
/// \p More after those of \p F. It is only fit to be given to inlineBack.
llvm::Function *moveBody(llvm::Function &F, llvm::ArrayRef<llvm::Type *> More);

/// Inlines the one call of \p Body, and erases it.
void inlineBack(llvm::Function &Body);

/// The address of such a parameter matters, as that of a tensor map does.
bool isGridConstant(const llvm::Argument &A);

/// Gives \p Kernel a copy of each `byval` parameter that it may write to.
void copyWrittenParameters(llvm::Function &Kernel);

/// The number or the pointer that starts at a place in \p Kernel's parameters,
/// or null.
llvm::Type *typeAt(const llvm::Function &Kernel, Place At);

/// The place in its function's parameters that \p V is read from, if any.
std::optional<Place> placeOf(const llvm::Value &V);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_LAUNCH_BODIES_H
