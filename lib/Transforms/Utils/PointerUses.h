//===- PointerUses.h - Where a pointer goes -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_UTILS_POINTERUSES_H
#define NVVMIFY_LIB_TRANSFORMS_UTILS_POINTERUSES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Use.h"

namespace nvvmify {

/// Whether \p Matters holds for a use of \p Pointer, or of a pointer made from
/// it. Offsets, casts, selects and the arguments of functions whose bodies are
/// known are followed, and not shown to \p Matters. A phi is shown, and then
/// followed.
bool anyUseOfPointer(const llvm::Value &Pointer,
                     llvm::function_ref<bool(const llvm::Use &)> Matters);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_UTILS_POINTERUSES_H
