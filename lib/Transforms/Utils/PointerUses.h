//===- PointerUses.h - Where a pointer goes -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_UTILS_POINTERUSES_H
#define NVVMIFY_LIB_TRANSFORMS_UTILS_POINTERUSES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Instructions.h"

namespace nvvmify {

/// Whether \p Matters holds for a use of one of \p Pointers, or of a pointer
/// made from one. Offsets, casts, selects, and the arguments and results of
/// functions whose bodies are known are followed, and not shown to \p Matters.
/// A phi is shown, and then followed.
bool anyUseOfPointers(llvm::ArrayRef<const llvm::Value *> Pointers,
                      llvm::function_ref<bool(const llvm::Use &)> Matters);

inline bool
anyUseOfPointer(const llvm::Value &Pointer,
                llvm::function_ref<bool(const llvm::Use &)> Matters) {
  return anyUseOfPointers(&Pointer, Matters);
}

/// Whether a pointer made from \p Pointer has an offset that is not constant.
bool isIndexed(const llvm::Value &Pointer);

/// Whether the address that \p Alloca gives in one iteration of a loop may be
/// used in a later one.
bool mayOutliveIteration(const llvm::AllocaInst &Alloca);

/// Whether \p U is the address of a plain load, or the source of a copy.
bool onlyReads(const llvm::Use &U);

/// Whether that holds for all that is done with \p Pointer.
bool isOnlyRead(const llvm::Value &Pointer);

/// Whether anything may write through \p Pointer, or through a copy of it.
bool mayBeStoredThrough(const llvm::Value &Pointer);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_UTILS_POINTERUSES_H
