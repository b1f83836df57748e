//===- IntrinsicTable.h - Which archs have an NVVM intrinsic --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_INTRINSICS_INTRINSICTABLE_H
#define NVVMIFY_LIB_TRANSFORMS_INTRINSICS_INTRINSICTABLE_H

#include "nvvmify/Arch.h"

#include "llvm/IR/ConstantRange.h"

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

/// Whether this argument of an intrinsic call is part of the instruction.
bool isImmediate(const llvm::CallBase &Call, unsigned Index);

/// The values that PTX allows for an immediate. LLVM's verifier knows only some
/// of these limits, and its back end aborts on the rest.
llvm::ConstantRange immediateRange(const llvm::CallBase &Call, unsigned Index);

/// Where LLVM's back end and ptxas can compile this call, given its overloaded
/// types and its immediates, which must be in range. Nothing, if nowhere.
std::optional<IntrinsicSupport> findSupport(const llvm::CallBase &Call);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_INTRINSICS_INTRINSICTABLE_H
