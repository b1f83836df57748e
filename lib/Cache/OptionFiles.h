//===- OptionFiles.h - The files that options name ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_CACHE_OPTIONFILES_H
#define NVVMIFY_LIB_CACHE_OPTIONFILES_H

#include "nvvmify/Options.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace nvvmify {

using FileVisitor =
    llvm::function_ref<void(llvm::StringRef Path, llvm::StringRef Content)>;

/// Visits each file that the options for ptxas or libNVVM may lead them to
/// read. Returns false if there is one that can't be read ahead, such as a
/// pipe.
bool forEachOptionFile(const Options &Opts, FileVisitor Visit);

} // namespace nvvmify

#endif // NVVMIFY_LIB_CACHE_OPTIONFILES_H
