//===- ArrayFormats.h - The names of array formats ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_RUNTIME_ARRAYFORMATS_H
#define NVVMIFY_LIB_RUNTIME_ARRAYFORMATS_H

#include "nvvmify/Texture.h"

namespace nvvmify {

/// Reads an enumerator's name in lower case, such as "unorm8".
llvm::Expected<ArrayFormat> parseArrayFormat(llvm::StringRef Name);

} // namespace nvvmify

#endif // NVVMIFY_LIB_RUNTIME_ARRAYFORMATS_H
