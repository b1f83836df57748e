//===- Discovery.h - Finding the pieces of CUDA ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TOOLKIT_DISCOVERY_H
#define NVVMIFY_LIB_TOOLKIT_DISCOVERY_H

#include "nvvmify/Diagnostic.h"
#include "nvvmify/Options.h"

#include <memory>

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
  /// The fileIdentity of the piece, and of the files that it loads in turn.
  std::string Identity, Companions;
  /// On settings that the search had to pass over.
  std::vector<Diagnostic> Warnings;
};

/// Finds a piece, and loads nothing. What is found is remembered for as long as
/// that file, the options and the environment stay the same.
llvm::Expected<Location> locate(Piece P, const Options &Opts);

/// The same for several pieces, of which those that are missing give null.
std::vector<std::shared_ptr<const Location>>
locateAll(llvm::ArrayRef<Piece> Pieces, const Options &Opts);

/// For a piece that this process now holds in memory: jobs without isolation
/// keep to it, whatever becomes of its file.
void keepLocation(Piece P, const Options &Opts, const Location &Where);

/// Has the next search start afresh, but for the pieces that are kept.
void forgetLocations();

/// The toolkit's folders of headers, of which there may be none.
std::vector<std::string> toolkitIncludeDirs(const Options &Opts);

/// The real path, size and time of a file, which change when it is replaced.
std::string fileIdentity(llvm::StringRef Path);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TOOLKIT_DISCOVERY_H
