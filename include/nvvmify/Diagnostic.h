//===- Diagnostic.h - Errors and warnings ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_DIAGNOSTIC_H
#define NVVMIFY_DIAGNOSTIC_H

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace nvvmify {

enum class Severity { Error, Warning, Note };

/// What happened, where, and what to do. Unknown parts are empty or zero.
struct Diagnostic {
  Severity Level = Severity::Error;
  std::string Message;
  std::string Hint;
  /// The name of the input, and the function in it.
  std::string Module;
  std::string Function;
  /// A place in the front end's source, or in the input itself.
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;

  /// The text to show to a user, without a final newline.
  std::string str() const;
};

enum class FailureKind {
  /// A bad option, or a call that the API does not allow.
  Usage,
  /// An input is malformed, or can't be compiled or linked for the target.
  Input,
  /// A piece of the CUDA toolkit is missing, or doesn't fit the others.
  Toolkit,
  /// There is no driver or GPU, or the driver refused.
  Driver,
  /// A bug in nvvmify or a library under it, such as a crash or a hang.
  Internal,
  /// The caller cancelled the compile.
  Cancelled,
};

/// The two logs of nvJitLink or of the driver's linker.
struct LinkerLogs {
  std::string Info;
  std::string Errors;
};

/// The payload of every llvm::Error that nvvmify returns.
class Failure : public llvm::ErrorInfo<Failure> {
public:
  static char ID;

  Failure(FailureKind Kind, std::vector<Diagnostic> Diagnostics,
          LinkerLogs Logs = {})
      : Kind(Kind), Diagnostics(std::move(Diagnostics)), Logs(std::move(Logs)) {
  }

  /// Consumes any error, nvvmify's or not.
  static Failure take(llvm::Error E);

  FailureKind kind() const { return Kind; }

  /// At least one error, and any warnings that came with it.
  const std::vector<Diagnostic> &diagnostics() const { return Diagnostics; }

  /// Empty unless a linker ran.
  const LinkerLogs &linkerLogs() const { return Logs; }

  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;

private:
  FailureKind Kind;
  std::vector<Diagnostic> Diagnostics;
  LinkerLogs Logs;
};

} // namespace nvvmify

#endif // NVVMIFY_DIAGNOSTIC_H
