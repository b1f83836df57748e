//===- LegalizeSignatures.cpp - Types that can be passed ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM can't pass odd or very wide integers, bit-packed or very wide
// vectors, or packed or empty aggregates. A kernel takes such a parameter as
// the bytes that the host passes for it. Other functions use a stand-in type:
//
//   define ptx_kernel void @k(i24 %x)
//   define i24 @f(i256 %y)
//
// becomes
//
//   define ptx_kernel void @k(ptr byval([4 x i8]) align 4 %x)
//   define i32 @f([4 x i64] %y)
//
// The stand-in depends on the type alone, so that indirect calls and other
// modules agree.
//
// One step here only makes code faster. For LTO, external functions take the
// types that NVIDIA's compilers use for a bool, a 16-bit float, a pointer to
// global memory and a struct by value. The ABI is the same either way, but
// nvJitLink inlines a call only if the types match.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvvmify;

static Type *standIn(Type *T) {
  LLVMContext &C = T->getContext();
  if (isPassable(T))
    return T;
  if (T->isEmptyTy())
    return Type::getInt8Ty(C);
  if (auto *Array = dyn_cast<ArrayType>(T))
    return ArrayType::get(standIn(Array->getElementType()),
                          Array->getNumElements());
  if (T->isStructTy())
    return StructType::get(C, map_to_vector(T->subtypes(), standIn));
  if (isWideVector(T))
    return ArrayType::get(
        FixedVectorType::get(T->getScalarType(), lanesPerParameter(T)),
        PowerOf2Ceil(cast<FixedVectorType>(T)->getNumElements()) /
            lanesPerParameter(T));
  unsigned Bits = T->getPrimitiveSizeInBits();
  if (Bits > 128)
    return ArrayType::get(Type::getInt64Ty(C), divideCeil(Bits, 64));
  return Type::getIntNTy(C, std::max<unsigned>(PowerOf2Ceil(Bits), 32));
}

/// The type that CUDA C++ has for \p T, if it has another.
static Type *cudaType(Type *T) {
  LLVMContext &C = T->getContext();
  if (T->isIntegerTy(1))
    return Type::getInt8Ty(C);
  // The generic address of global memory is its global one.
  if (T == PointerType::get(C, GlobalSpace))
    return PointerType::get(C, GenericSpace);
  if (!T->is16bitFPTy())
    return nullptr;
  // CUDA 13.2 matches only structs with a name.
  StringRef Name = T->isHalfTy() ? "struct.__half" : "struct.__nv_bfloat16";
  Type *Bits = Type::getInt16Ty(C);
  StructType *Known = StructType::getTypeByName(C, Name);
  return Known && Known->isLayoutIdentical(StructType::get(Bits))
             ? Known
             : StructType::create(Bits, Name);
}

static Value *toPieces(IRBuilderBase &B, Value *Vector, Type *To) {
  unsigned Lanes = cast<FixedVectorType>(Vector->getType())->getNumElements();
  unsigned Step = lanesPerParameter(Vector->getType());
  Value *Pieces = PoisonValue::get(To);
  for (unsigned First = 0; First < Lanes; First += Step) {
    unsigned Count = std::min(Step, Lanes - First);
    Pieces = B.CreateInsertValue(
        Pieces,
        B.CreateShuffleVector(Vector,
                              createSequentialMask(First, Count, Step - Count)),
        First / Step);
  }
  return Pieces;
}

static Value *fromPieces(IRBuilderBase &B, Value *Array, FixedVectorType *To) {
  SmallVector<Value *> Pieces;
  for (unsigned Index : seq<unsigned>(Array->getType()->getArrayNumElements()))
    Pieces.push_back(B.CreateExtractValue(Array, Index));
  return B.CreateShuffleVector(
      concatenateVectors(B, Pieces),
      createSequentialMask(0, To->getNumElements(), 0));
}

