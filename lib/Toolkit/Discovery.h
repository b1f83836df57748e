//===- Discovery.h - Finding the pieces of CUDA ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TOOLKIT_DISCOVERY_H
#define NVVMIFY_LIB_TOOLKIT_DISCOVERY_H

#include "nvvmify/Diagnostic.h"
#include "nvvmify/Options.h"

namespace nvvmify {

enum class Piece { NVVM, LibDevice, NVJitLink, NVRTC, NVFatbin, Headers };

/// The piece's name, as NVIDIA spells it.
llvm::StringRef pieceName(Piece P);

struct Location {
  /// A file or, for headers, a folder.
  std::string Path;
  /// The folder in which the search started, and what pointed there.
  std::string Root;
  std::string FoundBy;
  /// fileIdentity(Path) when the piece was first found.
  std::string Identity;
  /// On settings that the search had to pass over.
  std::vector<Diagnostic> Warnings;
};

/// Finds a piece, and loads nothing. What is found is remembered for as long as
/// the options and the environment stay the same.
llvm::Expected<Location> locate(Piece P, const Options &Opts);

/// The toolkit's folders of headers, of which there may be none.
std::vector<std::string> toolkitIncludeDirs(const Options &Opts);

/// The real path, size and time of a file, which change when it is replaced.
std::string fileIdentity(llvm::StringRef Path);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TOOLKIT_DISCOVERY_H
