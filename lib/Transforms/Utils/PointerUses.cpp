//===- PointerUses.cpp - Where a pointer goes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Utils/PointerUses.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace nvvmify;

/// The parameter that receives the very pointer in \p U, if its uses are known.
static const Argument *parameterFor(const Use &U) {
  const auto *Call = dyn_cast<CallInst>(U.getUser());
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || Callee->isDeclaration() || Callee->isInterposable() ||
      U.getOperandNo() >= Callee->arg_size() ||
      Call->isByValArgument(U.getOperandNo()))
    return nullptr;
  return Callee->getArg(U.getOperandNo());
}

bool nvvmify::anyUseOfPointer(const Value &Pointer,
                              function_ref<bool(const Use &)> Matters) {
  SmallSetVector<const Value *, 16> Pointers;
  Pointers.insert(&Pointer);
  for (size_t Next = 0; Next < Pointers.size(); ++Next)
    for (const Use &U : Pointers[Next]->uses()) {
      const User *By = U.getUser();
      if (const Argument *Parameter = parameterFor(U)) {
        Pointers.insert(Parameter);
        continue;
      }
      bool IsDerived =
          isa<GetElementPtrInst, AddrSpaceCastInst, BitCastInst, SelectInst>(
              By);
      if (!IsDerived && Matters(U))
        return true;
      if (IsDerived || isa<PHINode>(By))
        Pointers.insert(By);
    }
  return false;
}
