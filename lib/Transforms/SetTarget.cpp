//===- SetTarget.cpp - Give the module NVVM's header ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Passes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

void nvvmify::setTarget(Module &M, Context &Ctx) {
  M.setTargetTriple(Triple(NVVMTriple));
  M.setDataLayout(NVVMLayout);
  NamedMDNode *Version = M.getOrInsertNamedMetadata("nvvmir.version");
  Version->clearOperands();
  SmallVector<Metadata *, 4> Numbers;
  for (unsigned N : {2, 0, 3, 1})
    Numbers.push_back(ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(M.getContext()), N)));
  Version->addOperand(MDNode::get(M.getContext(), Numbers));
}
