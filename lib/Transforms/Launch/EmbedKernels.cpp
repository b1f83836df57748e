//===- EmbedKernels.cpp - Carry what variants are compiled from -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// With the option `adapt`, each kernel gets a variable beside it that holds its
// Profile, and a module with just that kernel. The runtime compiles variants
// from this module, which reaches the plain module's variables through their
// addresses:
//
//   @count = addrspace(1) global i32 0
//   %n = load i32, ptr addrspace(1) @count
//
// becomes, in the embedded module,
//
//   @__nvvmify_address_0 = addrspace(4) externally_initialized global ptr
//   addrspace(1) null %count = load ptr addrspace(1), ptr addrspace(4)
//   @__nvvmify_address_0 %n = load i32, ptr addrspace(1) %count
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Support/OptionTable.h"
#include "Support/Symbols.h"
#include "Transforms/Launch/Accesses.h"
#include "Transforms/Launch/Bodies.h"
#include "Transforms/Launch/Merging.h"
#include "Transforms/Legality.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Cycles.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/PointerUses.h"
#include "Transforms/Utils/RunPass.h"
#include "Transforms/Utils/Threads.h"

#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvvmify;

/// Whether a variant may as well have its own \p GV.
static bool mayDuplicate(const GlobalVariable &GV) {
  return GV.getAddressSpace() == SharedSpace ||
         (GV.isConstant() && GV.hasDefinitiveInitializer() &&
          !GV.getInitializer()->needsRelocation() &&
          (GV.hasGlobalUnnamedAddr() || isOnlyRead(GV)));
}

/// Whether the address of \p GV, which holds within its module only, may be
/// found in memory.
static bool isStrayConstant(const GlobalVariable &GV) {
  return GV.getAddressSpace() == ConstantSpace &&
         anyUseOfPointer(GV, [](const Use &U) {
           const User *By = U.getUser();
           if (isa<ConstantAggregate>(By))
             return !all_of(By->users(), [](const User *List) {
               return List->getName().starts_with("llvm.");
             });
           return !onlyReads(U) && !isa<PHINode>(By);
         });
}

/// A module with \p Kernel and what it needs. It exports nothing else.
static std::unique_ptr<Module> extract(Function &Kernel) {
  SetVector<Function *> Needed = functionsReached(Kernel);
  ValueToValueMapTy Map;
  std::unique_ptr<Module> M =
      CloneModule(*Kernel.getParent(), Map, [&](const GlobalValue *GV) {
        const auto *F = dyn_cast<Function>(GV);
        return F ? Needed.contains(const_cast<Function *>(F))
                 : !GV->getName().starts_with("llvm.") &&
                       !GV->getName().starts_with(ProfilePrefix);
      });
  for (Function &F : *M) {
    F.setComdat(nullptr);
    if (F.getName() == Kernel.getName())
      F.setLinkage(GlobalValue::ExternalLinkage);
    else if (!F.isDeclaration() && !F.isInterposable())
      F.setLinkage(GlobalValue::InternalLinkage);
  }
  for (GlobalVariable &GV : M->globals()) {
    GV.setComdat(nullptr);
    if (!GV.isDeclaration() && !GV.isInterposable())
      GV.setLinkage(GlobalValue::InternalLinkage);
  }
  prepareForMerging(*M->getFunction(Kernel.getName()));
  runModulePass(*M, GlobalDCEPass());
  return M;
}

/// Why the code of \p M can't run apart from the module that it came from.
static std::string whyTied(Module &M) {
  if (!M.getModuleInlineAsm().empty())
    return "its module has assembly of its own";
  for (Function &F : M) {
    StringRef Name = F.getName();
    if (F.hasAddressTaken())
      return "it takes the address of " + quote(displayName(Name));
    if (isUnknownCode(F))
      return "it calls " + quote(displayName(Name)) +
             ", which another input may define";
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isIndirectCall())
        return "it calls a function through a pointer";
  }
  return "";
}