/// Converts between a type and its stand-in, in either direction.
static Value *convert(IRBuilderBase &B, Value *V, Type *To, bool IsSigned) {
  Type *From = V->getType();
  if (From == To)
    return V;
  if (From->isEmptyTy() || To->isEmptyTy())
    return Constant::getNullValue(To);
  if (From->isPointerTy())
    return B.CreateAddrSpaceCast(V, To);
  if (From->isStructTy() && To->is16bitFPTy())
    return B.CreateBitCast(B.CreateExtractValue(V, 0), To);
  if (isWideVector(From))
    return toPieces(B, V, To);
  if (isWideVector(To))
    return fromPieces(B, V, cast<FixedVectorType>(To));
  if (To->isAggregateType()) {
    if (!From->isAggregateType())
      V = B.CreateBitCast(V, B.getIntNTy(From->getPrimitiveSizeInBits()));
    Value *Result = PoisonValue::get(To);
    for (auto [Index, Member] : enumerate(membersOf(To))) {
      Value *Part = From->isAggregateType() ? B.CreateExtractValue(V, Index)
                                            : B.CreateLShr(V, Index * 64);
      Result =
          B.CreateInsertValue(Result, convert(B, Part, Member, false), Index);
    }
    return Result;
  }
  Type *Integer = B.getIntNTy(To->getPrimitiveSizeInBits());
  if (!From->isAggregateType())
    return B.CreateBitCast(
        B.CreateIntCast(
            B.CreateBitCast(V, B.getIntNTy(From->getPrimitiveSizeInBits())),
            Integer, IsSigned),
        To);
  Value *Bits = Constant::getNullValue(Integer);
  for (unsigned Index : seq<unsigned>(From->getArrayNumElements()))
    Bits = B.CreateOr(
        B.CreateShl(B.CreateZExt(B.CreateExtractValue(V, Index), Integer),
                    uint64_t{Index} * 64),
        Bits);
  return B.CreateBitCast(Bits, To);
}

/// Whether a load of \p T reads every one of its bytes.
static bool isDense(Type *T, const DataLayout &DL) {
  if (!T->isAggregateType())
    return DL.getTypeSizeInBits(T) == DL.getTypeAllocSizeInBits(T) &&
           !T->isVectorTy();
  uint64_t Size = 0;
  for (Type *Member : membersOf(T))
    Size += DL.getTypeAllocSize(Member);
  return Size == DL.getTypeAllocSize(T) &&
         all_of(T->subtypes(),
                [&](Type *Member) { return isDense(Member, DL); });
}

static bool isOrdinaryForKernel(Type *T, const DataLayout &DL,
                                Errata Workarounds) {
  // PTX aligns a scalar to its size.
  if (DL.getABITypeAlign(T).value() != DL.getTypeStoreSize(T))
    return false;
  // The modern reader marks a pointer to constant memory as such, and ptxas
  // then refuses every conversion of one to a generic pointer.
  if (T->isPointerTy())
    return DL.getPointerTypeSizeInBits(T) == 64 &&
           !(T->getPointerAddressSpace() == ConstantSpace &&
             Workarounds.has(Erratum::ConstantPointerParameter));
  return isPassable(T) && !T->isAggregateType() && !T->isVectorTy();
}

namespace {
/// A function type and its attributes, before and after.
class Adapter {
public:
  enum Role { Internal, LTOExternal, Kernel, OpenCLKernel };

  Adapter(FunctionType *Old, AttributeList Attributes, Role As,
          const DataLayout &DL, Errata Workarounds);

  bool changesAnything() const {
    return New != Old || Attributes != OldAttributes;
  }
  /// Returns the function that replaces \p F.
  Function *adaptFunction(Function &F) const;
  Value *adaptCall(IRBuilderBase &B, CallInst &Call) const;

private:
  Type *adapt(Type *T, AttributeSet &Set, Role As, const DataLayout &DL);
  Value *receive(IRBuilderBase &B, Argument &A) const;
  bool isSigned(unsigned Index) const {
    return OldAttributes.hasAttributeAtIndex(Index, Attribute::SExt);
  }

  Errata Workarounds;
  FunctionType *Old, *New;
  AttributeList OldAttributes, Attributes;
};
} // namespace

