//===- Report.h - What a kernel has tried, for people ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_ADAPT_REPORT_H
#define NVVMIFY_LIB_ADAPT_REPORT_H

#include "Adapt/Policy.h"

namespace nvvmify {

/// \p Notes are what stood in the way of its launches.
std::string reportOn(llvm::StringRef Kernel, const Policy &Learned,
                     llvm::ArrayRef<std::string> Notes);

} // namespace nvvmify

#endif // NVVMIFY_LIB_ADAPT_REPORT_H
