//===- Cubin.h - Cubins, fatbins, objects and archives --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FORMATS_CUBIN_H
#define NVVMIFY_LIB_FORMATS_CUBIN_H

#include "Formats/PTX.h"
#include "nvvmify/Artifact.h"

namespace nvvmify {

/// The kind that the first bytes of \p Data announce, or Auto if none.
InputKind identifyBinary(llvm::StringRef Data);

/// Refuses a binary input that is cut short or has no device code. nvJitLink
/// would read past the end of the one, and ignore the other.
llvm::Error checkContainer(const Input &In);

/// Whether a fatbin in \p In has LTO-IR.
bool holdsLTOIR(const Input &In);

/// Whether a cubin, or an uncompressed one in a fatbin, has been through a
/// link, after which it can't join another.
bool isFullyLinked(llvm::StringRef Data);

/// The compute capability, times ten, of a well-formed cubin.
unsigned cubinCapability(llvm::StringRef Cubin);

/// The functions and variables of \p Cubin. They have no bodies.
std::vector<DeviceSymbol> cubinSymbols(llvm::StringRef Cubin);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FORMATS_CUBIN_H
