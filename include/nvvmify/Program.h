//===- Program.h - Compiling sources --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_PROGRAM_H
#define NVVMIFY_PROGRAM_H

#include "nvvmify/Artifact.h"
#include "nvvmify/Options.h"

namespace llvm {
class Module;
} // namespace llvm

namespace nvvmify {

/// Inputs that compile into one output.
///
/// The IR inputs are linked into one module, which libNVVM compiles. CUDA C++
/// goes through NVRTC. Where the output needs it, the results are then linked
/// with each other and with any compiled inputs.
///
/// A Program owns copies of its inputs. Different threads may compile at once.
class Program {
public:
  explicit Program(Options Opts = {}) : Opts(std::move(Opts)) {}

  Program &add(Input In);
  llvm::Error addFile(llvm::StringRef Path, bool Lazy = false);

  /// Adds a copy of \p M as it is now, under its module identifier.
  llvm::Error addModule(const llvm::Module &M, bool Lazy = false);

  Program &onProgress(ProgressCallback Callback);
  Program &cancelWhen(CancelCallback Callback);

  /// Finds all that can't be compiled for the target, and needs no CUDA.
  /// Returns the warnings.
  llvm::Expected<std::vector<Diagnostic>> check() const;

  /// Asks libNVVM's own verifier, and returns its log. It is stricter than
  /// libNVVM's compiler, so this is mostly of use with the raw option.
  llvm::Expected<std::string> verify() const;

  llvm::Expected<Artifact> compile(OutputKind Kind = OutputKind::Cubin) const;

  struct Dependencies {
    std::vector<std::string> Files;
    /// False if there may be more, as when a macro names a header.
    bool IsComplete = true;
  };

  /// The files that a compile may read, other than the inputs and NVIDIA's
  /// libraries: headers, and those that options name. It errs towards too many.
  Dependencies dependencies() const;

private:
  Options Opts;
  std::vector<Input> Inputs;
  ProgressCallback Progress;
  CancelCallback ShouldCancel;
};

} // namespace nvvmify

#endif // NVVMIFY_PROGRAM_H