Type *Adapter::adapt(Type *T, AttributeSet &Set, Role As,
                     const DataLayout &DL) {
  LLVMContext &C = T->getContext();
  Type *ByVal = Set.getByValType();
  if (!T->isSized() || T->isScalableTy() || (ByVal && ByVal->isScalableTy()))
    return T;
  if (ByVal && As < Kernel &&
      Set.getAlignment().value_or(DL.getABITypeAlign(ByVal)) >
          MaxParameterAlignment)
    Set = Set.addAttributes(
        C, AttributeSet::get(C, Attribute::getWithAlignment(
                                    C, Align(MaxParameterAlignment))));
  // libNVVM takes every byval pointer for a generic one.
  if (ByVal && !ByVal->isEmptyTy() && T->getPointerAddressSpace() == LocalSpace)
    return PointerType::get(C, GenericSpace);

  // OpenCL's runtime must know a pointer to constant memory, which the language
  // never converts to a generic one.
  if (As == OpenCLKernel && T == PointerType::get(C, ConstantSpace) &&
      DL.getPointerTypeSizeInBits(T) == 64)
    return T;
  if (As >= Kernel) {
    if (ByVal ? !ByVal->isEmptyTy() : isOrdinaryForKernel(T, DL, Workarounds))
      return T;
    // PTX has no empty parameter. C++ gives an empty struct one byte, too.
    uint64_t Size = ByVal ? 1 : std::max<uint64_t>(DL.getTypeAllocSize(T), 1);
    Align A = (ByVal ? Set.getAlignment() : Set.getStackAlignment())
                  .value_or(DL.getABITypeAlign(ByVal ? ByVal : T));
    Set = AttributeSet::get(
        C, AttrBuilder(C)
               .addByValAttr(ArrayType::get(Type::getInt8Ty(C), Size))
               .addAlignmentAttr(A));
    return ByVal ? T : PointerType::get(C, 0);
  }
  if (ByVal && ByVal->isEmptyTy()) {
    Set = {};
    return T;
  }
  if (As == LTOExternal && ByVal && ByVal->isStructTy() && isPassable(ByVal) &&
      T->getPointerAddressSpace() == GenericSpace &&
      DL.getTypeAllocSize(ByVal) <= 128 && isDense(ByVal, DL) &&
      Set.getAlignment().value_or(DL.getABITypeAlign(ByVal)) ==
          DL.getABITypeAlign(ByVal)) {
    Set = {};
    return ByVal;
  }
  if ((T->isHalfTy() && !Workarounds.has(Erratum::HalfArgument)) ||
      (isBytePair(T) && !Workarounds.has(Erratum::BytePairArgument)) ||
      (isWideVector(T) && !Workarounds.has(Erratum::WideVectorArgument)))
    return T;
  Type *Adapted = As == LTOExternal && !ByVal ? cudaType(T) : nullptr;
  // Two bytes, as for CUDA C++'s __half, and not a word.
  if (!Adapted)
    Adapted =
        T->is16bitFPTy() ? ArrayType::get(Type::getInt16Ty(C), 1) : standIn(T);
  if (Adapted->isPointerTy())
    return Adapted;
  if (Adapted != T)
    Set = {};
  // libNVVM's callee takes a bool for 0 or 1, whatever its caller made of it.
  else if (T->isIntegerTy(1) && Workarounds.has(Erratum::SignExtendedBool))
    Set = Set.removeAttribute(C, Attribute::SExt)
              .addAttribute(C, Attribute::ZExt);
  return Adapted;
}

Adapter::Adapter(FunctionType *Old, AttributeList OldAttributes, Role As,
                 const DataLayout &DL, Errata Workarounds)
    : Workarounds(Workarounds), Old(Old), New(Old),
      OldAttributes(OldAttributes), Attributes(OldAttributes) {
  // The checker refuses what is still variadic, and kernels with results.
  if (Old->isVarArg() || (As >= Kernel && !Old->getReturnType()->isVoidTy()))
    return;
  AttributeSet ResultSet = OldAttributes.getRetAttrs();
  Type *Result = adapt(Old->getReturnType(), ResultSet, As, DL);
  SmallVector<Type *> Parameters;
  SmallVector<AttributeSet> Sets;
  for (auto [Index, T] : enumerate(Old->params()))
    Parameters.push_back(adapt(
        T, Sets.emplace_back(OldAttributes.getParamAttrs(Index)), As, DL));
  New = FunctionType::get(Result, Parameters, false);
  Attributes = AttributeList::get(Old->getContext(), OldAttributes.getFnAttrs(),
                                  ResultSet, Sets);
  // A function now reads or writes memory in ways that it did not before.
  if (New != Old)
    Attributes =
        Attributes.removeFnAttribute(Old->getContext(), Attribute::Memory)
            .removeFnAttribute(Old->getContext(), Attribute::AllocSize);
}

/// What the body of the function expects in place of the new argument \p A.
Value *Adapter::receive(IRBuilderBase &B, Argument &A) const {
  Type *Expected = Old->getParamType(A.getArgNo());
  if (Type *ByVal = OldAttributes.getParamByValType(A.getArgNo())) {
    const DataLayout &DL = A.getParent()->getDataLayout();
    Align Wanted = OldAttributes.getParamAlignment(A.getArgNo())
                       .value_or(DL.getABITypeAlign(ByVal));
    if (A.getType() == Expected && A.getParamAlign().value_or(Wanted) >= Wanted)
      return &A;
    if (Type *T = A.getParamByValType()) {
      AllocaInst *Local = temporary(B, T);
      Local->setAlignment(std::max(Local->getAlign(), Wanted));
      B.CreateMemCpy(Local, Local->getAlign(), &A, A.getParamAlign(),
                     DL.getTypeAllocSize(T));
      return B.CreateAddrSpaceCast(Local, Expected);
    }
    Value *Copy = temporary(B, A.getType());
    B.CreateStore(&A, Copy);
    return Copy;
  }
  if (A.hasByValAttr())
    return B.CreateAlignedLoad(Expected, &A, A.getParamAlign());
  return convert(B, &A, Expected, false);
}

