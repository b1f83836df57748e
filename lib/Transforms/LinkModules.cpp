//===- LinkModules.cpp - Link IR inputs into one module -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Support/Signature.h"
#include "Support/Symbols.h"
#include "Transforms/Legality.h"
#include "Transforms/Pipeline.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;
using namespace nvvmify;

namespace {
/// Takes the linker's diagnostics while it lives. LLVM's default handler would
/// print them, and exit on an error.
class LinkDiagnostics {
public:
  explicit LinkDiagnostics(LLVMContext &C)
      : C(C), Previous(C.getDiagnosticHandler()) {
    C.setDiagnosticHandler(std::make_unique<DiagnosticHandler>());
    C.setDiagnosticHandlerCallBack(
        [](const DiagnosticInfo *Info, void *Self) {
          raw_string_ostream OS(static_cast<LinkDiagnostics *>(Self)->Text);
          DiagnosticPrinterRawOStream Printer(OS);
          if (Info->getSeverity() == DS_Error)
            Info->print(Printer);
        },
        this);
  }
  ~LinkDiagnostics() { C.setDiagnosticHandler(std::move(Previous)); }

  std::string Text;

private:
  LLVMContext &C;
  std::unique_ptr<DiagnosticHandler> Previous;
};
} // namespace

static void markOrigin(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration())
      F.addFnAttr(Context::OriginAttribute, M.getModuleIdentifier());
  for (GlobalVariable &GV : M.globals())
    if (!GV.isDeclaration())
      GV.addAttribute(Context::OriginAttribute, M.getModuleIdentifier());
}

/// As in an archive, the first lazy definition of a symbol wins.
static void demoteRepeatedDefinitions(Module &Lazy, const Module &Earlier) {
  for (GlobalValue &GV : Lazy.global_values())
    if (const GlobalValue *Other = Earlier.getNamedValue(GV.getName());
        Other && !Other->isDeclaration() && !Other->hasLocalLinkage() &&
        GV.hasExternalLinkage() && !GV.isDeclaration())
      GV.setLinkage(GlobalValue::WeakAnyLinkage);
}

/// A linkonce definition goes as soon as nothing in sight uses it. Those that
/// another module declares are made weak for the time of the link. Returns
/// their names.
static StringSet<> holdLinkOnce(ArrayRef<ModuleToLink> Modules) {
  StringSet<> Declared, Lasting, Held;
  for (const ModuleToLink &Item : Modules)
    for (const GlobalValue &GV : Item.M->global_values())
      if (GV.isDeclarationForLinker())
        Declared.insert(GV.getName());
      else if (!GV.isDiscardableIfUnused())
        Lasting.insert(GV.getName());
  for (const ModuleToLink &Item : Modules)
    for (GlobalValue &GV : Item.M->global_values())
      if (GV.hasLinkOnceLinkage() && Declared.contains(GV.getName()) &&
          !Lasting.contains(GV.getName())) {
        GV.setLinkage(GlobalValue::getWeakLinkage(GV.hasLinkOnceODRLinkage()));
        Held.insert(GV.getName());
      }
  return Held;
}

static void releaseLinkOnce(Module &M, const StringSet<> &Held) {
  for (StringRef Name : Held.keys())
    if (GlobalValue *GV = M.getNamedValue(Name); GV && GV->hasWeakLinkage())
      GV->setLinkage(GlobalValue::getLinkOnceLinkage(GV->hasWeakODRLinkage()));
}

/// The names in the @llvm.used of the modules that are not lazy.
static StringSet<> listedAsUsed(ArrayRef<ModuleToLink> Modules) {
  SmallVector<GlobalValue *> Listed;
  for (const ModuleToLink &Item : Modules)
    if (!Item.Lazy)
      collectUsedGlobalVariables(*Item.M, Listed, /*CompilerUsed=*/false);
  StringSet<> Names;
  for (const GlobalValue *GV : Listed)
    Names.insert(GV->getName());
  return Names;
}

/// As with libNVVM, a function from a lazy module is internal, so that separate
/// compiles can each take it. The host or another input may need the other
/// symbols, and those in \p Asked, so those are weak.
static void hideLazySymbols(Module &M, const StringSet<> &Names,
                            const StringSet<> &Asked, const Context &Ctx) {
  for (StringRef Name : Names.keys()) {
    GlobalValue *GV = M.getNamedValue(Name);
    if (!GV || GV->isDeclarationForLinker() || GV->hasAppendingLinkage())
      continue;
    auto *F = dyn_cast<Function>(GV);
    if (F && !isKernel(*F) && !Ctx.HasOtherInputs && !Asked.contains(Name)) {
      F->setLinkage(GlobalValue::InternalLinkage);
      F->setComdat(nullptr);
    } else if (GV->hasExternalLinkage()) {
      GV->setLinkage(GlobalValue::WeakODRLinkage);
    }
  }
}

