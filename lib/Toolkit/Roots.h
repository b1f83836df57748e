//===- Roots.h - The folders that may hold CUDA ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TOOLKIT_ROOTS_H
#define NVVMIFY_LIB_TOOLKIT_ROOTS_H

#include "nvvmify/Options.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace nvvmify {

struct Root {
  std::string Path;
  /// What pointed here, such as "CUDA_HOME" or "pip".
  std::string FoundBy;
  /// Whether the user named this folder as the toolkit.
  bool IsChosen = false;
};

/// Visits the roots in order of preference, until \p Visit returns true.
void forEachRoot(const Options &Opts,
                 llvm::function_ref<bool(const Root &)> Visit);

/// All the options and environment variables on which the roots depend.
std::string rootSettings(const Options &Opts);

/// The sorted paths in \p Dir whose names start with \p Prefix.
std::vector<std::string> listFolder(const llvm::Twine &Dir,
                                    llvm::StringRef Prefix);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TOOLKIT_ROOTS_H
