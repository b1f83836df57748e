//===- Logs.h - Reading NVIDIA's messages ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The libraries tell much of what went wrong only as text. All knowledge of
// their wording is behind this header.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FORMATS_LOGS_H
#define NVVMIFY_LIB_FORMATS_LOGS_H

#include "nvvmify/Arch.h"
#include "nvvmify/Artifact.h"

namespace nvvmify {

/// Whether libNVVM logged an error. See Erratum::SuccessDespiteError.
bool logsError(llvm::StringRef Log);

/// The text of each warning in a log of libNVVM, ptxas or a linker.
std::vector<llvm::StringRef> readWarnings(llvm::StringRef Log);

/// The errors and warnings that NVRTC logged for the input called \p Module.
std::vector<Diagnostic> readNVRTCLog(llvm::StringRef Log,
                                     llvm::StringRef Module);

/// The causes of failure that get advice of their own.
enum class Complaint {
  Other,
  /// The library does not have the target.
  UnknownArch,
  /// An input is from a newer CUDA than the linker.
  NewerInput,
  /// An input is for an arch that does not suit the link's.
  InputForOtherArch,
  /// The debug info of two inputs clashes.
  ClashingDebugInfo,
};

Complaint complaintIn(llvm::StringRef Log);

struct UndefinedReference {
  llvm::StringRef Symbol;
  /// The name of the input that uses it.
  llvm::StringRef Input;
};

std::vector<UndefinedReference> readUndefinedReferences(llvm::StringRef Log);

/// Reads what ptxas logs with -v, which is the only source for spills.
std::vector<KernelStats> readAssemblerStats(llvm::StringRef Log, Arch Target);

/// \p Log without the lines in which a linker says how long it took.
std::string withoutTimes(llvm::StringRef Log);

/// A line that a library wrote to the process's own output, and not to its log.
struct PrintedLine {
  /// For an error, just the message.
  llvm::StringRef Text;
  bool IsError = false;
};

PrintedLine readPrintedLine(llvm::StringRef Line);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FORMATS_LOGS_H
