//===- Errors.h - Making diagnostics and errors ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_ERRORS_H
#define NVVMIFY_LIB_SUPPORT_ERRORS_H

#include "nvvmify/Diagnostic.h"

#include "llvm/ADT/Twine.h"

namespace nvvmify {

inline constexpr llvm::StringLiteral EmptyOutputWarning =
    "the output has no kernel, function or variable";
inline constexpr llvm::StringLiteral EmptyModuleWarning =
    "the module has no functions or variables";
inline constexpr llvm::StringLiteral NoDebugInfoWarning =
    "the module has no full debug info to keep";

Diagnostic diagnose(Severity Level, const llvm::Twine &Message,
                    const llvm::Twine &Hint = "");

llvm::Error fail(FailureKind Kind, const llvm::Twine &Message,
                 const llvm::Twine &Hint = "");

/// An error in the input called \p Module.
llvm::Error failIn(llvm::StringRef Module, const llvm::Twine &Message,
                   const llvm::Twine &Hint = "");

llvm::Error cancelled();

void appendLogs(LinkerLogs &To, const LinkerLogs &More);

/// \p Name in single quotes.
std::string quote(llvm::StringRef Name);

/// \p Text with control characters and invalid UTF-8 escaped, so that it can
/// go to a terminal or into JSON. Line breaks and tabs stay if \p MultiLine.
std::string printable(llvm::StringRef Text, bool MultiLine = false);

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_ERRORS_H
