//===- Legality.h - What libNVVM gets right -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The rules that both the lowerings and the checker go by.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_LEGALITY_H
#define NVVMIFY_LIB_TRANSFORMS_LEGALITY_H

#include "nvvmify/Options.h"

#include "llvm/ADT/StringRef.h"

namespace llvm {
class CallBase;
class Function;
class Instruction;
class Module;
class Type;
class Value;
} // namespace llvm

namespace nvvmify {

/// The named metadata that marks a legal module. It holds the arch, and a hash
/// of the code, since metadata survives linking and other passes.
inline constexpr llvm::StringLiteral LegalMark = "nvvmify.legal";

/// On a kernel whose blocks are merged: by what factors, as a shape. Its last
/// parameter is then the extent of the grid as it was.
inline constexpr llvm::StringLiteral MergedAttribute = "nvvmify-merged";

void markLegal(llvm::Module &M, Arch Target);

/// Removes the mark unless it was made for the code that \p M has now.
void dropStaleMark(llvm::Module &M);

/// Whether \p M has the data layout that only libNVVM's own clients write, and
/// so means what it does to libNVVM. After pin-layout every module has.
bool isWrittenForLibNVVM(const llvm::Module &M);

/// Whether clang compiled \p M from CUDA C++.
bool isFromCuda(const llvm::Module &M);

bool isKernel(const llvm::Function &F);
bool isOpenCLKernel(const llvm::Function &F);

/// The shape that the attribute \p Name of a kernel gives, if it can be read.
std::optional<Dim3> launchBound(const llvm::Function &F, llvm::StringRef Name);

/// Whether \p F flushes float denormals as PTX's `.ftz` does. After the
/// denormal pass, that means that libNVVM's switch is on.
bool flushesFloats(const llvm::Function &F);

/// Whether the flags of \p M have libdevice flush float denormals.
bool asksToFlush(const llvm::Module &M);

/// The address space that \p Pointer is known to point into.
unsigned knownSpaceOf(const llvm::Value *Pointer);

/// Whether \p T is a vector whose elements don't each fill a machine integer.
/// Memory holds these bit-packed, whence Erratum::BitPackedVector.
bool isIrregularVector(const llvm::Type *T);

bool isBytePair(const llvm::Type *T);

/// PTX aligns no parameter to more bytes than this.
inline constexpr unsigned MaxParameterAlignment = 128;

/// How many of the elements of \p Vector fill that many bytes.
unsigned lanesPerParameter(const llvm::Type *Vector);

/// Whether \p T is a vector with more elements than that.
bool isWideVector(const llvm::Type *T);

/// Whether libNVVM can pass a value of this type to a function.
bool isPassable(llvm::Type *T);

/// An access to an integer wider than this is not split into words, since they
/// would take quadratic time to put together.
inline constexpr unsigned MaxSplitBits = 2048;

/// Whether libNVVM can cast a pointer between these address spaces.
bool isNativeCast(unsigned From, unsigned To);

/// Whether every libNVVM, on both readers, compiles this intrinsic call right.
bool isNativeIntrinsic(const llvm::CallBase &Call);

/// Whether this is an atomic instruction that libNVVM has, and that asks for
/// no more than libNVVM gives whatever it is asked: relaxed, at device scope.
bool isNativeAtomic(const llvm::Instruction &I);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_LEGALITY_H
