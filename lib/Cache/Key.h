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

/// The files of CUDA with which this process would run \p J, and the variables
/// that they read. This loads none of NVIDIA's compilers. It is empty if that
/// can't be known. \p Pieces are from locateAll, for the pieces of \p J.
std::string
toolkitIdentity(const Job &J,
                llvm::ArrayRef<std::shared_ptr<const Location>> Pieces);

/// There is no key if the result may depend on something that can't be known
/// without compiling. \p Build tells which build of nvvmify would do the work.
std::optional<CacheKey> cacheKey(const Job &J, llvm::StringRef Build,
                                 llvm::StringRef Toolkit);

} // namespace nvvmify

#endif // NVVMIFY_LIB_CACHE_KEY_H
