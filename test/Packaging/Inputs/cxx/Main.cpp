//===- Main.cpp - Calls the manual's example ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

#include <cstdio>

std::vector<float> scale(const llvm::Module &M, llvm::ArrayRef<float> X,
                         float A);

int main() {
  llvm::LLVMContext Context;
  llvm::SMDiagnostic Error;
  std::unique_ptr<llvm::Module> M = llvm::parseAssemblyString(R"(
    define ptx_kernel void @scale(ptr %x, float %a) {
      %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
      %p = getelementptr float, ptr %x, i32 %i
      %v = load float, ptr %p
      %r = fmul float %v, %a
      store float %r, ptr %p
      ret void
    })",
                                                              Error, Context);
  for (float Value : scale(*M, {1, 2, 3}, 2))
    std::printf("%g;", Value);
}
