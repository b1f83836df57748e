//===- Signature.h - What a call passes -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_SIGNATURE_H
#define NVVMIFY_LIB_SUPPORT_SIGNATURE_H

#include "llvm/ADT/SmallVector.h"

#include <string>

namespace nvvmify {

/// The sizes in bytes of what a function takes and returns.
struct Signature {
  llvm::SmallVector<uint64_t> Parameters;
  uint64_t Result = 0;
  /// Whether PTX's array of variable arguments follows the parameters.
  bool IsVariadic = false;

  /// Whether a call that passes this gives \p Callee all that it reads, and
  /// gets what it expects.
  bool canCall(const Signature &Callee) const;

  /// As in "(4, 8) -> 4".
  std::string str() const;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_SIGNATURE_H
