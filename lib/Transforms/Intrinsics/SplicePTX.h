//===- SplicePTX.h - A PTX function as inline PTX -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_INTRINSICS_SPLICEPTX_H
#define NVVMIFY_LIB_TRANSFORMS_INTRINSICS_SPLICEPTX_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace nvvmify {

/// In a function to be spliced, a global variable with this name and a number
/// stands for that operand of the inline PTX. Accesses to it must be volatile.
inline constexpr llvm::StringLiteral OperandMarker = "__operand_";

/// Turns the first function in \p PTX into the text of an LLVM inline asm, and
/// moves \p PTX past it. The function must take and return nothing. Fails if it
/// is malformed, or needs a stack or a call.
std::optional<std::string> spliceFunction(llvm::StringRef &PTX);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_INTRINSICS_SPLICEPTX_H
