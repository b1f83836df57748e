//===- Check.cpp - Only what libNVVM gets right ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM crashes on some valid IR and silently miscompiles some, and its own
// verifier catches neither. So the checker goes by allow-lists, and reports all
// else with its place and a way out. It changes nothing. For example,
//
//   %r = fadd fp128 %x, %y
//
// gives
//
//   error: in function 'f': a GPU has no fp128 arithmetic
//     hint: use double
//
// After the other passes, what is left should be only what can't exist on a
// GPU. Anything that a pass should have lowered is a bug of ours, and
// PostConditions.cpp lists those.
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Support/Symbols.h"
#include "Transforms/Check/PostConditions.h"
#include "Transforms/Legality.h"
#include "Transforms/Utils/FloatBits.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

namespace {
class Checker {
public:
  explicit Checker(Context &Ctx)
      : Ctx(Ctx), ExpectsLowered(!Ctx.hasErrors() && Ctx.Workarounds.hasAll()) {
  }

  void run(const Module &M);

private:
  /// Reports why \p V can't be compiled or, failing that, a missed lowering.
  template <typename T> void visit(const T &V) {
    unsigned Before = Ctx.numErrors();
    check(V);
    if (ExpectsLowered && Ctx.numErrors() == Before)
      checkPostConditions(V, Phase::Finish, Ctx);
  }

  void check(const GlobalVariable &GV);
  void check(const Function &F);
  Type *findForeignType(Type *T);
  bool checkType(const Value &Where, Type *T);
  void checkConstant(const Value &Where, const Constant *C);
  void checkLaunchBounds(const Function &F);
  void checkCall(const CallInst &Call);
  void checkAddressSpace(const Instruction &I, const Value *Pointer,
                         bool Writes = false);
  void check(const Instruction &I);
  void unlowered(const Instruction &I, const Twine &What);

  Context &Ctx;
  /// Not if a pass has reported an error, or a workaround has been turned off.
  const bool ExpectsLowered;
  DenseMap<Type *, Type *> ForeignTypes;
  SmallPtrSet<const Constant *, 32> Checked;
};
} // namespace

/// The part of \p T that no GPU has, if any.
Type *Checker::findForeignType(Type *T) {
  if (auto Known = ForeignTypes.find(T); Known != ForeignTypes.end())
    return Known->second;
  Type *Foreign = nullptr;
  if (T->isX86_FP80Ty() || T->isPPC_FP128Ty() || T->isX86_AMXTy() ||
      T->isTargetExtTy() || T->isTokenTy() || isa<ScalableVectorType>(T))
    Foreign = T;
  for (Type *Part : T->subtypes())
    Foreign = Foreign ? Foreign : findForeignType(Part);
  return ForeignTypes[T] = Foreign;
}

bool Checker::checkType(const Value &Where, Type *T) {
  Type *Foreign = findForeignType(T);
  if (Foreign)
    Ctx.error(Where,
              "the type " + typeName(Foreign) + " does not exist on a GPU",
              Foreign->isFloatingPointTy() ? "use double"
              : Foreign->isVectorTy()
                  ? "use a vector of fixed length"
                  : "keep code for other targets out of the device module");
  return !Foreign;
}

void Checker::checkConstant(const Value &Where, const Constant *C) {
  if (isa<ConstantData>(C))
    return;
  if (const auto *GV = dyn_cast<GlobalValue>(C)) {
    if (GV->isThreadLocal() && isa<Instruction>(Where))
      Ctx.error(Where,
                "the thread-local variable " +
                    quote(displayName(GV->getName())) +
                    " is used, and a GPU has no such storage",
                "use a local variable, or an array indexed by the thread");
    return;
  }
  if (!isa<ConstantExpr, ConstantAggregate>(C))
    return Ctx.error(
        Where,
        isa<BlockAddress>(C) ? "PTX can't take the address of a label"
                             : "PTX has no such constant",
        isa<BlockAddress>(C) ? "use a switch" : "use the plain address");
  if (Checked.insert(C).second)
    for (const Use &Operand : C->operands())
      checkConstant(Where, cast<Constant>(Operand));
}

