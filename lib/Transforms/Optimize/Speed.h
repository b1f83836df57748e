//===- Speed.h - For passes that only make code faster --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_OPTIMIZE_SPEED_H
#define NVVMIFY_LIB_TRANSFORMS_OPTIMIZE_SPEED_H

namespace llvm {
class Function;
class Module;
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

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_OPTIMIZE_SPEED_H
