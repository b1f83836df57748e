//===- Initializers.h - Variables as bytes --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_UTILS_INITIALIZERS_H
#define NVVMIFY_LIB_TRANSFORMS_UTILS_INITIALIZERS_H

#include "Support/Errata.h"

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Constant;
class DataLayout;
class GlobalVariable;
class Type;
} // namespace llvm

namespace nvvmify {

/// Whether PTX can state this value in an initializer: a function, or a
/// variable in global or constant memory plus a positive offset, as a 64-bit
/// pointer or integer.
bool isStaticAddress(const llvm::Constant *C, const llvm::DataLayout &DL,
                     Errata Workarounds = {});

/// Whether libNVVM lays out and prints initializers of this type rightly. See
/// Erratum::OddInitializer.
bool isPlainData(llvm::Type *T);

/// A value that only running code can put in a variable.
struct LateValue {
  uint64_t Offset;
  llvm::Constant *Value;
};

/// Restates the initializer of \p GV as runs of bytes between addresses, laid
/// out by \p DL. It then means the same under any data layout.
llvm::SmallVector<LateValue> flattenInitializer(llvm::GlobalVariable &GV,
                                                const llvm::DataLayout &DL);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_UTILS_INITIALIZERS_H