void Checker::check(const GlobalVariable &GV) {
  std::string Name = quote(displayName(GV.getName()));
  checkType(GV, GV.getValueType());
  // Each use reports a thread-local variable, with the function that it is in.
  if (GV.isThreadLocal() &&
      none_of(GV.users(), [](const User *U) { return isa<Instruction>(U); }))
    Ctx.error(GV,
              "the variable " + Name +
                  " is thread-local, and a GPU has no such storage",
              "use a local variable, or an array indexed by the thread");
  if (!is_contained({GenericSpace, GlobalSpace, SharedSpace, ConstantSpace},
                    GV.getAddressSpace()))
    Ctx.error(GV,
              "the variable " + Name + " is in address space " +
                  Twine(GV.getAddressSpace()) + ", where PTX has no variables",
              "use 1 for global, 3 for shared or 4 for constant memory, or an "
              "alloca for a thread's own");
  if (GV.hasAppendingLinkage() && GV.getName() != "llvm.used")
    Ctx.error(GV,
              "the variable " + Name +
                  " has appending linkage, which CUDA's linker lacks",
              "give it another linkage");
  if (GV.getAlign().valueOrOne() > 1 << 29)
    Ctx.error(
        GV, "the variable " + Name + " is aligned to more than libNVVM allows",
        "align it to less");
  if (GV.hasInitializer())
    checkConstant(GV, GV.getInitializer());
}

/// libNVVM would drop bounds that it can't read, or that the arch lacks.
void Checker::checkLaunchBounds(const Function &F) {
  if (F.hasFnAttribute("nvvm.blocksareclusters"))
    Ctx.requirePTX(90, "the attribute 'nvvm.blocksareclusters'");
  for (StringRef Name :
       {"nvvm.maxntid", "nvvm.reqntid", "nvvm.cluster_dim", "nvvm.minctasm",
        "nvvm.maxnreg", "nvvm.maxclusterrank"}) {
    if (!F.hasFnAttribute(Name))
      continue;
    StringRef Text = F.getFnAttribute(Name).getValueAsString();
    if (Text.count(',') > 2 || any_of(split(Text, ','), [](StringRef Part) {
          unsigned N = 0;
          return Part.trim().getAsInteger(0, N);
        }))
      Ctx.error(
          F, "the attribute " + quote(Name) + " has the value " + quote(Text),
          "give up to three numbers, separated by commas");
    if (Name == "nvvm.cluster_dim" && Ctx.Target.number() < 90)
      Ctx.error(
          F,
          "a kernel with clusters needs sm_90 or newer, and the target is " +
              Ctx.Target.str(),
          "compile for a newer arch, or remove the cluster dimensions");
  }
}

void Checker::unlowered(const Instruction &I, const Twine &What) {
  // A test that turns a workaround off wants libNVVM to see the construct.
  if (Ctx.Workarounds.hasAll())
    Ctx.error(I, What + " can't be compiled for a GPU",
              "express it with other operations");
}

