//===- Identify.h - Telling what bytes are --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FORMATS_IDENTIFY_H
#define NVVMIFY_LIB_FORMATS_IDENTIFY_H

#include "Formats/DeviceSymbol.h"
#include "nvvmify/Artifact.h"

namespace nvvmify {

/// As in "'x' is a cubin".
llvm::StringRef describe(InputKind Kind);

/// The kind that the first bytes of \p Data announce, or Auto if none.
InputKind identifyBinary(llvm::StringRef Data);

/// IR, CUDA C++ or PTX, or Auto if \p Text has only space and comments.
InputKind identifyText(llvm::StringRef Name, llvm::StringRef Text);

bool isMLIR(llvm::StringRef Data);

/// Whether a host object or an archive has any from nvcc.
bool hasRelocatableCode(llvm::StringRef Data);

/// Refuses a binary input that is cut short or has no device code. nvJitLink
/// would read past the end of the one, and ignore the other.
llvm::Error checkContainer(const Input &In);

/// The functions and variables of \p In, or none unless it shows them.
std::vector<DeviceSymbol> symbolsOf(const Input &In);

/// Only PTX and cubins do.
bool showsSymbols(const Input &In);

/// Whether a fatbin in \p In has LTO-IR.
bool holdsLTOIR(const Input &In);

/// Tells a cubin, a fatbin and PTX apart, and refuses all else. The driver gets
/// an image without its size, so one that is cut short must not reach it.
llvm::Expected<OutputKind> identifyImage(llvm::StringRef Image);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FORMATS_IDENTIFY_H
