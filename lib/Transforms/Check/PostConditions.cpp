//===- PostConditions.cpp - What each phase promises ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each row of the tables below names something that a pass removes, and that no
// later pass may bring back. libNVVM would take most of these in silence, and
// compile them wrongly.
//
// The checker tests every row at the end of each compile. With the verify-each
// option, the rows of the phases so far are also tested after each phase.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Check/PostConditions.h"
#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Support/Symbols.h"
#include "Transforms/Legality.h"
#include "Transforms/Utils/Initializers.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace nvvmify;

//===--- Instructions -----------------------------------------------------===//

static bool isConstrained(const Instruction &I) {
  return isa<ConstrainedFPIntrinsic>(I);
}

static bool callsKernel(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const auto *Callee =
      Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  return Callee && isKernel(*Callee);
}

static bool isVariadic(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return isa<VAArgInst>(I) || (Call && Call->getFunctionType()->isVarArg());
}

static bool worksAcrossLanes(const Instruction &I) {
  Intrinsic::ID ID = intrinsicOf(I);
  return ID &&
         is_contained(
             {"masked", "matrix", "vector", "vp"},
             Intrinsic::getBaseName(ID).split('.').second.split('.').first);
}

static bool isMemMove(const Instruction &I) { return isa<AnyMemMoveInst>(I); }

static bool canPass(Type *T) { return !T->isSized() || isPassable(T); }

static bool passesOddType(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && !Call->isInlineAsm() &&
         !Call->getCalledOperand()->getName().starts_with("llvm.") &&
         !all_of(Call->getFunctionType()->subtypes(), canPass);
}

/// Only an aligned array of plain scalars may be loaded or stored whole.
static bool accessesAggregate(const Instruction &I) {
  Type *T = isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I) : nullptr;
  return T && T->isAggregateType() &&
         (T->isStructTy() || T->getArrayElementType()->isAggregateType() ||
          !isPlainData(T) ||
          getLoadStoreAlignment(&I) < I.getDataLayout().getABITypeAlign(T));
}

static bool isSpecificAlloca(const Instruction &I) {
  return isa<AllocaInst>(I) &&
         I.getType()->getPointerAddressSpace() != GenericSpace;
}

static bool hasForeignConstraint(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const auto *Asm =
      Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  return Asm &&
         any_of(split(Asm->getConstraintString(), ','), [](StringRef Code) {
           return Code.contains('*') ||
                  is_contained({"N", "X", "c", "m", "q"}, Code.ltrim("=&"));
         });
}

static bool isForeignAtomic(const Instruction &I) {
  return I.isAtomic() && !isNativeAtomic(I);
}

static bool computesOnVectors(const Instruction &I) {
  if (isa<SelectInst>(I))
    return I.getOperand(0)->getType()->isVectorTy();
  return I.getType()->isVectorTy() && !isa<BitCastInst>(I) &&
         isa<BinaryOperator, UnaryOperator, CmpInst, CastInst,
             GetElementPtrInst>(I);
}

static bool hasVariableLane(const Instruction &I) {
  return isa<ExtractElementInst, InsertElementInst>(I) &&
         !isa<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
}

static bool packsBits(const Instruction &I) {
  return isa<LoadInst, StoreInst, BitCastInst>(I) &&
         (isIrregularVector(I.getType()) ||
          isIrregularVector(I.getOperand(0)->getType()));
}

/// libNVVM divides and converts integers of up to 64 bits, and of 128.
static bool isTooWide(const Value *V) {
  unsigned Width = V->getType()->getScalarSizeInBits();
  return Width > 64 && Width != 128;
}

static bool convertsOddWidth(const Instruction &I) {
  if (isa<FPToSIInst, FPToUIInst>(I))
    return isTooWide(&I) || I.getType()->isIntegerTy(1);
  return isa<SIToFPInst, UIToFPInst>(I) && isTooWide(I.getOperand(0));
}

static bool isRemainder(const Instruction &I) {
  return I.getOpcode() == Instruction::FRem;
}

static bool mustNotFuse(const Instruction &I) {
  using namespace PatternMatch;
  return is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul},
                      I.getOpcode()) &&
         !I.hasAllowContract() && !match(&I, m_FNeg(m_Value()));
}

