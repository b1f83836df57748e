//===- Npy.h - NumPy's .npy files -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_NVVMIFY_RUN_NPY_H
#define NVVMIFY_TOOLS_NVVMIFY_RUN_NPY_H

#include "Run/Array.h"

namespace nvvmify::tool {

/// Reads an array of booleans, integers or floats, in any byte or axis order.
llvm::Expected<HostArray> parseNpy(llvm::StringRef File);

/// NumPy has no integers above 64 bits.
inline bool fitsNpy(ElementType Type) { return Type.Size <= 8; }

/// The file for an array whose type fits. bf16 is widened to f32.
std::string writeNpy(const HostArray &Array);

} // namespace nvvmify::tool

#endif // NVVMIFY_TOOLS_NVVMIFY_RUN_NPY_H
