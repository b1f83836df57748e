//===- Key.h - All on which a result depends ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_CACHE_KEY_H
#define NVVMIFY_LIB_CACHE_KEY_H

#include "Job/Job.h"
#include "Toolkit/Discovery.h"

#include <array>

namespace nvvmify {

using CacheKey = std::array<uint8_t, 32>;

/// The pieces of CUDA that may shape the result of \p J.
std::vector<Piece> piecesFor(const Job &J);

/// Loads none of NVIDIA's compilers. There is no key if a CUDA C++ input may
/// depend on something that can't be known without compiling it.
std::optional<CacheKey> cacheKey(const Job &J);

} // namespace nvvmify

#endif // NVVMIFY_LIB_CACHE_KEY_H
