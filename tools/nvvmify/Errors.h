//===- Errors.h - The command's own errors --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_NVVMIFY_ERRORS_H
#define NVVMIFY_TOOLS_NVVMIFY_ERRORS_H

#include "nvvmify/Diagnostic.h"

#include "llvm/ADT/Twine.h"

namespace nvvmify::tool {

/// A failure with one error, which is in \p File if that is given.
inline llvm::Error failure(FailureKind Kind, const llvm::Twine &Message,
                           const llvm::Twine &Hint = "",
                           llvm::StringRef File = "") {
  Diagnostic D;
  D.Message = Message.str();
  D.Hint = Hint.str();
  D.Module = File;
  return llvm::make_error<Failure>(Kind, std::vector{std::move(D)});
}

/// An error in what the user typed.
inline llvm::Error usageError(const llvm::Twine &Message,
                              const llvm::Twine &Hint = "") {
  return failure(FailureKind::Usage, Message, Hint);
}

} // namespace nvvmify::tool

#endif // NVVMIFY_TOOLS_NVVMIFY_ERRORS_H
