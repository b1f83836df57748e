//===- LinkChecks.h - What the linkers fail to report ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BACKEND_LINKCHECKS_H
#define NVVMIFY_LIB_BACKEND_LINKCHECKS_H

#include "Support/Errata.h"
#include "nvvmify/Arch.h"
#include "nvvmify/Artifact.h"

namespace nvvmify {

/// Refuses what nvJitLink would link wrongly: symbols that are defined twice,
/// calls that don't fit their callee, and cubins that can't take part.
llvm::Error checkLinkInputs(llvm::ArrayRef<const Input *> Inputs, Arch Target,
                            Errata Workarounds);

/// Whether PTX or a cubin uses a symbol that neither it nor the driver has.
bool needsOtherInputs(const Input &In);

/// After a link has failed with \p Log, reports each undefined symbol with its
/// users. nvJitLink 12 names none, and no linker names the users.
llvm::Error findUndefined(llvm::ArrayRef<const Input *> Inputs,
                          llvm::StringRef Log);

/// Finds inputs of which nvJitLink would make a wrong relocatable cubin.
llvm::Error checkRelocatable(llvm::ArrayRef<const Input *> Inputs,
                             Errata Workarounds);

/// Whether the inputs are PTX with external functions and no kernel, of which a
/// full link would leave no code.
bool isLibrary(llvm::ArrayRef<const Input *> Inputs);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BACKEND_LINKCHECKS_H
