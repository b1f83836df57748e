//===- OldToolkits.cpp - Rewrites that only an old libNVVM needs ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Erratum::StackSaveHang: libNVVM never returns from compiling llvm.stacksave
// or llvm.stackrestore.
//
//   %mark = call ptr @llvm.stacksave.p0()
//
// becomes
//
//   %bits = call i64 asm sideeffect "stacksave.u64 $0;", "=l,~{memory}"()
//   %mark = inttoptr i64 %bits to ptr
//
//===----------------------------------------------------------------------===//

#include "Transforms/Errata/OldToolkits.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"
#include "Transforms/Utils/RunPass.h"

using namespace llvm;
using namespace nvvmify;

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

void nvvmify::adaptToToolkit(Module &M, const Context &Ctx,
                             function_ref<StringRef()> Release) {
  if (Ctx.has(Erratum::StackSaveHang) && declaresAny(M, "llvm.stack") &&
      !isMendedIn(Erratum::StackSaveHang, Release()))
    rewrite(M, lowerStackMarks);
}
