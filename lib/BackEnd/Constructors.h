//===- Constructors.h - The constructors of several modules ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BACKEND_CONSTRUCTORS_H
#define NVVMIFY_LIB_BACKEND_CONSTRUCTORS_H

#include "Formats/DeviceSymbol.h"
#include "Job/Step.h"

namespace nvvmify {

/// A copy of \p In in which a link may replace the kernels that run
/// constructors and destructors, if it is PTX that has any.
std::optional<Input> withReplaceableConstructors(const Input &In);

/// Given the symbols that a link of \p Inputs has left, makes the input that it
/// lacks to run the constructors and destructors of them all, if it lacks one.
llvm::Expected<std::optional<Input>>
joinConstructors(const Step &S, llvm::ArrayRef<const Input *> Inputs,
                 llvm::ArrayRef<DeviceSymbol> Linked, Arch Target);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BACKEND_CONSTRUCTORS_H
