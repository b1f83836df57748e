//===- Speed.h - For passes that only make code faster --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_OPTIMIZE_SPEED_H
#define NVVMIFY_LIB_TRANSFORMS_OPTIMIZE_SPEED_H

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class Function;
class Instruction;
class Module;
class Value;
} // namespace llvm

namespace nvvmify {

class Context;

/// Not at -O0, and not in a module that we wrote, which must give the same PTX
/// when it is compiled again.
bool mayOptimize(const llvm::Module &M, const Context &Ctx);

/// Whether a caller may as well call a copy of \p F.
bool mayCopy(const llvm::Function &F);

/// A copy of \p F that only its module sees. Nothing calls it yet.
llvm::Function *localCopy(llvm::Function &F);

/// The pointer of \p I, if that is a generic one in a matrix operation, which
/// has faster forms for shared and for global memory.
llvm::Value *genericMatrixPointer(const llvm::Instruction &I);

/// Finds the address space that a pointer is in, like knownSpaceOf, but also
/// for the pointers in a kernel's struct parameters.
class SpaceFinder {
public:
  unsigned operator()(const llvm::Value *Pointer);

private:
  bool isFromHost(const llvm::Value *Object);

  llvm::DenseMap<const llvm::Value *, bool> OnlyRead;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_OPTIMIZE_SPEED_H