void Checker::checkCall(const CallInst &Call) {
  const auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
  if (Callee && Callee->isIntrinsic() && !isNativeIntrinsic(Call)) {
    std::string Name = quote(Callee->getName());
    if (!Callee->getIntrinsicID())
      return Ctx.error(
          Call, Name + " is an intrinsic of neither LLVM 22 nor NVVM",
          Callee->hasFnAttribute(ProducerAttribute)
              ? Callee->getFnAttribute(ProducerAttribute).getValueAsString() +
                    " wrote it, and nvvmify doesn't know its meaning; use "
                    "inline PTX"
              : "check the name, or use inline PTX");
    if (Callee->isTargetIntrinsic() &&
        !Callee->getName().starts_with("llvm.nvvm."))
      return Ctx.error(Call, Name + " is another target's intrinsic",
                       "use a generic or an llvm.nvvm intrinsic");
    if (any_of(Callee->getFunctionType()->subtypes(),
               [](Type *T) { return T->isFP128Ty(); }))
      return Ctx.error(Call, "a GPU has no fp128 arithmetic", "use double");
    return unlowered(Call, "the intrinsic " + Name);
  }
  if (const auto *Memory = dyn_cast<MemIntrinsic>(&Call))
    checkAddressSpace(Call, Memory->getRawDest(), /*Writes=*/true);
  if (const auto *Copy = dyn_cast<MemTransferInst>(&Call))
    checkAddressSpace(Call, Copy->getRawSource());
  if (Callee && isKernel(*Callee))
    Ctx.error(
        Call,
        "the kernel " + quote(displayName(Callee->getName())) +
            " is called, but is not defined in this module",
        "compile its module together with this one, or call a device function");
  if (Callee && is_contained({"__cxa_throw", "__cxa_rethrow", "_Unwind_Resume",
                              "_Unwind_RaiseException"},
                             Callee->getName()))
    Ctx.error(Call, "a GPU has no exceptions to throw",
              "build without exceptions, and report errors in a value or with "
              "llvm.trap");
  if (Call.getFunctionType()->isVarArg())
    unlowered(Call, "this variadic call");
  if (Call.hasOperandBundles())
    unlowered(Call, "a call with the operand bundle " +
                        quote(Call.getOperandBundleAt(0).getTagName()));
  if (Call.hasInAllocaArgument() ||
      Call.getAttributes().hasAttrSomewhere(Attribute::Preallocated))
    unlowered(Call, "an inalloca or preallocated argument");
}

void Checker::checkAddressSpace(const Instruction &I, const Value *Pointer,
                                bool Writes) {
  unsigned Space = Pointer->getType()->getPointerAddressSpace();
  if (!is_contained({GenericSpace, GlobalSpace, SharedSpace, ConstantSpace,
                     LocalSpace, ParamSpace},
                    Space))
    Ctx.error(
        I,
        Twine(I.getOpcodeName()) + " can't use address space " + Twine(Space),
        Space == TensorSpace ? "only the tcgen05 intrinsics reach tensor memory"
                             : "use 0 for generic, 1 for global, 3 for shared, "
                               "4 for constant or 5 for local memory");
  else if (Space == ConstantSpace && Writes)
    Ctx.error(I, "device code can't store to constant memory, address space 4",
              "put the variable in global memory");
  else if (Space == ParamSpace && Writes &&
           I.getFunction()->getCallingConv() == CallingConv::PTX_Kernel)
    Ctx.error(I, "a kernel can't store to its parameters, address space 101",
              "copy the value to an alloca first");
}

void Checker::check(const Instruction &I) {
  if (isa<InvokeInst, ResumeInst>(I) || I.isEHPad() ||
      isa<CatchReturnInst, CleanupReturnInst>(I))
    return Ctx.error(I, "a GPU has no exceptions to catch",
                     "build without exceptions, or mark the callees nounwind");
  bool TypesExist = checkType(I, I.getType());
  for (const Value *Operand : I.operands()) {
    TypesExist = TypesExist && checkType(I, Operand->getType());
    if (const auto *C = dyn_cast<Constant>(Operand))
      checkConstant(I, C);
  }
  if (const auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    checkType(I, Alloca->getAllocatedType());
    if (Alloca->getAddressSpace() != GenericSpace)
      unlowered(I, "an alloca in address space " +
                       Twine(Alloca->getAddressSpace()));
  }
  if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    checkType(I, GEP->getSourceElementType());
  if (!TypesExist)
    return;

  if (const auto *Call = dyn_cast<CallInst>(&I))
    return checkCall(*Call);
  if (isa<IndirectBrInst, CallBrInst>(I))
    return Ctx.error(I, "PTX has no " + quote(I.getOpcodeName()),
                     "use a switch");
  if (I.isAtomic() && !isNativeAtomic(I))
    return unlowered(I, "this atomic " + Twine(I.getOpcodeName()));
  if (isa<FreezeInst, VAArgInst>(I) ||
      (I.getOpcode() == Instruction::FRem && isGPUFloat(I.getType())))
    return unlowered(I, quote(I.getOpcodeName()));
  if (isa<LoadInst, StoreInst>(I))
    checkAddressSpace(I, getLoadStorePointerOperand(&I), isa<StoreInst>(I));
  if (isa<AddrSpaceCastInst>(I)) {
    checkAddressSpace(I, I.getOperand(0));
    checkAddressSpace(I, &I);
  }

  // The writer gives half, bfloat and fp128 to libNVVM as integers.
  if (isa<BinaryOperator, UnaryOperator, FCmpInst>(I) ||
      (I.isCast() && !isa<BitCastInst>(I)))
    for (Type *T : {I.getType()->getScalarType(),
                    I.getOperand(0)->getType()->getScalarType()}) {
      if (T->isFP128Ty())
        return Ctx.error(I, "a GPU has no fp128 arithmetic", "use double");
      if (T->is16bitFPTy())
        return unlowered(I, quote(I.getOpcodeName()) + " on " + typeName(T));
    }
}

