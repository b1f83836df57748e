//===- PTX.h - Reading the outline of PTX ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FORMATS_PTX_H
#define NVVMIFY_LIB_FORMATS_PTX_H

#include "nvvmify/Artifact.h"

namespace nvvmify {

/// A function or a variable. It points into the code that it was read from.
struct DeviceSymbol {
  llvm::StringRef Name;
  enum { Undefined, Local, Weak, Strong } Binding = Local;
  bool IsKernel = false;
  /// The PTX of its body or initializer.
  llvm::StringRef Body;
  /// For a function in PTX, all from its result to its last parameter.
  llvm::StringRef Prototype = "";
};

/// What \p PTX defines or declares external at its top level. Malformed text
/// gives fewer symbols, and is for the assembler to report.
std::vector<DeviceSymbol> ptxSymbols(llvm::StringRef PTX);

/// The kernels that \p PTX defines. It tells no types of parameters.
std::vector<KernelInfo> ptxKernels(llvm::StringRef PTX);

/// The sizes in bytes of a prototype's parameters and result: "(4, 8) -> 4".
std::string describeSizes(llvm::StringRef Prototype);

/// Whether \p PTX has the identifier \p Name outside of comments.
bool mentions(llvm::StringRef PTX, llvm::StringRef Name);

/// ptxas refuses bytes beyond ASCII even in comments, and escaped quotes. This
/// replaces them in comments, and writes them in octal in strings.
void escapeForAssembler(std::string &PTX);

/// The .version times ten, or 0 if there is none.
unsigned ptxVersion(llvm::StringRef PTX);

/// "8.4" for 84.
std::string formatPTXVersion(unsigned Version);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FORMATS_PTX_H
