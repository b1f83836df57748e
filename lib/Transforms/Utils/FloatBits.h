//===- FloatBits.h - Floats as integers -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_UTILS_FLOATBITS_H
#define NVVMIFY_LIB_TRANSFORMS_UTILS_FLOATBITS_H

#include "llvm/IR/IRBuilder.h"

namespace nvvmify {

/// Whether a GPU can compute on \p T, or on its elements.
inline bool isGPUFloat(const llvm::Type *T) {
  T = T->getScalarType();
  return T->is16bitFPTy() || T->isFloatTy() || T->isDoubleTy();
}

inline llvm::Value *bitsOfFloat(llvm::IRBuilderBase &B, llvm::Value *V) {
  llvm::Type *T = V->getType();
  return B.CreateBitCast(
      V, T->getWithNewType(B.getIntNTy(T->getScalarSizeInBits())));
}

/// An exponent, or a vector of them, as i32. Far out, only its sign and parity
/// matter.
inline llvm::Value *narrowExponent(llvm::IRBuilderBase &B, llvm::Value *N) {
  llvm::Type *T = N->getType(), *Word = T->getWithNewBitWidth(32);
  if (T->getScalarSizeInBits() <= 32)
    return B.CreateSExt(N, Word);
  llvm::Value *Narrow = B.CreateTrunc(N, Word);
  llvm::Value *Limit = B.CreateSelect(
      B.CreateIsNeg(N), llvm::ConstantInt::getSigned(Word, INT32_MIN + 2),
      llvm::ConstantInt::getSigned(Word, INT32_MAX - 1));
  Limit = B.CreateOr(Limit, B.CreateAnd(Narrow, 1));
  return B.CreateSelect(B.CreateICmpEQ(B.CreateSExt(Narrow, T), N), Narrow,
                        Limit);
}

/// The neighbour of \p V one step further from zero, or nearer to it.
inline llvm::Value *stepMagnitude(llvm::IRBuilderBase &B, llvm::Value *V,
                                  llvm::Value *Outwards) {
  llvm::Value *Bits = bitsOfFloat(B, V);
  llvm::Value *Step =
      B.CreateSelect(Outwards, llvm::ConstantInt::get(Bits->getType(), 1),
                     llvm::Constant::getAllOnesValue(Bits->getType()));
  return B.CreateBitCast(B.CreateAdd(Bits, Step), V->getType());
}

/// Turns the nearest float to an exact value into that value rounded to odd:
/// if \p Inexact, whichever of its two neighbours has a last bit of 1. That can
/// be rounded again, to at least two bits fewer, with no double-rounding error.
inline llvm::Value *roundToOdd(llvm::IRBuilderBase &B, llvm::Value *Nearest,
                               llvm::Value *Inexact,
                               llvm::Value *ExactIsLarger) {
  llvm::Value *IsEven =
      B.CreateNot(B.CreateTrunc(bitsOfFloat(B, Nearest), B.getInt1Ty()));
  llvm::Value *Adjust = B.CreateAnd(Inexact, IsEven);
  return B.CreateSelect(Adjust, stepMagnitude(B, Nearest, ExactIsLarger),
                        Nearest);
}

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_UTILS_FLOATBITS_H
