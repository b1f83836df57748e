//===- SupplyLibc.cpp - The C library that front ends assume --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The driver has malloc, free, vprintf and __assertfail, and nothing else. A
// declaration of another common C function, with its usual signature, gets an
// internal body. For libm that calls libdevice, and Libc.inc has the rest.
//
//   declare float @sinf(float)
//
// becomes
//
//   define internal float @nvvmify_sinf(float %x) {
//     %r = call float @__nv_sinf(float %x)
//
// A definition in another input wins. Where the inputs' symbols can't be read,
// as those of a later link can't, ours keeps its name and is weak. CUDA C++
// can't define libm's functions, so those stay internal.
//
// Erratum::OwnFunctionFolded: libNVVM computes sinf(0) by the name alone, even
// if the user has defined sinf. So such a function is marked `nobuiltin`.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace nvvmify;

/// libm by signature. The first letter is the result, and "x" is the float type
/// that the name's suffix picks.
static constexpr std::pair<StringLiteral, StringLiteral> Libm[] = {
    {"xx", "acos acosh asin asinh atan atanh cbrt ceil cos cosh cospi erf erfc "
           "exp exp10 exp2 "
           "expm1 fabs floor j0 j1 lgamma log log10 log1p log2 logb nearbyint "
           "rint round "
           "roundeven rsqrt sin sinh sinpi sqrt tan tanh tgamma trunc y0 y1"},
    {"xxx", "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder"},
    {"xxxx", "fma"},
    {"xxi", "ldexp scalbn"},
    {"xix", "jn yn"},
    {"ix", "ilogb"},
    {"lx", "llrint llround lrint lround"},
    {"xxp", "frexp modf"},
    {"xxxp", "remquo"},
    {"vxpp", "sincos sincospi"},
};

static FunctionType *libmType(StringRef Name, Type *Float) {
  IRBuilder<> B(Float->getContext());
  Type *Types[] = {Float, B.getInt32Ty(), B.getInt64Ty(), B.getPtrTy(),
                   B.getVoidTy()};
  for (auto [Letters, Names] : Libm)
    if (is_contained(split(Names, ' '), Name)) {
      auto All = map_to_vector(
          Letters, [&](char C) { return Types[StringRef("xilpv").find(C)]; });
      return FunctionType::get(All.front(), ArrayRef(All).drop_front(), false);
    }
  return nullptr;
}

/// Drops what suited \p F only as a declaration.
static void adopt(Function &F, GlobalValue::LinkageTypes Linkage) {
  F.setLinkage(Linkage);
  F.setDLLStorageClass(GlobalValue::DefaultStorageClass);
  F.setSubprogram(nullptr);
}

/// Makes \p F ours, under a name that libNVVM won't take for a builtin.
static void internalize(Function &F) {
  F.setName("nvvmify_" + F.getName().str());
  adopt(F, GlobalValue::InternalLinkage);
}

static void makeFallback(Function &F) {
  adopt(F, GlobalValue::WeakAnyLinkage);
  F.addFnAttr(Attribute::NoBuiltin);
}

static bool supplyMath(Function &F) {
  std::string Name = F.getName().str();
  FunctionType *FT = F.getFunctionType();
  bool IsFloat = StringRef(Name).ends_with("f") &&
                 libmType(StringRef(Name).drop_back(),
                          Type::getFloatTy(F.getContext())) == FT;
  if (IsFloat)
    Name.pop_back();
  else if (libmType(Name, Type::getDoubleTy(F.getContext())) != FT)
    return false;
  if (Name == "lrint" || Name == "lround")
    Name = "l" + Name;
  if (Name == "roundeven")
    Name = "rint";

  internalize(F);
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  Value *Result = callLibdevice(
      B, "__nv_" + Name + (IsFloat ? "f" : ""), FT->getReturnType(),
      to_vector_of<Value *>(make_pointer_range(F.args())));
  B.CreateRet(Result->getType()->isVoidTy() ? nullptr : Result);
  return true;
}

static void copyBody(Function &From, Function &To) {
  Module &M = *To.getParent();
  ValueToValueMapTy Map;
  for (auto [Old, New] : zip(From.args(), To.args()))
    Map[&Old] = &New;
  for (Instruction &I : instructions(From))
    if (auto *Call = dyn_cast<CallInst>(&I))
      Map[Call->getCalledOperand()] =
          M.getOrInsertFunction(Call->getCalledOperand()->getName(),
                                Call->getFunctionType())
              .getCallee();
  SmallVector<ReturnInst *> Returns;
  To.setAttributes({});
  CloneFunctionBodyInto(To, From, Map, RF_None, Returns);
}

static void protectOwnFunctions(Module &M, const Context &Ctx) {
  TargetLibraryInfoImpl Names(M.getTargetTriple());
  for (Function &F : M)
    if (LibFunc Known = NotLibFunc;
        (!F.isDeclaration() || Ctx.DefinedElsewhere.contains(F.getName())) &&
        Names.getLibFunc(F.getName(), Known))
      F.addFnAttr(Attribute::NoBuiltin);
}

void nvvmify::supplyLibc(Module &M, Context &Ctx) {
  if (Ctx.has(Erratum::OwnFunctionFolded))
    protectOwnFunctions(M, Ctx);
  static constexpr StringLiteral Source =
#include "Transforms/Module/Libc.inc"
      ;
  std::unique_ptr<Module> Libc;
  for (Function &F : M) {
    if (!F.isDeclaration() || F.isIntrinsic() || F.use_empty() ||
        Ctx.DefinedElsewhere.contains(F.getName()) || supplyMath(F) ||
        !Source.contains(("@" + F.getName() + "(").str()))
      continue;
    SMDiagnostic Unused;
    if (!Libc)
      Libc = parseAssemblyString(Source, Unused, M.getContext());
    Function *Ours = Libc ? Libc->getFunction(F.getName()) : nullptr;
    if (!Ours || Ours->isDeclaration() ||
        Ours->getFunctionType() != F.getFunctionType())
      continue;
    copyBody(*Ours, F);
    if (Ctx.HasOpaqueInputs)
      makeFallback(F);
    else
      internalize(F);
  }
}
