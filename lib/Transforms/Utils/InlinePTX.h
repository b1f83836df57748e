//===- InlinePTX.h - Building inline PTX ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_UTILS_INLINEPTX_H
#define NVVMIFY_LIB_TRANSFORMS_UTILS_INLINEPTX_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/IRBuilder.h"

namespace nvvmify {

/// What inline PTX does besides computing its results.
enum class Effects {
  None,
  /// It must stay where it is, but touches no memory.
  Volatile,
  Memory,
};

/// The types of the registers that hold a value of type \p T: each is i16, i32,
/// i64, float or double.
llvm::SmallVector<llvm::Type *> registerTypes(llvm::Type *T);

llvm::SmallVector<llvm::Value *> toRegisters(llvm::IRBuilderBase &B,
                                             llvm::Value *V);
llvm::Value *fromRegisters(llvm::IRBuilderBase &B, llvm::Type *T,
                           llvm::ArrayRef<llvm::Value *> Registers);

/// The attribute with which inlinePTX marks a call whose registers hold 16-bit
/// floats. The workaround for Erratum::HalfStoredAsBytes acts on it, and
/// removes it.
inline constexpr llvm::StringLiteral SmallFloatResult = "nvvmify-small-floats";

/// Builds inline PTX on values of any type. In \p Text, $0 and on are the
/// registers of the result, and then those of each argument.
llvm::Value *inlinePTX(llvm::IRBuilderBase &B, const llvm::Twine &Text,
                       llvm::Type *Result,
                       llvm::ArrayRef<llvm::Value *> Arguments,
                       Effects Does = Effects::None, bool Convergent = false);

/// \p V again, but so that libNVVM knows nothing of it. It costs no
/// instruction.
llvm::Value *opaque(llvm::IRBuilderBase &B, llvm::Value *V);

/// Whether \p Pointer escapes as an argument that inlinePTX was given.
bool isGivenToAsm(const llvm::Value &Pointer);

/// PTX's name for a floating-point type or a pair: "f32", "bf16x2".
std::string ptxFloatType(llvm::Type *T);

/// The text of \p I if that is inline assembly, and otherwise nothing.
llvm::StringRef assemblyOf(const llvm::Instruction &I);

/// The words in all PTX of \p M, which may name symbols that the IR shows no
/// use of.
llvm::DenseSet<llvm::StringRef> wordsInAssembly(const llvm::Module &M);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_UTILS_INLINEPTX_H
