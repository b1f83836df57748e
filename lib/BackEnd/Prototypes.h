//===- Prototypes.h - Calls that do not fit their callee ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BACKEND_PROTOTYPES_H
#define NVVMIFY_LIB_BACKEND_PROTOTYPES_H

#include "Job/Step.h"

namespace nvvmify {

class NVJitLink;

/// Erratum::PrototypeMismatch: refuses functions whose sizes differ between
/// inputs that are PTX or cubins.
llvm::Error checkPrototypes(llvm::ArrayRef<const Input *> Inputs);

/// Erratum::PrototypeMismatchInLTO: the same for inputs that hold LTO-IR.
llvm::Error checkPrototypesInLTO(const NVJitLink &JIT,
                                 llvm::ArrayRef<const Input *> Inputs,
                                 Arch Target);

/// Notes the calls that LTO could not inline into \p Linked for their types.
void noteRetypedCalls(Step &S, const NVJitLink &JIT,
                      llvm::ArrayRef<const Input *> Inputs, Arch Target,
                      llvm::StringRef Linked);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BACKEND_PROTOTYPES_H
