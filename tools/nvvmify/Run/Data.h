//===- Data.h - The values and buffers of a launch ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_NVVMIFY_RUN_DATA_H
#define NVVMIFY_TOOLS_NVVMIFY_RUN_DATA_H

#include "Run/Argument.h"
#include "nvvmify/Runtime.h"

namespace nvvmify::tool {

class RunData {
public:
  /// Reads kernel arguments, "NAME=BUFFER" for globals, and the files in them.
  static llvm::Expected<RunData> read(llvm::ArrayRef<llvm::StringRef> Arguments,
                                      llvm::ArrayRef<llvm::StringRef> Globals);

  /// As checkArguments, and also refuses what is likelier a slip than meant.
  llvm::Error check(const KernelInfo &Signature) const;

  /// Makes and fills the buffers, and sets the globals.
  llvm::Error upload(const LoadedModule &Code);

  std::vector<KernelArg> arguments() const;

  /// Prints and saves the buffers that ask for it.
  llvm::Error download() const;

private:
  struct Array {
    std::string Label;
    BufferSpec Spec;
    /// The argument that holds its address. A global has none.
    std::optional<size_t> Argument;
    std::optional<Buffer> Memory;
  };

  llvm::Error addArray(std::string Label, BufferSpec Spec,
                       std::optional<size_t> Argument);
  llvm::Error addArgument(llvm::StringRef Text);
  llvm::Error addGlobal(llvm::StringRef Text);

  std::vector<RunArgument> Arguments;
  std::vector<Array> Arrays;
};

} // namespace nvvmify::tool

#endif // NVVMIFY_TOOLS_NVVMIFY_RUN_DATA_H
