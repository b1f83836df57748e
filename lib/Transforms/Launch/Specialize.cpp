//===- Specialize.cpp - Fold in what is known of launches -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Arguments and shapes that the user promises become constants, attributes and
// ranges, for libNVVM to exploit. With k:arg0=8:align1=16:block=256,
//
//   define ptx_kernel void @k(i32 %n, ptr %p) {
//     %threads = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
//     %all = mul i32 %n, %threads
//     store i32 %all, ptr %p
//
// becomes
//
//   define ptx_kernel void @k(i32 %n, ptr align 16 %p)
//       "nvvm.reqntid"="256,1,1" {
//     store i32 2048, ptr %p
//
// The promises also go into a variable beside the kernel,
// so that a loader can hold each launch to them.
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Support/OptionTable.h"
#include "Support/Shape.h"
#include "Support/Symbols.h"
#include "Transforms/Launch/Bodies.h"
#include "Transforms/Launch/Merging.h"
#include "Transforms/Launch/Parts.h"
#include "Transforms/Legality.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"
#include "Transforms/Utils/RunPass.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvvmify;

using Functions = SetVector<Function *>;

/// The functions that read the shape of a launch, or call one that does.
static Functions findShapeReaders(Module &M) {
  Functions Readers;
  for (Function &F : M)
    for (StringRef Register : {"tid", "ntid", "ctaid", "nctaid"})
      if (axisRead(F, Register))
        Readers.insert(&F);
  for (size_t Next = 0; Next != Readers.size(); ++Next)
    for (User *U : Readers[Next]->users())
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Call->getCalledFunction() == Readers[Next])
        Readers.insert(Call->getFunction());
  Readers.remove_if([](Function *F) { return !mayCopy(*F); });
  return Readers;
}

/// Gives \p Kernel its own copies of the \p Readers that it reaches, since
/// other kernels have other shapes. Returns the kernel and the copies.
static SmallVector<Function *> takeCopies(Function &Kernel,
                                          const Functions &Readers) {
  SmallVector<Function *> Own = {&Kernel};
  DenseMap<Function *, Function *> Copies;
  for (size_t Next = 0; Next != Own.size(); ++Next)
    for (Instruction &I : instructions(Own[Next])) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (!Call || !Readers.contains(Call->getCalledFunction()))
        continue;
      Function *&Copy = Copies[Call->getCalledFunction()];
      if (!Copy)
        Copy = Own.emplace_back(localCopy(*Call->getCalledFunction()));
      Call->setCalledFunction(Copy);
    }
  return Own;
}

/// Whether \p F does no more than work out an index.
static bool isIndexHelper(const Function &F) {
  constexpr size_t MaxInstructions = 16;
  return !F.hasFnAttribute(Attribute::NoInline) && F.size() == 1 &&
         F.front().size() <= MaxInstructions &&
         none_of(F.front(),
                 [](const Instruction &I) { return I.mayReadOrWriteMemory(); });
}

static void fixBlock(Function &F, Dim3 Block, Context &Ctx) {
  uint64_t Limit = std::min<uint64_t>(
      volume(launchBound(F, "nvvm.maxntid").value_or(1024)), 1024);
  if (volume(Block) > Limit ||
      launchBound(F, "nvvm.reqntid").value_or(Block) != Block)
    return Ctx.error(
        F, "the kernel can't be launched with a block of " + Block.str(),
        "keep within its launch bounds, and to 1024 threads");
  F.removeFnAttr("nvvm.maxntid");
  F.addFnAttr("nvvm.reqntid",
              utostr(Block.X) + "," + utostr(Block.Y) + "," + utostr(Block.Z));
}

/// Applies \p S to \p F, and returns it as the loader wants it.
static Specialization apply(Function &F, Specialization S, Context &Ctx) {
  auto Parameter = [&](unsigned Index, bool WantsPointer) -> Argument * {
    Argument *A = Index < F.arg_size() ? F.getArg(Index) : nullptr;
    if (!A)
      Ctx.error(F,
                "can't specialize parameter " + Twine(Index) +
                    ": the kernel has " + Twine(F.arg_size()),
                "parameters count from 0");
    else if (WantsPointer &&
             (!A->getType()->isPointerTy() || A->hasByValAttr()))
      Ctx.error(F,
                "can't specialize parameter " + Twine(Index) +
                    ": it is not a pointer",
                "align and noalias are facts about pointers; parameters count "
                "from 0");
    else
      return A;
    return nullptr;
  };
  for (auto &[Index, Text] : S.Values) {
    Argument *A = Parameter(Index, /*WantsPointer=*/false);
    std::optional<APInt> Bits =
        A ? parseValue(Text, A->getType()) : std::nullopt;
    if (Bits) {
      A->replaceAllUsesWith(ConstantExpr::getBitCast(
          ConstantInt::get(F.getContext(), *Bits), A->getType()));
      Text = "0x" + toString(*Bits, 16, /*Signed=*/false);
    } else if (A) {
      Ctx.error(F,
                "can't fix parameter " + Twine(Index) + ", of type " +
                    typeName(A->getType()) + ", to " + quote(Text),
                "only integers and floats can be fixed, to a value that fits");
    }
  }
  for (auto [Index, Bytes] : S.Alignments)
    if (Argument *A = Parameter(Index, /*WantsPointer=*/true))
      A->addAttr(Attribute::getWithAlignment(
          F.getContext(),
          std::max(Align(Bytes), A->getParamAlign().valueOrOne())));
  for (unsigned Index : S.NoAlias)
    if (Argument *A = Parameter(Index, /*WantsPointer=*/true))
      A->addAttr(Attribute::NoAlias);
  if (S.Block)
    fixBlock(F, *S.Block, Ctx);
  if (S.Registers)
    F.addFnAttr("nvvm.maxnreg", utostr(*S.Registers));
  if (!checkParts(F, S, Ctx))
    S.Parts.clear();
  return S;
}