/// Has the code that uses \p GV read its address from a new variable.
static bool redirect(GlobalVariable &GV, unsigned Index) {
  Module &M = *GV.getParent();
  convertUsersOfConstantsToInstructions(&GV);
  // Constant memory has an address in global memory too.
  if (!all_of(GV.users(), [&](const User *U) {
        return GV.getAddressSpace() == ConstantSpace
                   ? isa<AddrSpaceCastInst>(U) && isOnlyRead(*U)
                   : isa<Instruction>(U);
      }))
    return false;
  auto *T = PointerType::get(M.getContext(), GlobalSpace);
  auto *Holder = new GlobalVariable(
      M, T, /*isConstant=*/false, GlobalValue::ExternalLinkage,
      ConstantPointerNull::get(T), AddressPrefix + Twine(Index), nullptr,
      GlobalValue::NotThreadLocal, ConstantSpace,
      /*isExternallyInitialized=*/true);
  DenseMap<Function *, Value *> Addresses;
  for (Use &U : make_early_inc_range(GV.uses())) {
    Function *F = cast<Instruction>(U.getUser())->getFunction();
    Value *&Address = Addresses[F];
    if (!Address) {
      IRBuilder<> B(&F->front(), F->front().begin());
      Address = B.CreateLoad(T, Holder);
      if (GV.getAddressSpace() == GenericSpace)
        Address = B.CreateAddrSpaceCast(Address, GV.getType());
    }
    U = Address;
  }
  return true;
}

/// Local symbols of two modules must not be taken for one, so they clash.
static GlobalValue::LinkageTypes lastingLinkage(const GlobalValue &GV) {
  return GV.isWeakForLinker()
             ? GlobalValue::getWeakLinkage(!GV.isInterposable())
             : GlobalValue::ExternalLinkage;
}

/// Returns the reason if that can't be done.
static std::string shareVariables(Module &Own, Module &Plain, Profile &P) {
  auto Variables = to_vector(make_pointer_range(Own.globals()));
  for (GlobalVariable *GV : Variables)
    if (!mayDuplicate(*GV) && GV->hasInitializer())
      GV->setInitializer(nullptr);
  SmallVector<GlobalVariable *> Originals;
  for (GlobalVariable *GV : Variables) {
    GV->removeDeadConstantUsers();
    if (GV->use_empty() || mayDuplicate(*GV))
      continue;
    GlobalVariable *Original = Plain.getNamedGlobal(GV->getName());
    if (!Original || Original->isDeclaration() ||
        !redirect(*GV, P.Variables.size()))
      return "it uses " + quote(displayName(GV->getName())) +
             " in a way that a variant can't share";
    P.Variables.push_back(ptxName(GV->getName()));
    Originals.push_back(Original);
  }
  for (GlobalVariable *GV : Variables)
    if (GV->use_empty())
      GV->eraseFromParent();
  // The loader must find them, and libNVVM must not count on seeing every
  // access.
  for (GlobalVariable *GV : Originals)
    if (GV->isDiscardableIfUnused())
      GV->setLinkage(lastingLinkage(*GV));
  return "";
}

static std::vector<std::string> variantSettings(const Context &Ctx) {
  Options Opts = Ctx.Opts;
  Opts.Archs = {Ctx.Target};
  Opts.Adapt = Opts.LTO = Opts.Stats = Opts.Verbose =
      Opts.OptimizeUnusedVariables = false;
  Opts.Relocatable.reset();
  Opts.Specializations.clear();
  Opts.Name.clear();
  Opts.PTXVersion.clear();
  for (auto *List : {&Opts.IncludeDirs, &Opts.Defines, &Opts.KernelsUsed,
                     &Opts.VariablesUsed})
    List->clear();
  return toSettings(Opts, /*OutputOnly=*/true);
}

