//===- Versions.h - IR of other LLVMs than ours ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM 22 reads all older bitcode, but not all older text, and nothing newer.
// Such input is translated to what it does read, token by token or record by
// record. What has no spelling there gets a marker, which finishTranslation
// replaces once the module is parsed. Changes.def lists what can be a table.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_VERSIONS_VERSIONS_H
#define NVVMIFY_LIB_VERSIONS_VERSIONS_H

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

#include <optional>

namespace llvm {
class Module;
} // namespace llvm

namespace nvvmify {

inline constexpr unsigned OldestLLVM = 7, NewestLLVM = 23;

/// Text that LLVM 22 has refused, in its spelling and with the same lines.
/// \p Unknown holds what it has called invalid in debug info, which is dropped:
/// flags, and fields as "!DINode(field:".
std::string translateText(llvm::StringRef Text,
                          const llvm::StringSet<> &Unknown);

/// The member of that set for a parser's \p Message at \p Offset, if any.
std::optional<std::string> unknownDebugInfo(llvm::StringRef Text, size_t Offset,
                                            llvm::StringRef Message);

/// What wrote the text or the bitcode \p IR, if it says that this was newer
/// than LLVM 22.
std::optional<std::string> newerProducer(llvm::StringRef IR);

/// Newer bitcode as LLVM 22 would have written it.
llvm::Expected<std::string> translateBitcode(llvm::StringRef Bitcode);

/// Replaces the markers, and restates newer intrinsics and debug info. \p M
/// need not be valid yet.
llvm::Error finishTranslation(llvm::Module &M, bool WasTranslated);

} // namespace nvvmify

#endif // NVVMIFY_LIB_VERSIONS_VERSIONS_H