static bool dividesOddWidth(const Instruction &I) {
  return I.isIntDivRem() && (isTooWide(&I) || I.getType()->isIntegerTy(1));
}

static bool isOddAccess(const Instruction &I) {
  Type *T = isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I) : nullptr;
  if (!T || !(T->isIntegerTy() || T->isDoubleTy()))
    return false;
  unsigned Width = T->getScalarSizeInBits();
  if (Width > MaxSplitBits)
    return Width % 64 != 0;
  return !is_contained({8U, 16U, 32U, 64U, 128U}, Width) ||
         (isa<LoadInst>(I) && Width > 32 && getLoadStoreAlignment(&I) < 4);
}

static bool isFreeze(const Instruction &I) { return isa<FreezeInst>(I); }

static bool isForeignCast(const Instruction &I) {
  const auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
  return Cast &&
         !isNativeCast(Cast->getSrcAddressSpace(), Cast->getDestAddressSpace());
}

//===--- Globals ----------------------------------------------------------===//

static bool hasForeignConvention(const GlobalValue &GV) {
  const auto *F = dyn_cast<Function>(&GV);
  return F && !isKernel(*F) && F->getCallingConv() != CallingConv::C;
}

static bool hasDenormalMode(const GlobalValue &GV) {
  const auto *F = dyn_cast<Function>(&GV);
  return F && F->hasFnAttribute("denormal-fp-math");
}

static bool isAlias(const GlobalValue &GV) { return isa<GlobalAlias>(GV); }

static bool isConstructorList(const GlobalValue &GV) {
  return GV.getName() == "llvm.global_ctors" ||
         GV.getName() == "llvm.global_dtors";
}

static bool isInitializedShared(const GlobalValue &GV) {
  const auto *Variable = dyn_cast<GlobalVariable>(&GV);
  return Variable && GV.getAddressSpace() == SharedSpace &&
         Variable->hasInitializer() &&
         !isa<UndefValue>(Variable->getInitializer());
}

static bool hasUnspellableName(const GlobalValue &GV) {
  return !GV.getName().starts_with("llvm.") &&
         GV.getSection() != "llvm.metadata" &&
         ptxName(GV.getName()) != GV.getName();
}

//===--- The tables -------------------------------------------------------===//

namespace {
template <typename T> struct Condition {
  Phase After;
  /// The pass that sees to it.
  StringLiteral Pass;
  bool (*IsBrokenBy)(const T &);
  /// The rest of a sentence about the instruction or global.
  StringLiteral Problem;
};
} // namespace

// clang-format off
static constexpr Condition<Instruction> OnInstructions[] = {
    {Phase::Prepare, "lower-constrained-float", isConstrained, "is a constrained operation"},
    {Phase::Prepare, "lower-kernel-calls",      callsKernel, "calls a kernel"},
    {Phase::Layout,  "lower-varargs",           isVariadic, "has variable arguments"},
    {Phase::Layout,  "lower-vector-intrinsics", worksAcrossLanes, "works across lanes"},
    {Phase::Layout,  "lower-memory-intrinsics", isMemMove, "is a memmove"},
    {Phase::Layout,  "legalize-signatures",     passesOddType, "passes a type that libNVVM can't"},
    {Phase::Layout,  "pin-layout",              accessesAggregate, "accesses an aggregate whole"},
    {Phase::Memory,  "legalize-allocas",        isSpecificAlloca, "is not in the generic address space"},
    {Phase::Memory,  "legalize-inline-asm",     hasForeignConstraint, "has a constraint that libNVVM lacks"},
    {Phase::Memory,  "lower-atomics",           isForeignAtomic, "is an atomic that libNVVM lacks or would weaken"},
    {Phase::Scalar,  "split-vectors",           computesOnVectors, "computes on a vector"},
    {Phase::Scalar,  "split-vectors",           hasVariableLane, "has a variable index"},
    {Phase::Scalar,  "split-vectors",           packsBits, "packs a vector's elements as bits"},
    {Phase::Scalar,  "lower-conversions",       convertsOddWidth, "converts at a width that libNVVM gets wrong"},
    {Phase::Scalar,  "lower-math",              isRemainder, "would be inexact"},
    {Phase::Scalar,  "prevent-contraction",     mustNotFuse, "lacks 'contract', but libNVVM would fuse it"},
    {Phase::Scalar,  "lower-integers",          dividesOddWidth, "divides at a width that libNVVM lacks"},
    {Phase::Scalar,  "split-odd-accesses",      isOddAccess, "has an odd width or alignment"},
    {Phase::Scalar,  "lower-freeze",            isFreeze, "is unknown to LLVM 7"},
    {Phase::Scalar,  "lower-address-spaces",    isForeignCast, "is a cast between address spaces that libNVVM lacks"},
};