Function *Adapter::adaptFunction(Function &F) const {
  Function *G = Function::Create(New, F.getLinkage(), F.getAddressSpace());
  F.getParent()->getFunctionList().insert(F.getIterator(), G);
  G->copyAttributesFrom(&F);
  G->setAttributes(Attributes);
  G->copyMetadata(&F, 0);
  G->takeName(&F);
  G->splice(G->begin(), &F);
  if (!G->empty()) {
    IRBuilder<> B(&G->front(), G->front().getFirstNonPHIOrDbgOrAlloca());
    for (auto [From, To] : zip(F.args(), G->args())) {
      To.takeName(&From);
      From.replaceAllUsesWith(receive(B, To));
    }
    for (BasicBlock &BB : *G)
      if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator());
          Return && Return->getReturnValue()) {
        B.SetInsertPoint(Return);
        Return->setOperand(0, convert(B, Return->getReturnValue(),
                                      New->getReturnType(),
                                      isSigned(AttributeList::ReturnIndex)));
      }
  }
  F.replaceAllUsesWith(G);
  F.eraseFromParent();
  return G;
}

Value *Adapter::adaptCall(IRBuilderBase &B, CallInst &Call) const {
  SmallVector<Value *> Arguments = argumentsOf(Call);
  for (auto [Index, V] : enumerate(Arguments)) {
    Type *T = New->getParamType(Index);
    if (V->getType() != T &&
        OldAttributes.hasParamAttr(Index, Attribute::ByVal))
      V = T->isPointerTy() ? B.CreateAddrSpaceCast(V, T)
                           : B.CreateAlignedLoad(
                                 T, V, OldAttributes.getParamAlignment(Index));
    else
      V = convert(B, V, T, isSigned(AttributeList::FirstArgIndex + Index));
  }
  CallInst *Adapted = B.CreateCall(New, Call.getCalledOperand(), Arguments);
  Adapted->setAttributes(Attributes);
  return convert(B, Adapted, Call.getType(), false);
}

static Adapter::Role roleOf(const Function *F, const Context &Ctx) {
  if (F && isKernel(*F))
    return isOpenCLKernel(*F) ? Adapter::OpenCLKernel : Adapter::Kernel;
  return F && Ctx.ForLTO && !F->hasLocalLinkage() ? Adapter::LTOExternal
                                                  : Adapter::Internal;
}

/// Replacing a function that is in @llvm.used would rebuild that whole list. So
/// they all leave it first, and their replacements join it together.
static void adaptFunctions(Module &M,
                           const MapVector<Function *, Adapter> &Changes) {
  SmallPtrSet<Function *, 16> WasUsed;
  removeFromUsedLists(M, [&](Constant *C) {
    auto *F = dyn_cast<Function>(C);
    if (!Changes.contains(F))
      return false;
    WasUsed.insert(F);
    return true;
  });
  SmallVector<GlobalValue *> Used;
  for (const auto &[F, A] : Changes) {
    // The old list lives on as a dead constant, and would be rebuilt too.
    F->removeDeadConstantUsers();
    bool IsUsed = WasUsed.contains(F);
    Function *Replacement = A.adaptFunction(*F);
    if (IsUsed)
      Used.push_back(Replacement);
  }
  appendToUsed(M, Used);
}

void nvvmify::legalizeSignatures(Module &M, Context &Ctx) {
  const DataLayout &DL = M.getDataLayout();
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) -> Value * {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || Call->isInlineAsm())
      return nullptr;
    Function *Callee = Call->getCalledFunction();
    if (Callee && (Callee->isIntrinsic() || isKernel(*Callee)))
      return nullptr;
    Adapter A(Call->getFunctionType(), Call->getAttributes(),
              roleOf(Callee, Ctx), DL, Ctx.Workarounds);
    return A.changesAnything() ? A.adaptCall(B, *Call) : nullptr;
  });

  MapVector<Function *, Adapter> Changes;
  for (Function &F : M) {
    if (F.isIntrinsic())
      continue;

    Adapter A(F.getFunctionType(), F.getAttributes(), roleOf(&F, Ctx), DL,
              Ctx.Workarounds);
    if (A.changesAnything())
      Changes.try_emplace(&F, A);
  }
  if (!Changes.empty())
    adaptFunctions(M, Changes);
}
