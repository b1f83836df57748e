//===- Status.h - Errors and arguments at the C boundary ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_CAPI_STATUS_H
#define NVVMIFY_LIB_CAPI_STATUS_H

#include "Support/Errors.h"
#include "nvvmify/nvvmify.h"

#include "llvm/ADT/ArrayRef.h"

#include <exception>

namespace nvvmify::capi {

/// Makes the failure \p E this thread's latest.
nvvmify_status report(llvm::Error E);

/// Runs the body of a C function, which gives an Error.
template <typename Fn> nvvmify_status guard(Fn Body) {
  try {
    llvm::Error E = Body();
    return E ? report(std::move(E)) : NVVMIFY_SUCCESS;
  } catch (const std::exception &E) {
    return report(fail(FailureKind::Internal,
                       llvm::Twine("out of memory or threads: ") + E.what()));
  }
}

llvm::Error nullArgument(const llvm::Twine &What);
llvm::Error checkFlags(unsigned Flags, unsigned Known);

/// Options or LoadOptions from a C array of settings.
template <typename T>
llvm::Expected<T> parseOptions(const char *const *Settings, size_t Count) {
  if (Count && !Settings)
    return nullArgument("list of options");
  T Opts;
  for (const char *Setting : llvm::ArrayRef(Settings, Count))
    if (llvm::Error E = Setting ? Opts.set(Setting) : nullArgument("option"))
      return E;
  return Opts;
}

} // namespace nvvmify::capi

#endif // NVVMIFY_LIB_CAPI_STATUS_H
