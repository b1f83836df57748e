//===- Store.h - Results kept in memory and on disk -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_CACHE_STORE_H
#define NVVMIFY_LIB_CACHE_STORE_H

#include "Cache/Key.h"

namespace nvvmify {

/// Any trouble with the cache is a miss.
std::optional<Artifact> loadFromCache(const CacheKey &Key, const Options &Opts);

/// Any trouble with the cache leaves the result out.
void storeInCache(const CacheKey &Key, Artifact Result, const Options &Opts);

/// Entries that change, which is why memory holds no copy. A missing one is "".
std::string loadRecord(const CacheKey &Key, const Options &Opts);
void storeRecord(const CacheKey &Key, llvm::StringRef Bytes,
                 const Options &Opts);

} // namespace nvvmify

#endif // NVVMIFY_LIB_CACHE_STORE_H
