//===- IntrinsicTable.h - Which archs have an NVVM intrinsic --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_INTRINSICTABLE_H
#define NVVMIFY_LIB_TRANSFORMS_INTRINSICTABLE_H

#include "nvvmify/Arch.h"

#include <optional>

namespace llvm {
class CallBase;
} // namespace llvm

namespace nvvmify {

struct IntrinsicSupport {
  /// Names without "sm_", oldest first, separated by spaces.
  llvm::StringRef Archs;
  /// The PTX version needed, times ten.
  unsigned PTXVersion;

  bool has(Arch Target) const;
  /// For messages: "sm_80 or newer", "sm_100a or sm_103a".
  std::string describe() const;
};

/// Where LLVM's back end and ptxas can compile this call, given its overloaded
/// types and immediates. Nothing, if nowhere.
std::optional<IntrinsicSupport> findSupport(const llvm::CallBase &Call);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_INTRINSICTABLE_H
