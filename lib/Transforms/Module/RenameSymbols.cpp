//===- RenameSymbols.cpp - Names that PTX can spell -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM rejects some names, and turns others into invalid PTX. They are
// escaped, in a way that Support/Symbols.cpp describes:
//
//   @pkg.count = global i32 0
//
// becomes
//
//   @"_$pkg$2Ecount" = global i32 0
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/Symbols.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// Gives \p GV, which only this module sees, a valid name that is still free.
static void renameLocal(GlobalValue &GV, StringRef Wanted) {
  std::string Base = ptxName(Wanted), Name = Base;
  for (unsigned Suffix = 1; GV.getParent()->getNamedValue(Name); ++Suffix)
    Name = Base + "$" + std::to_string(Suffix);
  GV.setName(Name);
}

void nvvmify::renameSymbols(Module &M, Context &Ctx) {
  unsigned NumUnnamed = 0;
  for (GlobalObject &GV : M.global_objects()) {
    // Comdats refer to names, and PTX has none.
    GV.setComdat(nullptr);
    if (GV.getName().starts_with("llvm.") || GV.getSection() == "llvm.metadata")
      continue;
    std::string Name = GlobalValue::dropLLVMManglingEscape(GV.getName()).str(),
                Symbol = ptxName(Name);
    if (Symbol == GV.getName())
      continue;
    auto *F = dyn_cast<Function>(&GV);
    if (Name.empty() || (GV.hasLocalLinkage() && !(F && isKernel(*F)))) {
      renameLocal(GV, Name.empty() ? "__unnamed_" + std::to_string(NumUnnamed++)
                                   : Name);
      continue;
    }

    GlobalValue *Other = M.getNamedValue(Symbol);
    if (Other && !Other->hasLocalLinkage()) {
      Ctx.error(GV,
                quote(Name) + " would be " + quote(Symbol) +
                    " in PTX, which is taken",
                "rename one of them");
      continue;
    }
    if (Other)
      renameLocal(*Other, Symbol);
    GV.setName(Symbol);
    if (Symbol != Name) {
      Ctx.Renames[Name] = Symbol;
      Ctx.report(Severity::Note, M,
                 quote(Name) + " is " + quote(Symbol) +
                     " in the output, since PTX can't spell it");
    }
  }
  M.getComdatSymbolTable().clear();
}
