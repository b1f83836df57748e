//===- ArchNames.h - Other names for an arch ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_ARCHNAMES_H
#define NVVMIFY_LIB_SUPPORT_ARCHNAMES_H

#include "nvvmify/Arch.h"

namespace nvvmify {

/// The name of an arch for a compiler that stops at PTX: "compute_90a".
inline std::string virtualName(Arch Target) {
  return "compute_" + std::to_string(Target.number()) + Target.suffix().str();
}

/// \p Target, or the arch of its family that stands for it in our own tables.
Arch nearestKnown(Arch Target);

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_ARCHNAMES_H
