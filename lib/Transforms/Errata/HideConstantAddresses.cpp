//===- HideConstantAddresses.cpp - Addresses in constant memory -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Erratum::ConstantAddressInInitializer: libNVVM takes a pointer that is loaded
// from constant memory for a global one. That works on a GPU even if it points
// to constant memory. But if libNVVM can read the initializer, it makes the
// pointer null. So it must not trust an initializer that holds such an address:
//
//   @table = addrspace(4) constant ptr addrspace(4) @c
//
// becomes
//
//   @table = addrspace(4) externally_initialized global ptr addrspace(4) @c
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

void nvvmify::hideConstantAddresses(Module &M, Context &Ctx) {
  if (!Ctx.has(Erratum::ConstantAddressInInitializer))
    return;
  SmallSetVector<Constant *, 16> Holders;
  for (GlobalVariable &GV : M.globals())
    if (GV.getAddressSpace() == ConstantSpace)
      Holders.insert(&GV);
  for (size_t Next = 0; Next < Holders.size();)
    for (User *U : Holders[Next++]->users())
      if (isa<ConstantExpr, ConstantAggregate>(U)) {
        Holders.insert(cast<Constant>(U));
      } else if (auto *GV = dyn_cast<GlobalVariable>(U);
                 GV && !GV->getName().starts_with("llvm.")) {
        GV->setConstant(false);
        GV->setExternallyInitialized(true);
      }
}
