//===- Cubin.h - Reading cubins -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FORMATS_CUBIN_H
#define NVVMIFY_LIB_FORMATS_CUBIN_H

#include "Formats/DeviceSymbol.h"
#include "Support/Signature.h"
#include "nvvmify/Arch.h"
#include "nvvmify/Artifact.h"

namespace nvvmify {

/// Whether \p Data starts as an ELF file for a GPU does.
bool isCubin(llvm::StringRef Data);

/// Fails if a cubin or a host object is cut short.
llvm::Error checkELF(llvm::StringRef Data);

/// Whether \p Data is a cubin that has been through a link, after which it
/// can't join another.
bool isLinkedCubin(llvm::StringRef Data);

/// The compute capability, times ten, of a well-formed cubin.
unsigned cubinCapability(llvm::StringRef Cubin);

/// Whether a well-formed cubin is for an arch such as sm_90a.
bool isArchSpecific(llvm::StringRef Cubin);

/// Gives each parameter its offset in \p Cubin. An alignment of more than 16
/// bytes counts from the start of a constant bank, which differs by arch.
void takeParameterOffsets(std::vector<KernelInfo> &Kernels,
                          llvm::StringRef Cubin);

/// The functions and variables of \p Cubin. They have no bodies.
std::vector<DeviceSymbol> cubinSymbols(llvm::StringRef Cubin);

/// Reads a symbol's prototype, if it is of a known form.
std::optional<Signature> cubinSignature(llvm::StringRef Prototype);

/// The assembler sees each function alone. This raises the figures for
/// \p Target to those of the linked \p Cubin, which count what a kernel calls
/// and the shared variables that it doesn't own.
void addLinkedStats(std::vector<KernelStats> &All, llvm::StringRef Cubin,
                    Arch Target);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FORMATS_CUBIN_H
