//===- Identify.h - Vetting what goes to the driver's loader --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FORMATS_IDENTIFY_H
#define NVVMIFY_LIB_FORMATS_IDENTIFY_H

#include "nvvmify/Artifact.h"

namespace nvvmify {

/// Tells a cubin, a fatbin and PTX apart, and refuses all else. The driver gets
/// an image without its size, so one that is cut short must not reach it.
llvm::Expected<OutputKind> identifyImage(llvm::StringRef Image);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FORMATS_IDENTIFY_H
