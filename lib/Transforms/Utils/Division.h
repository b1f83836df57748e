//===- Division.h - Pieces of an integer division -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_UTILS_DIVISION_H
#define NVVMIFY_LIB_TRANSFORMS_UTILS_DIVISION_H

#include "llvm/IR/IRBuilder.h"

namespace nvvmify {

struct Division {
  llvm::Value *Quotient = nullptr, *Remainder = nullptr;

  /// The one that \p I asks for.
  llvm::Value *resultOf(const llvm::Instruction &I) const;
};

bool isSignedDivision(const llvm::Instruction &I);

/// The unsigned product, at twice the width.
llvm::Value *wideProduct(llvm::IRBuilderBase &B, llvm::Value *X,
                         llvm::Value *Y);
llvm::Value *highHalf(llvm::IRBuilderBase &B, llvm::Value *V);

/// The absolute value, as an unsigned number.
llvm::Value *magnitude(llvm::IRBuilderBase &B, llvm::Value *V);

/// Corrects an unsigned division by \p D whose quotient may be one too low.
Division roundUpOnce(llvm::IRBuilderBase &B, Division Low, llvm::Value *D);

/// The signed division of \p N by \p D, given that of their magnitudes.
Division restoreSigns(llvm::IRBuilderBase &B, Division Unsigned, llvm::Value *N,
                      llvm::Value *D);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_UTILS_DIVISION_H
