//===- Signatures.h - Functions as LLVM 7 declares them -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BITCODE_SIGNATURES_H
#define NVVMIFY_LIB_BITCODE_SIGNATURES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Attributes.h"

#include <optional>
#include <string>

namespace llvm {
class AtomicRMWInst;
class CallBase;
class Function;
class FunctionType;
class Value;
} // namespace llvm

namespace nvvmify {

/// A function's old name, and a type whose pointers have the pointees that
/// libNVVM expects.
struct LegacySignature {
  std::string Name;
  llvm::FunctionType *Type;
};

LegacySignature legacySignature(const llvm::Function &F);

/// The type of an indirect call.
llvm::FunctionType *legacyType(llvm::FunctionType *Type,
                               llvm::AttributeList Attributes);

/// The arguments that suit the legacy signature of the callee.
llvm::SmallVector<const llvm::Value *>
legacyArguments(const llvm::CallBase &Call);

/// The intrinsic for an operation that LLVM 7's atomicrmw lacks.
std::optional<LegacySignature> atomicIntrinsic(const llvm::AtomicRMWInst &RMW);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BITCODE_SIGNATURES_H
