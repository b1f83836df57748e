//===- LowerKernelCalls.cpp - Calls to kernels ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// PTX can launch a kernel but not call one. A call goes to a copy of the kernel
// that is an ordinary function:
//
//   define ptx_kernel void @k() { ... }
//   call ptx_kernel void @k()
//
// becomes
//
//   define ptx_kernel void @k() { ... }
//   define internal void @k_body() { ... }
//   call void @k_body()
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace nvvmify;

static bool isCall(const Use &U) {
  const auto *Call = dyn_cast<CallBase>(U.getUser());
  return Call && Call->isCallee(&U);
}

void nvvmify::lowerKernelCalls(Module &M, Context &) {
  for (Function &F : M) {
    if (!isKernel(F) || F.isDeclaration() || none_of(F.uses(), isCall))
      continue;
    ValueToValueMapTy Map;
    Function *Body = CloneFunction(&F, Map);
    Body->setName(F.getName() + "_body");
    Body->setCallingConv(CallingConv::C);
    Body->setLinkage(GlobalValue::InternalLinkage);
    Body->setComdat(nullptr);
    for (unsigned Index : seq<unsigned>(F.arg_size()))
      Body->removeParamAttr(Index, "nvvm.grid_constant");
    F.replaceUsesWithIf(Body, isCall);
  }
}
