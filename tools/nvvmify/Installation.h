//===- Installation.h - Where nvvmify's own files are ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_NVVMIFY_INSTALLATION_H
#define NVVMIFY_TOOLS_NVVMIFY_INSTALLATION_H

#include "nvvmify/Options.h"

namespace nvvmify::tool {

struct InstalledPart {
  llvm::StringRef Name;
  /// Empty if this installation lacks the part.
  std::string Path;
};

/// Those of the build tree, prefix or Python package that holds this program.
std::vector<InstalledPart> installedParts();

llvm::Expected<std::string> installedPath(llvm::StringRef Name);

/// What makes clang build a CUDA program with this installation, and with the
/// first toolkit that has all that clang needs.
llvm::Expected<std::vector<std::string>> clangFlags(const Options &Opts);

} // namespace nvvmify::tool

#endif // NVVMIFY_TOOLS_NVVMIFY_INSTALLATION_H
