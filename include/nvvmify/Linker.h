//===- Linker.h - Linking compiled code -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LINKER_H
#define NVVMIFY_LINKER_H

#include "nvvmify/Artifact.h"
#include "nvvmify/Options.h"

namespace nvvmify {

/// Links PTX, cubins, fatbins, LTO-IR, host objects and archives.
class Linker {
public:
  explicit Linker(Options Opts = {}) : Opts(std::move(Opts)) {}

  Linker &add(Input In);
  llvm::Error addFile(llvm::StringRef Path);

  /// Adds a Program's output. The link's result then describes its kernels too.
  Linker &add(const Artifact &Compiled, llvm::StringRef Name);

  Linker &cancelWhen(CancelCallback Callback);

  /// The linker that link() would use: never LinkerBackend::Auto.
  llvm::Expected<LinkerBackend> backend() const;

  /// Gives a cubin, a fatbin or, with LTO, linked PTX.
  llvm::Expected<Artifact> link(OutputKind Kind = OutputKind::Cubin) const;

private:
  Options Opts;
  std::vector<Input> Inputs;
  std::vector<KernelInfo> Kernels;
  std::map<std::string, std::string> Renames;
  CancelCallback ShouldCancel;
};

} // namespace nvvmify

#endif // NVVMIFY_LINKER_H