static constexpr Condition<GlobalValue> OnGlobals[] = {
    {Phase::Prepare, "set-target",         hasForeignConvention, "has a calling convention that PTX lacks"},
    {Phase::Prepare, "flush-denormals",    hasDenormalMode, "has a denormal mode that libNVVM would ignore"},
    {Phase::Prepare, "resolve-aliases",    isAlias, "is an alias"},
    {Phase::Memory,  "lower-constructors", isConstructorList, "lists functions that nothing would call"},
    {Phase::Memory,  "initialize-shared",  isInitializedShared, "is a shared variable with an initializer"},
    {Phase::Finish,  "rename-symbols",     hasUnspellableName, "is no name in PTX"},
};
// clang-format on

template <typename Place>
static void report(const Place &Where, const Twine &Message, StringRef Pass,
                   Context &Ctx) {
  Ctx.bug(Where, Message,
          "the pass 'nvvmify-" + Pass +
              "' sees to this; if it has run, this is a bug in nvvmify");
}

void nvvmify::checkPostConditions(const Instruction &I, Phase Last,
                                  Context &Ctx) {
  for (const auto &[After, Pass, IsBrokenBy, Problem] : OnInstructions) {
    if (After > Last || !IsBrokenBy(I))
      continue;
    Type *T = isa<StoreInst>(I) ? getLoadStoreType(&I) : I.getType();
    return report(I,
                  quote(I.getOpcodeName()) +
                      (T->isVoidTy() ? "" : " of type " + typeName(T)) + " " +
                      Problem,
                  Pass, Ctx);
  }
}

void nvvmify::checkPostConditions(const GlobalValue &GV, Phase Last,
                                  Context &Ctx) {
  for (const auto &[After, Pass, IsBrokenBy, Problem] : OnGlobals)
    if (After <= Last && IsBrokenBy(GV))
      report(GV, quote(GV.getName()) + " " + Problem, Pass, Ctx);
  if (const auto *F = dyn_cast<Function>(&GV);
      F && !F->isIntrinsic() && Last >= Phase::Layout)
    for (Type *T : F->getFunctionType()->subtypes())
      if (!canPass(T))
        report(GV, "libNVVM can't pass a value of type " + typeName(T),
               "legalize-signatures", Ctx);
}

void nvvmify::checkHeader(const Module &M, Phase Last, Context &Ctx) {
  if (M.getTargetTriple().str() != NVVMTriple ||
      !M.getNamedMetadata("nvvmir.version"))
    report(M, "the module lacks NVVM's triple or version", "set-target", Ctx);
  if (Last >= Phase::Optimize)
    for (const Specialization &S : Ctx.Opts.Specializations)
      if (std::string Facts = FactsPrefix.str() + ptxName(S.Kernel);
          !M.getNamedGlobal(Facts) && !M.getNamedGlobal(ptxName(Facts)))
        report(M, quote(S.Kernel) + " has no launch facts", "specialize", Ctx);
  if (Last >= Phase::Layout && M.getDataLayoutStr() != NVVMLayout)
    report(M, "the module lacks NVVM's data layout", "pin-layout", Ctx);
  if (Last < Phase::Finish)
    return;
  SmallVector<GlobalValue *> List;
  collectUsedGlobalVariables(M, List, /*CompilerUsed=*/false);
  SmallPtrSet<const GlobalValue *, 16> Used(from_range, List);
  for (const Function &F : M)
    if (isKernel(F) && !F.isDeclaration() && !Used.contains(&F))
      report(F, "the kernel is not in @llvm.used", "keep-exports", Ctx);
}

void nvvmify::checkPostConditions(const Module &M, Phase Last, Context &Ctx) {
  checkHeader(M, Last, Ctx);
  for (const GlobalValue &GV : M.global_values())
    checkPostConditions(GV, Last, Ctx);
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      checkPostConditions(I, Last, Ctx);
}