/// The text for the kernel's FactsPrefix variable.
static std::string forLoader(const Function &F, Specialization S) {
  S.Kernel =
      S.Unroll || S.Registers || S.Coarsen || S.Vector || !S.Parts.empty()
          ? "v2"
          : "v1";
  std::string Text = S.str();
  for (Place At : make_first_range(S.Parts))
    Text += " " + utostr(F.getDataLayout().getTypeStoreSize(typeAt(F, At)));
  return Text;
}

static void unrollInnerLoops(Function &F, unsigned Count) {
  DominatorTree Tree(F);
  LoopInfo Loops(Tree);
  for (Loop *L : Loops.getLoopsInPreorder())
    if (L->isInnermost() && hasUnrollTransformation(L) == TM_Unspecified &&
        !findOptionMDForLoop(L, "llvm.loop.unroll.full"))
      addStringMetadataToLoop(L, "llvm.loop.unroll.count", Count);
}

/// libNVVM can't tell from ranges that a bounds check always passes.
static void foldComparisons(Function &F) {
  AssumptionCache Assumptions(F);
  LazyValueInfo Ranges(&Assumptions, &F.getDataLayout());
  for (Instruction &I : instructions(F))
    if (auto *Compare = dyn_cast<ICmpInst>(&I);
        Compare && I.getOperand(0)->getType()->isIntegerTy() &&
        none_of(I.users(), IsaPred<AssumeInst>))
      if (Constant *Known = Ranges.getPredicateAt(
              Compare->getPredicate(), I.getOperand(0), I.getOperand(1), &I,
              /*UseBlockValue=*/true))
        I.replaceAllUsesWith(Known);
}

/// All that the options say of each kernel. A later fact overrides an earlier.
static std::map<std::string, Specialization> byKernel(const Options &Opts) {
  std::map<std::string, Specialization> Merged;
  for (const Specialization &S : reverse(Opts.Specializations))
    fillIn(Merged[S.Kernel], S);
  return Merged;
}

void nvvmify::specialize(Module &M, Context &Ctx) {
  if (Ctx.Opts.Specializations.empty())
    return;
  Functions Readers =
      optLevel(Ctx.Opts) > 0 ? findShapeReaders(M) : Functions();
  SmallVector<Function *> Changed;
  for (const auto &[Name, S] : byKernel(Ctx.Opts)) {
    Function *F = M.getFunction(Name);
    F = F ? F : M.getFunction(ptxName(Name));
    if (!F || F->isDeclaration() || !isKernel(*F)) {
      // One of several modules need not hold the kernel.
      if (!Ctx.BeforeLinking)
        Ctx.error(M, "there is no kernel " + quote(Name) + " to specialize",
                  "give the name as the IR has it, which for C++ is mangled");
      continue;
    }
    Specialization Applied = apply(*F, S, Ctx);
    Constant *Facts =
        ConstantDataArray::getString(M.getContext(), forLoader(*F, Applied));
    std::string Symbol = FactsPrefix.str() + ptxName(Name);
    if (GlobalVariable *Earlier = M.getNamedGlobal(Symbol)) {
      if (!Earlier->hasInitializer() || Earlier->getInitializer() != Facts)
        Ctx.error(*F, "the kernel is already specialized otherwise",
                  "specialize the original module instead");
      continue;
    }
    appendToUsed(M, new GlobalVariable(
                        M, Facts->getType(), /*isConstant=*/true,
                        GlobalValue::ExternalLinkage, Facts, Symbol, nullptr,
                        GlobalValue::NotThreadLocal, GlobalSpace));
    Changed.push_back(F);
    if (Merging::of(S).Blocks > 1 || Merging::of(S).Threads > 1)
      F->addFnAttr(CoarsenAttribute, "k" + Applied.str());
    if (S.Grid)
      F->addFnAttr(GridAttribute);
    if (optLevel(Ctx.Opts) > 0)
      applyParts(*F, Applied);
    if (S.Unroll && optLevel(Ctx.Opts) > 0) {
      flatten(*F);
      unrollInnerLoops(*F, *S.Unroll);
    }
    for (Function *Own :
         takeCopies(*F, S.Block || S.Grid ? Readers : Functions())) {
      if (S.Block)
        fixShape(*Own, "tid", *S.Block);
      if (S.Grid)
        fixShape(*Own, "ctaid", *S.Grid);
      // The count-trips pass needs the range of its result.
      if (Own != F && isIndexHelper(*Own))
        Own->addFnAttr(Attribute::AlwaysInline);
    }
  }
  if (!mayOptimize(M, Ctx))
    return;
  runModulePass(M, AlwaysInlinerPass());
  for (Function *F : Changed)
    foldComparisons(*F);
  // libNVVM can't fold an operation that we have lowered.
  runFunctionPass(M, InstSimplifyPass());
  for (Function *F : Changed)
    removeUnreachableBlocks(*F);
  runModulePass(M, GlobalDCEPass());
}
