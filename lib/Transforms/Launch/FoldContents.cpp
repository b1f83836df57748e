//===- FoldContents.cpp - Constant memory whose contents are known --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A variant reads the plain module's constant memory through an address. Where
// the runtime has given it the contents, as in
//
//   @__nvvmify_contents_0 = addrspace(4) constant [4 x i8] c"..."
//   %address = load ptr addrspace(1), ptr addrspace(4) @__nvvmify_address_0
//   %p = addrspacecast ptr addrspace(1) %address to ptr
//
// %p becomes a cast of that copy, whose loads can fold.
//
//===----------------------------------------------------------------------===//

#include "Support/Symbols.h"
#include "Transforms/Passes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

void nvvmify::foldContents(Module &M, Context &) {
  for (GlobalVariable &Contents : M.globals()) {
    StringRef Number = Contents.getName();
    GlobalVariable *Holder =
        Number.consume_front(ContentsPrefix)
            ? M.getNamedGlobal((AddressPrefix + Number).str())
            : nullptr;
    if (!Holder || Contents.isDeclaration())
      continue;
    Contents.setLinkage(GlobalValue::InternalLinkage);
    for (User *Address : Holder->users())
      for (User *Cast : Address->users())
        if (isa<LoadInst>(Address) && isa<AddrSpaceCastInst>(Cast))
          Cast->replaceAllUsesWith(
              ConstantExpr::getPointerCast(&Contents, Cast->getType()));
  }
}
