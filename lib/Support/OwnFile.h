//===- OwnFile.h - Where this code was loaded from ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_OWNFILE_H
#define NVVMIFY_LIB_SUPPORT_OWNFILE_H

#include <string>

namespace nvvmify {

/// The executable or shared library that was loaded to \p Address.
std::string fileHolding(const void *Address);

/// The one that holds this code.
std::string ownFile();

/// The folder of that file, with links resolved. Empty if it is not known.
const std::string &ownFolder();

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_OWNFILE_H
