//===- Link.h - Choosing and running a linker -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BACKEND_LINK_H
#define NVVMIFY_LIB_BACKEND_LINK_H

#include "Formats/PTX.h"
#include "Job/Step.h"

namespace nvvmify {

/// The linker that the options and the installed libraries call for. A fallback
/// leaves a warning.
llvm::Expected<LinkerBackend> chooseLinker(Step &S, bool ForLTO);

/// Gives a cubin or, by link-time optimization, PTX.
llvm::Expected<std::string> link(Step &S, llvm::ArrayRef<const Input *> Inputs,
                                 Arch Target, OutputKind Output);

/// The symbols of linked PTX or of a cubin.
std::vector<DeviceSymbol> symbolsOfOutput(llvm::StringRef Data,
                                          OutputKind Kind);

/// Takes the kernels that the kernels-used option dropped off the list of
/// \p Linked, and fails if the linker has dropped any other.
llvm::Error reconcileKernels(Artifact &Linked, const Options &Opts);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BACKEND_LINK_H
