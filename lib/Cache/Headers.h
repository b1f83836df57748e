//===- Headers.h - The headers that CUDA C++ may include ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_CACHE_HEADERS_H
#define NVVMIFY_LIB_CACHE_HEADERS_H

#include "Cache/OptionFiles.h"
#include "Job/Job.h"

namespace nvvmify {

struct Inclusions {
  /// What stands between the quotes or angle brackets.
  std::vector<std::string> Names;
  bool MacroNamesHeader = false;
  bool AsksForTime = false;
};

/// Finds all that \p Source may include or test for, whatever the conditions.
Inclusions scanInclusions(llvm::StringRef Source);

/// What a compile may depend on beyond the files that can be listed.
struct Unknowns {
  bool Headers = false;
  bool Time = false;
};

/// Visits each file that the job's CUDA C++ inputs may include or test for. A
/// file that several paths lead to is visited for each.
Unknowns forEachHeader(const Job &J, FileVisitor Visit);

} // namespace nvvmify

#endif // NVVMIFY_LIB_CACHE_HEADERS_H
