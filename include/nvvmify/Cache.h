//===- Cache.h - Looking after the compile cache --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_CACHE_H
#define NVVMIFY_CACHE_H

#include "nvvmify/Options.h"

namespace nvvmify {

/// The cache on disk. Sizes are in bytes.
struct CacheUsage {
  std::string Folder;
  uint64_t Entries = 0;
  uint64_t Bytes = 0;
  uint64_t Limit = 0;
};

/// Of the options, only cache-dir and cache-limit matter.
CacheUsage cacheUsage(const Options &Opts = {});

/// Empties the cache on disk, and this process's cache in memory.
llvm::Error clearCache(const Options &Opts = {});

} // namespace nvvmify

#endif // NVVMIFY_CACHE_H
