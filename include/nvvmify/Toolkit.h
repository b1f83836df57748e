//===- Toolkit.h - What is installed of CUDA ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLKIT_H
#define NVVMIFY_TOOLKIT_H

#include "nvvmify/Diagnostic.h"
#include "nvvmify/Options.h"

namespace nvvmify {

/// What nvvmify would use. Unknown parts are empty.
struct ToolkitInfo {
  struct Piece {
    /// "libNVVM", "libdevice", "nvJitLink", "NVRTC", "nvFatbin", "headers" or
    /// "driver".
    std::string Name;
    std::string Path;
    /// The CUDA release, as in "13.0". For the driver, the newest it supports.
    std::string Version;
    /// What pointed to it, such as "CUDA_HOME" or "pip".
    std::string FoundBy;
    /// Why it can't be used, if so.
    std::optional<Diagnostic> Problem;
  };

  struct GPU {
    std::string Name;
    std::string Arch;
    /// In bytes.
    uint64_t Memory = 0;
  };

  std::vector<Piece> Pieces;
  /// What libNVVM compiles for, and the version of the PTX that it writes.
  std::vector<Arch> Archs;
  std::string PTXVersion;
  std::vector<GPU> GPUs;
  /// On settings that were passed over, and pieces that don't fit each other.
  std::vector<Diagnostic> Warnings;
};

/// Finds and loads every piece. Of the options, only cuda-path and
/// site-packages matter.
ToolkitInfo describeToolkit(const Options &Opts = {});

/// The versions of NVVM IR and of its debug metadata that a libNVVM reads.
struct NVVMIRVersions {
  int Major = 0;
  int Minor = 0;
  int DebugMajor = 0;
  int DebugMinor = 0;

  /// Loads libNVVM, and no other piece.
  static llvm::Expected<NVVMIRVersions> get(const Options &Opts = {});
};

} // namespace nvvmify

#endif // NVVMIFY_TOOLKIT_H
