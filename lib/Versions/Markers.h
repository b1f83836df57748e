//===- Markers.h - What a translation leaves for later --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_VERSIONS_MARKERS_H
#define NVVMIFY_LIB_VERSIONS_MARKERS_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/IR/CallingConv.h"

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace nvvmify {

/// A call of this convention stands for a bitcast of its argument, which may be
/// between bytes and a pointer.
inline constexpr unsigned CastConvention = llvm::CallingConv::MaxID;

/// A function of such a name computes a constant expression. Its address stands
/// for the bits of the result.
inline constexpr llvm::StringLiteral ExpressionPrefix = "nvvmify.expression.";

/// A string attribute in the place of one that is dropped, as no group of
/// attributes may be empty.
inline constexpr llvm::StringLiteral DroppedAttribute = "nvvmify-dropped";

/// The modes of denormal_fpenv, by their number in bitcode.
inline constexpr llvm::StringLiteral DenormalModes[] = {
    "ieee", "preserve-sign", "positive-zero", "dynamic"};

/// LLVM 22's attributes for a denormal_fpenv, with two bits each for results
/// and operands in general, and then for those of type float.
inline llvm::SmallVector<std::pair<llvm::StringRef, std::string>, 2>
denormalAttributes(unsigned Bits) {
  auto Pair = [](unsigned Modes) {
    return DenormalModes[Modes & 3].str() + "," +
           DenormalModes[Modes >> 2 & 3].str();
  };
  llvm::SmallVector<std::pair<llvm::StringRef, std::string>, 2> Attributes = {
      {"denormal-fp-math", Pair(Bits)}};
  if ((Bits >> 4 & 15) != (Bits & 15))
    Attributes.emplace_back("denormal-fp-math-f32", Pair(Bits >> 4));
  return Attributes;
}

/// Restates the calls of intrinsics that are newer than LLVM 22, where we can.
void restateNewerIntrinsics(llvm::Module &M);

} // namespace nvvmify

#endif // NVVMIFY_LIB_VERSIONS_MARKERS_H
