//===- Constants.h - What constant memory is known to hold ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The plugin reports the writes to a __constant__ variable only if it sees all
// of them. A variable is named by its context's ID and its address.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_RUNTIME_CONSTANTS_H
#define NVVMIFY_LIB_RUNTIME_CONSTANTS_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace nvvmify {

using ConstantID = std::pair<uint64_t, uint64_t>;

/// Without \p Bytes, the variable's contents are unknown from now on.
void noteConstantWrite(ConstantID Variable, const void *Owner, size_t Size,
                       size_t Offset, std::optional<llvm::StringRef> Bytes);

/// For when the library \p Owner goes, and another may get its addresses.
void forgetConstants(const void *Owner);

/// Empty if they are unknown.
std::string constantContents(ConstantID Variable);

/// This changes whenever some contents do.
uint64_t constantsVersion();

} // namespace nvvmify

#endif // NVVMIFY_LIB_RUNTIME_CONSTANTS_H