/// Why no module can be made of \p Kernel alone.
static std::string whyNotExtract(const Function &Kernel, const Context &Ctx) {
  if (!mayOptimize(*Kernel.getParent(), Ctx) || Ctx.Opts.Debug)
    return "it is compiled for debugging, without optimization, or from legal "
           "IR";
  if (any_of(Ctx.Opts.Specializations, [&](const Specialization &S) {
        return S.Kernel == Kernel.getName();
      }))
    return "it is specialized already";
  return Kernel.isInterposable() ? "another input may define it otherwise" : "";
}

/// Lets the extracted \p Kernel run beside \p Plain, or returns why it can't.
static std::string detach(Function &Kernel, Module &Plain, Profile &P,
                          const Context &Ctx) {
  Module &Own = *Kernel.getParent();
  bool KnowsAccesses = describeAccesses(Kernel, P);
  if (std::string Why = whyItMayWait(Kernel); !Why.empty())
    return Why;
  DenseSet<StringRef> Words = wordsInAssembly(Own);
  if (any_of(Words, [&](StringRef Word) { return Plain.getNamedGlobal(Word); }))
    return "its inline PTX names a variable";
  for (const Function &F : Own)
    if (F.getName().starts_with("llvm."))
      Words.insert(F.getName());
  if (!Kernel.hasFnAttribute("nvvm.cluster_dim") &&
      any_of(Words, [](StringRef Word) {
        return Word.contains("cluster") || Word.contains("getctarank") ||
               Word.contains("mapa");
      }))
    return "it uses clusters, whose shape the host may set";
  if (!KnowsAccesses &&
      (Ctx.HasOtherInputs || any_of(Plain.globals(), isStrayConstant)))
    return "it may come by an address in its module's constant memory";
  if (std::string Why = shareVariables(Own, Plain, P); !Why.empty())
    return Why;
  runModulePass(Own, GlobalDCEPass());
  return whyTied(Own);
}

/// Fills in \p P, and returns the bitcode.
static std::string study(Function &Plain, Profile &P, const Context &Ctx) {
  P.NoVariants = whyNotExtract(Plain, Ctx);
  if (!P.NoVariants.empty())
    return "";
  std::unique_ptr<Module> Own = extract(Plain);
  Function &Kernel = *Own->getFunction(Plain.getName());
  P.NoVariants = detach(Kernel, *Plain.getParent(), P, Ctx);
  if (!P.NoVariants.empty())
    return "";
  P.NoMerging = whyNotMerge(Kernel, {/*Blocks=*/2, /*Axis=*/0, /*Threads=*/1});
  P.NoVectors = whyNotMerge(Kernel, {/*Blocks=*/2, /*Axis=*/0, /*Threads=*/2});
  P.HasLoops = !BlocksInCycles(Kernel).empty();
  for (const Argument &A : Kernel.args())
    P.ParameterSizes.push_back(Kernel.getDataLayout().getTypeAllocSize(
        A.hasByValAttr() ? A.getParamByValType() : A.getType()));
  if (P.NoSeparation.empty())
    Kernel.addFnAttr(ReachAttribute);
  P.DataLayout = Own->getDataLayoutStr();
  P.Settings = variantSettings(Ctx);
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(*Own, OS);
  return Bitcode;
}

void nvvmify::embedKernels(Module &M, Context &Ctx) {
  if (!Ctx.Opts.Adapt || Ctx.hasErrors())
    return;
  SmallVector<GlobalValue *> Added;
  for (Function &F : make_filter_range(M, isKernel)) {
    std::string Symbol = ProfilePrefix.str() + ptxName(sourceName(F.getName()));
    if (F.isDeclaration() || M.getNamedGlobal(Symbol) ||
        F.getName().starts_with("__nvvmify_"))
      continue;
    Profile P;
    std::string Bitcode = study(F, P, Ctx);
    Constant *Data = ConstantDataArray::getString(
        M.getContext(), P.encode() + '\0' + Bitcode, /*AddNull=*/false);
    Added.push_back(new GlobalVariable(
        M, Data->getType(), /*isConstant=*/true, lastingLinkage(F), Data,
        Symbol, nullptr, GlobalValue::NotThreadLocal, GlobalSpace));
  }
  appendToUsed(M, Added);
}
