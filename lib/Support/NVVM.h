//===- NVVM.h - Constants of NVVM IR --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_NVVM_H
#define NVVMIFY_LIB_SUPPORT_NVVM_H

#include "llvm/ADT/StringRef.h"

namespace nvvmify {

inline constexpr llvm::StringLiteral NVVMTriple = "nvptx64-nvidia-cuda";

/// The one spelling that every toolkit accepts; CUDA 12.2 and 12.4 reject all
/// others, even equivalent ones.
inline constexpr llvm::StringLiteral NVVMLayout =
    "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-"
    "f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64";

/// The same with nvcc's 32-bit pointers to shared memory, from CUDA 12.9 on.
inline constexpr llvm::StringLiteral ShortPointerLayout =
    "e-p:64:64:64-p3:32:32:32-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-"
    "i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:"
    "128-n16:32:64";

/// LLVM 22's layout for nvptx64, which a module without one is taken to mean.
inline constexpr llvm::StringLiteral UpstreamLayout =
    "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64";

enum AddressSpace : unsigned {
  GenericSpace = 0,
  GlobalSpace = 1,
  SharedSpace = 3,
  ConstantSpace = 4,
  LocalSpace = 5,
  TensorSpace = 6,
  ClusterSpace = 7,
  ParamSpace = 101,
};

/// The PTX version of CUDA 12.2, the oldest toolkit supported, times ten.
inline constexpr unsigned OldestPTXVersion = 82;

/// On an unknown intrinsic, this names the newer LLVM that it came from.
inline constexpr llvm::StringLiteral ProducerAttribute = "nvvmify-producer";

/// The least text that libNVVM takes, for asking it about itself.
inline std::string emptyNVVMText() {
  return "target datalayout = \"" + NVVMLayout.str() +
         "\"\ntarget triple = \"" + NVVMTriple.str() +
         "\"\n!nvvmir.version = !{!0}\n!0 = !{i32 2, i32 0}\n";
}

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_NVVM_H