/// The sizes under which PTX passes what \p F takes and returns.
static Signature signatureOf(const Function &F, const DataLayout &DL) {
  auto SizeOf = [&](Type *T) -> uint64_t {
    if (!T->isSized() || T->isScalableTy())
      return 0;
    return std::max<uint64_t>(DL.getTypeAllocSize(T), 4);
  };
  Signature S{{}, SizeOf(F.getReturnType())};
  for (const Argument &A : F.args())
    S.Parameters.push_back(
        SizeOf(A.hasByValAttr() ? A.getParamByValType() : A.getType()));
  return S;
}

/// A call that does not fit its callee is undefined, and LLVM may delete all
/// that leads to it.
static void checkDeclarations(ArrayRef<ModuleToLink> Modules, Context &Ctx) {
  StringMap<const Function *> Definitions;
  for (bool Lazy : {false, true})
    for (const ModuleToLink &Item : Modules)
      for (const Function &F : *Item.M)
        if (Item.Lazy == Lazy && !F.isDeclaration() && !F.hasLocalLinkage())
          Definitions.try_emplace(F.getName(), &F);
  for (const ModuleToLink &Item : Modules)
    for (const Function &F : *Item.M) {
      const Function *Definition = Definitions.lookup(F.getName());
      // C calls a function without a prototype as if it were variadic.
      if (Item.Lazy || !Definition || !F.isDeclaration() || F.isVarArg() ||
          none_of(F.users(), [&](const User *U) {
            const auto *Call = dyn_cast<CallBase>(U);
            return Call && Call->getCalledFunction() == &F;
          }))
        continue;
      Signature Call = signatureOf(F, F.getDataLayout()),
                Callee = signatureOf(*Definition, F.getDataLayout());
      if (!Call.canCall(Callee))
        Ctx.error(*Item.M,
                  quote(displayName(F.getName())) + " takes and returns " +
                      Call.str() + " bytes here, but " + Callee.str() + " in " +
                      quote(Definition->getParent()->getModuleIdentifier()),
                  "declare it as it is defined");
    }
}

Expected<std::unique_ptr<Module>>
nvvmify::linkModules(std::vector<ModuleToLink> Modules, Context &Ctx) {
  if (Modules.size() == 1)
    return std::move(Modules.front().M);

  // Each module's flags must be acted on before they meet another's, and so
  // must its data layout if they differ.
  auto LayoutOf = [](const ModuleToLink &Item) {
    StringRef Layout = Item.M->getDataLayoutStr();
    return Layout.empty() ? StringRef(UpstreamLayout) : Layout;
  };
  bool SameLayout = all_equal(map_to_vector(Modules, LayoutOf));
  checkDeclarations(Modules, Ctx);
  StringSet<> Asked = listedAsUsed(Modules);
  StringSet<> Held = holdLinkOnce(Modules);
  for (const ModuleToLink &Item : Modules)
    for (const Function &F : *Item.M)
      if (!F.isDeclarationForLinker() && !F.hasLocalLinkage())
        Ctx.DefinedElsewhere.insert(F.getName());
  Ctx.BeforeLinking = true;
  for (ModuleToLink &Item : Modules) {
    runPasses(*Item.M, Ctx, [&](const PassInfo &Pass) {
      return Pass.When == RunTime::BeforeLink ||
             (Pass.When == RunTime::BeforeMixedLink && !SameLayout);
    });
    markOrigin(*Item.M);
    if (NamedMDNode *Mark = Item.M->getNamedMetadata(LegalMark))
      Item.M->eraseNamedMetadata(Mark);
  }
  Ctx.BeforeLinking = false;
  if (Error E = Ctx.toError())
    return E;

  LinkDiagnostics Problems(Modules.front().M->getContext());
  auto Link = [&](std::unique_ptr<Module> &Into, std::unique_ptr<Module> M,
                  unsigned Flags) {
    if (!Into) {
      Into = std::move(M);
      return;
    }
    std::string Name = M->getModuleIdentifier();
    auto Linked = [&](Module &All, const StringSet<> &Names) {
      if (Flags & Linker::LinkOnlyNeeded)
        hideLazySymbols(All, Names, Asked, Ctx);
    };
    if (Linker::linkModules(*Into, std::move(M), Flags, Linked))
      Ctx.error(Module(Name, Into->getContext()),
                std::exchange(Problems.Text, ""),
                "define each external symbol in one input, or make it internal "
                "or linkonce_odr");
  };

  // Lazy modules may need each other in any order, so they are merged first.
  std::unique_ptr<Module> Eager, Lazy;
  for (ModuleToLink &Item : Modules) {
    if (Item.Lazy && Lazy)
      demoteRepeatedDefinitions(*Item.M, *Lazy);
    Link(Item.Lazy ? Lazy : Eager, std::move(Item.M), Linker::None);
    if (Error E = Ctx.toError())
      return E;
  }
  if (Lazy)
    Link(Eager, std::move(Lazy), Linker::LinkOnlyNeeded);
  if (Error E = Ctx.toError())
    return E;
  releaseLinkOnce(*Eager, Held);
  return Eager;
}
