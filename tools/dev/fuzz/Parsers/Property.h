//===- Property.h - What the libFuzzer targets share ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_PARSERS_PROPERTY_H
#define NVVMIFY_TOOLS_DEV_FUZZ_PARSERS_PROPERTY_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/ErrorHandling.h"

namespace fuzz {

/// Each target defines this: what it does with one input.
void testOne(llvm::StringRef Input);

/// Crashes, so that libFuzzer keeps the input, unless \p Property holds.
inline void require(bool Holds, const char *Property) {
  if (!Holds)
    llvm::reportFatalInternalError(llvm::Twine("it is not true that ") +
                                   Property);
}

/// Whether an input was refused, which must then be in words.
inline bool refused(llvm::Error E) {
  if (!E)
    return false;
  require(!llvm::toString(std::move(E)).empty(), "an error has a message");
  return true;
}

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_PARSERS_PROPERTY_H