void Checker::check(const Function &F) {
  if (F.isIntrinsic())
    return;
  checkType(F, F.getFunctionType());
  if (isKernel(F) && (!F.getReturnType()->isVoidTy() || F.isVarArg()))
    Ctx.error(F,
              F.isVarArg() ? "a kernel can't be variadic"
                           : "a kernel can't return a value",
              "pass data in and out through pointer parameters");
  if (isKernel(F))
    checkLaunchBounds(F);
  if (F.hasPrefixData() || F.hasPrologueData() || F.hasGC())
    Ctx.error(F, "PTX has no prefix data, prologue data or garbage collector",
              "remove it from the function");
  for (const Argument &A : F.args()) {
    if (!A.hasByValAttr())
      continue;
    checkType(F, A.getParamByValType());
    // The legacy reader would read the copy as if it were in that space.
    if (unsigned Space = A.getType()->getPointerAddressSpace();
        !is_contained({GenericSpace, ParamSpace}, Space))
      Ctx.error(F,
                "a byval parameter is a thread's own copy, so it can't be in "
                "address space " +
                    Twine(Space),
                "use a generic pointer");
  }
}

/// libNVVM would ignore the annotation.
static void checkManaged(const MDNode &Annotation, Context &Ctx) {
  if (none_of(Annotation.operands(), [](const MDOperand &Operand) {
        return Operand && Operand.equalsStr("managed");
      }))
    return;
  const auto *GV =
      mdconst::dyn_extract_or_null<GlobalVariable>(Annotation.getOperand(0));
  if (GV && GV->getAddressSpace() != GlobalSpace)
    Ctx.error(*GV,
              "the managed variable " + quote(displayName(GV->getName())) +
                  " is not in global memory",
              "put it in address space 1");
}

void Checker::run(const Module &M) {
  // Run alone on a module that is not legal, the checker looks only at the
  // code.
  if (ExpectsLowered && M.getNamedMetadata(LegalMark))
    checkHeader(M, Phase::Finish, Ctx);
  if (const NamedMDNode *Annotations = M.getNamedMetadata("nvvm.annotations"))
    for (const MDNode *Annotation : Annotations->operands())
      checkManaged(*Annotation, Ctx);
  for (const GlobalVariable &GV : M.globals())
    visit(GV);
  for (const Function &F : M) {
    visit(F);
    for (const Instruction &I : instructions(F))
      visit(I);
  }
  for (const GlobalValue &GV :
       concat<const GlobalValue>(M.aliases(), M.ifuncs()))
    Ctx.error(
        GV,
        quote(GV.getName()) +
            " is an alias or an ifunc that can't be resolved at compile time",
        "use a function pointer");
}

void nvvmify::check(Module &M, Context &Ctx) { Checker(Ctx).run(M); }
