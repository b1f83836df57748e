//===- Status.h - Errors and arguments at the C boundary ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_CAPI_STATUS_H
#define NVVMIFY_LIB_CAPI_STATUS_H

#include "Support/Errors.h"
#include "Support/Exit.h"
#include "nvvmify/nvvmify.h"

#include "llvm/ADT/ArrayRef.h"

#include <exception>

namespace nvvmify::capi {

/// Makes the failure \p E this thread's latest.
nvvmify_status report(llvm::Error E);

/// Runs the body of a C function, which gives an Error.
template <typename Fn> nvvmify_status guard(Fn Body) {
  watchMainThread();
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

/// Stores a function's result where the caller asked for it.
template <typename T, typename U>
llvm::Error give(T *Out, llvm::Expected<U> Value) {
  if (!Value)
    return Value.takeError();
  if (!Out)
    return nullArgument("place for the result");
  *Out = static_cast<T>(*Value);
  return llvm::Error::success();
}

/// Refuses a value of an enum that is not between \p First and \p Last.
llvm::Error checkEnum(const llvm::Twine &What, int Value, int First, int Last);

/// The error for a struct whose size is that of no release.
llvm::Error unknownStructSize(const llvm::Twine &What,
                              const llvm::Twine &Macro);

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
