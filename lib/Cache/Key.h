//===- Key.h - All on which a result depends ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_CACHE_KEY_H
#define NVVMIFY_LIB_CACHE_KEY_H

#include "Job/Job.h"

#include <array>

namespace nvvmify {

using CacheKey = std::array<uint8_t, 32>;

/// Loads none of NVIDIA's compilers. There is no key if a CUDA C++ input may
/// depend on something that can't be known without compiling it.
/// \p Build tells which build of nvvmify would do the work.
std::optional<CacheKey> cacheKey(const Job &J, llvm::StringRef Build);

} // namespace nvvmify

#endif // NVVMIFY_LIB_CACHE_KEY_H
