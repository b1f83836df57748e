//===- OldToolkits.cpp - Rewrites that only an old libNVVM needs ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FrontEnd/OldToolkits.h"
#include "Toolkit/LibNVVM.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"
#include "Transforms/Utils/RunPass.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// Before CUDA 12.4, libNVVM never returns from these intrinsics.
static Value *lowerStackMarks(Instruction &I, IRBuilderBase &B) {
  if (intrinsicOf(I) == Intrinsic::stacksave)
    return B.CreateIntToPtr(
        inlinePTX(B, "stacksave.u64 $0;", B.getInt64Ty(), {}, Effects::Memory),
        I.getType());
  if (intrinsicOf(I) == Intrinsic::stackrestore)
    return inlinePTX(B, "stackrestore.u64 $0;", B.getVoidTy(),
                     B.CreatePtrToInt(I.getOperand(0), B.getInt64Ty()),
                     Effects::Memory);
  return nullptr;
}

void nvvmify::adaptToToolkit(Module &M, const Options &Opts) {
  if (!declaresAny(M, "llvm.stack"))
    return;
  // The compile that follows reports a missing libNVVM.
  Expected<const LibNVVM &> NVVM = LibNVVM::get(Opts);
  if (!NVVM)
    return consumeError(NVVM.takeError());
  constexpr unsigned PTXOfCUDA124 = 84;
  if (NVVM->version().PTX < PTXOfCUDA124)
    rewrite(M, lowerStackMarks);
}
