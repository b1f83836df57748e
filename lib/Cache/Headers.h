//===- Headers.h - The headers that CUDA C++ may include ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_CACHE_HEADERS_H
#define NVVMIFY_LIB_CACHE_HEADERS_H

#include "Job/Job.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace nvvmify {

struct Inclusions {
  /// What stands between the quotes or angle brackets.
  std::vector<std::string> Names;
  /// Whether a macro names a header, or the text asks for the time.
  bool IsUnpredictable = false;
};

/// Finds all that \p Source may include or test for, whatever the conditions.
Inclusions scanInclusions(llvm::StringRef Source);

/// Visits the path, then the content, of each file that the job's CUDA C++
/// inputs may include. Returns false if the result may depend on more.
bool forEachHeader(const Job &J,
                   llvm::function_ref<void(llvm::StringRef)> Visit);

} // namespace nvvmify

#endif // NVVMIFY_LIB_CACHE_HEADERS_H
