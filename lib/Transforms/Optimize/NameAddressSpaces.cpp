//===- NameAddressSpaces.cpp - Spaces for matrix operations ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Matrix loads and stores become inline PTX, so libNVVM can't give them the
// address space that it finds for their pointer. On a generic pointer they take
// several plain loads, where one LDSM would do for shared memory:
//
//   call @llvm.nvvm.wmma.m16n16k16.load.a.row.f16.p0(ptr %p)
//
// becomes
//
//   %s = addrspacecast ptr %p to ptr addrspace(3)
//   call @llvm.nvvm.wmma.m16n16k16.load.a.row.f16.p3(ptr addrspace(3) %s)
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

void nvvmify::nameAddressSpaces(Module &M, Context &Ctx) {
  if (!mayOptimize(M, Ctx))
    return;
  SpaceFinder SpaceOf;
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) -> Value * {
    Value *Pointer = genericMatrixPointer(I);
    unsigned Space = Pointer ? SpaceOf(Pointer) : GenericSpace;
    if (Space != SharedSpace &&
        (Space != GlobalSpace ||
         !cast<CallInst>(I).getCalledOperand()->getName().contains(".wmma.")))
      return nullptr;
    SmallVector<Value *> Arguments = argumentsOf(I);
    Arguments[0] = B.CreateAddrSpaceCast(Pointer, B.getPtrTy(Space));
    return rebuild(B, I, I.getType(), Arguments);
  });
}
