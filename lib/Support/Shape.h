//===- Shape.h - Arithmetic on launch shapes ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_SHAPE_H
#define NVVMIFY_LIB_SUPPORT_SHAPE_H

#include "nvvmify/Options.h"

#include "llvm/Support/MathExtras.h"

namespace nvvmify {

/// The number of threads or blocks in a shape. It saturates.
inline uint64_t volume(Dim3 D) {
  return llvm::SaturatingMultiply<uint64_t>(uint64_t{D.X} * D.Y, D.Z);
}

/// The extent of \p D along \p Axis, where x is 0.
template <typename Shape> auto &extent(Shape &D, unsigned Axis) {
  return Axis == 0 ? D.X : Axis == 1 ? D.Y : D.Z;
}

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_SHAPE_H
