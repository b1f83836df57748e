//===- Environment.h - The variables that NVIDIA's libraries read ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TOOLKIT_ENVIRONMENT_H
#define NVVMIFY_LIB_TOOLKIT_ENVIRONMENT_H

#include <optional>
#include <string>

namespace nvvmify {

/// The settings of this process's environment that may shape what the libraries
/// give, as one string. It is usually empty. There is none if a setting may
/// lead them to read or write a file.
std::optional<std::string> libraryEnvironment();

} // namespace nvvmify

#endif // NVVMIFY_LIB_TOOLKIT_ENVIRONMENT_H
