//===- DeviceSymbol.h - A symbol of PTX or of a cubin ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FORMATS_DEVICESYMBOL_H
#define NVVMIFY_LIB_FORMATS_DEVICESYMBOL_H

#include "llvm/ADT/StringRef.h"

namespace nvvmify {

/// A function or a variable. It points into the code that it was read from.
struct DeviceSymbol {
  llvm::StringRef Name;
  enum { Undefined, Local, Weak, Strong } Binding = Local;
  bool IsKernel = false;
  /// The PTX of its body or initializer.
  llvm::StringRef Body;
  /// A function's result and parameters, as the PTX or the cubin spells them.
  llvm::StringRef Prototype = "";
  bool IsFunction = false;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_FORMATS_DEVICESYMBOL_H
