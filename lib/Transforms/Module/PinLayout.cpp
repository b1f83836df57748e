//===- PinLayout.cpp - Change the data layout, not the bytes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM takes one data layout. An input's may differ in the alignment of wide
// integers, or have 32-bit pointers to some address spaces. Wherever that would
// move a byte, sizes and offsets are spelled out before the layout is replaced.
// If the input aligns i128 to 8 bytes,
//
//   %q = getelementptr { i8, i128 }, ptr %p, i64 0, i32 1
//
// becomes
//
//   %q = getelementptr i8, ptr %p, i64 8
//
// A 32-bit pointer becomes an i32 in memory. The same rewrites also work around
// the errata that concern initializers and the members of aggregates.
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Initializers.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvvmify;

namespace {
class LayoutPinner {
public:
  LayoutPinner(Module &M, Context &Ctx)
      : M(M), Ctx(Ctx), Old(M.getDataLayout()), New(NVVMLayout) {}

  void run();

private:
  bool isNarrow(Type *T) const {
    return T->isPtrOrPtrVectorTy() && Old.getPointerTypeSizeInBits(T) != 64;
  }
  bool moves(Type *T);
  bool moves(const GEPOperator &GEP);
  Type *bytesFor(Type *T) const;
  bool isStatic(const Constant *C);
  bool isUnsafeWhole(const Instruction &Access) const;

  void pinVariable(GlobalVariable &GV);
  AttributeList pinParameters(AttributeList Attributes, unsigned Count);
  Value *pin(Instruction &I, IRBuilderBase &B);
  Value *pinAccess(Instruction &I, IRBuilderBase &B);
  Value *pinAssembly(CallInst &Call, IRBuilderBase &B);
  Value *pinNarrowAtomic(Instruction &I, IRBuilderBase &B);

  Module &M;
  Context &Ctx;
  const DataLayout Old, New;
  DenseMap<Type *, bool> Moves;
  SmallPtrSet<const Constant *, 32> Static;
  /// The constructor that stores what no initializer can hold.
  Function *Fixups = nullptr;
};
} // namespace

/// Whether the bytes of \p T would differ under libNVVM.
bool LayoutPinner::moves(Type *T) {
  if (!T->isSized() || T->isScalableTy() || T->isX86_FP80Ty())
    return false;
  if (auto Known = Moves.find(T); Known != Moves.end())
    return Known->second;
  bool Result =
      Old.getTypeAllocSize(T) != New.getTypeAllocSize(T) || isNarrow(T) ||
      isIrregularVector(T) ||
      (T->isAggregateType() &&
       any_of(T->subtypes(), [&](Type *Member) { return moves(Member); }));
  if (auto *Struct = dyn_cast<StructType>(T))
    Result |= Old.getStructLayout(Struct)->getMemberOffsets() !=
              New.getStructLayout(Struct)->getMemberOffsets();
  return Moves[T] = Result;
}

bool LayoutPinner::moves(const GEPOperator &GEP) {
  // An index is cut to the width of the pointer.
  unsigned Width = Old.getIndexTypeSizeInBits(GEP.getType());
  return moves(GEP.getSourceElementType()) ||
         (Width < 64 &&
          any_of(
              GEP.indices(),
              [&](const Use &Index) {
                auto *Known = dyn_cast<ConstantInt>(Index);
                return Index->getType()->getScalarSizeInBits() > Width &&
                       !(Known && Known->getValue().isSignedIntN(Width));
              }));
}

Type *LayoutPinner::bytesFor(Type *T) const {
  return ArrayType::get(Type::getInt8Ty(M.getContext()),
                        Old.getTypeAllocSize(T));
}

/// Whether every expression in \p C can stay as it is in an initializer.
bool LayoutPinner::isStatic(const Constant *C) {
  if (isa<ConstantData>(C) || Static.contains(C))
    return true;
  if (!isa<ConstantAggregate>(C) && !isStaticAddress(C, Old, Ctx.Workarounds))
    return false;
  if (const auto *GEP = dyn_cast<GEPOperator>(C); GEP && moves(*GEP))
    return false;
  return isa<GlobalValue>(C) ||
         (all_of(C->operands(),
                 [&](const Use &U) { return isStatic(cast<Constant>(U)); }) &&
          Static.insert(C).second);
}

void LayoutPinner::pinVariable(GlobalVariable &GV) {
  Type *T = GV.getValueType();
  if (GV.getName().starts_with("llvm.") || GV.getSection() == "llvm.metadata" ||
      !T->isSized() || T->isScalableTy())
    return;
  if (!GV.getAlign())
    GV.setAlignment(Old.getPreferredAlign(&GV));
  // libNVVM would define these, and so split one variable into two.
  if ((GV.hasAvailableExternallyLinkage() || GV.hasExternalWeakLinkage()) &&
      Ctx.has(Erratum::ExternalVariableDefined)) {
    GV.setInitializer(nullptr);
    GV.setLinkage(GlobalValue::ExternalLinkage);
  }
  if (!moves(T) && (isPlainData(T) || !Ctx.has(Erratum::OddInitializer)) &&
      (GV.isDeclaration() || isStatic(GV.getInitializer())))
    return;
  if (GV.isDeclaration()) {
    GV.replaceInitializer(UndefValue::get(bytesFor(T)));
    return GV.setInitializer(nullptr);
  }

  for (auto [Offset, V] : flattenInitializer(GV, Old)) {
    const Value *Target = V->stripInBoundsOffsets()->stripPointerCasts();
    if (isa<GlobalVariable>(Target) &&
        Target->getType()->getPointerAddressSpace() == SharedSpace)
      return Ctx.error(GV,
                       "the initializer of " + quote(GV.getName()) +
                           " holds the address of the shared variable " +
                           quote(Target->getName()) +
                           ", which differs from kernel to kernel",
                       "take the address in the kernel");
    if (GV.getAddressSpace() != GenericSpace &&
        GV.getAddressSpace() != GlobalSpace)
      return Ctx.error(GV,
                       "the initializer of " + quote(GV.getName()) +
                           " is more than an address plus a positive offset",
                       "put the variable in global memory, where it can be "
                       "computed at load time");
    if (!Fixups) {
      Fixups = Function::Create(
          FunctionType::get(Type::getVoidTy(M.getContext()), false),
          GlobalValue::InternalLinkage, "nvvmify_fixups", M);
      ReturnInst::Create(M.getContext(),
                         BasicBlock::Create(M.getContext(), "", Fixups));
    }
    GV.setConstant(false);
    IRBuilder<> B(Fixups->front().getTerminator());
    B.CreateAlignedStore(V, B.CreatePtrAdd(&GV, B.getInt64(Offset)),
                         commonAlignment(*GV.getAlign(), Offset));
  }
}

AttributeList LayoutPinner::pinParameters(AttributeList Attributes,
                                          unsigned Count) {
  LLVMContext &C = M.getContext();
  for (unsigned Index : seq(Count)) {
    // The type of a result implies an alignment, unless one is given.
    if (Type *Result = Attributes.getParamStructRetType(Index);
        Result && !Attributes.getParamAlignment(Index) &&
        New.getABITypeAlign(Result) > Old.getABITypeAlign(Result))
      Attributes = Attributes.addParamAttribute(
          C, Index,
          Attribute::getWithAlignment(C, Old.getABITypeAlign(Result)));
    Type *T = Attributes.getParamByValType(Index);
    if (!T || T->isScalableTy())
      continue;
    AttrBuilder Pinned(C);
    Pinned.addAlignmentAttr(
        Attributes.getParamAlignment(Index).value_or(Old.getABITypeAlign(T)));
    // libNVVM copies member by member, and raises the alignment to the type's.
    if (moves(T) || !isPassable(T) || !isPlainData(T) ||
        (New.getABITypeAlign(T) > *Pinned.getAlignment() &&
         Ctx.has(Erratum::ByValRealigned)))
      Pinned.addByValAttr(bytesFor(T));
    Attributes = Attributes.addParamAttributes(C, Index, Pinned);
  }
  return Attributes;
}

/// libNVVM would load a member with its type's alignment, whatever it has, and
/// can forward the wrong member of a padded struct from a store. Only an
/// aligned array of plain scalars is safe from both. If it is volatile, libNVVM
/// still leaves out the elements that nothing uses.
bool LayoutPinner::isUnsafeWhole(const Instruction &Access) const {
  Type *T = getLoadStoreType(&Access);
  if (Access.isVolatile() && Ctx.has(Erratum::WideVolatile))
    return true;
  return Ctx.has(Erratum::WholeStructAccess) &&
         (!T->isArrayTy() || T->isEmptyTy() ||
          T->getArrayElementType()->isAggregateType() || !isPlainData(T) ||
          getLoadStoreAlignment(&Access) < New.getABITypeAlign(T));
}

/// A load or store of a narrow pointer, or of an aggregate whose members move.
Value *LayoutPinner::pinAccess(Instruction &I, IRBuilderBase &B) {
  Type *T = getLoadStoreType(&I);
  Value *Pointer = getLoadStorePointerOperand(&I);
  Value *Stored = isa<StoreInst>(I) ? I.getOperand(0) : nullptr;
  if (isNarrow(T)) {
    Type *Integer = Old.getIntPtrType(T);
    I.dropUnknownNonDebugMetadata();
    if (Stored)
      return rebuild(B, I, B.getVoidTy(),
                     {B.CreatePtrToInt(Stored, Integer), Pointer});
    return B.CreateIntToPtr(rebuild(B, I, Integer, Pointer), T);
  }
  if (!T->isAggregateType() || !(moves(T) || isUnsafeWhole(I)))
    return nullptr;

  Value *Loaded = Constant::getNullValue(T);
  auto *Struct = dyn_cast<StructType>(T);
  for (auto [Index, Member] : enumerate(membersOf(T))) {
    uint64_t Offset = Struct
                          ? Old.getStructLayout(Struct)->getElementOffset(Index)
                          : Old.getTypeAllocSize(Member) * Index;
    Value *Address = B.CreatePtrAdd(Pointer, B.getInt64(Offset));
    Align A = commonAlignment(getLoadStoreAlignment(&I), Offset);
    if (Stored)
      B.CreateAlignedStore(B.CreateExtractValue(Stored, Index), Address, A,
                           I.isVolatile());
    else
      Loaded = B.CreateInsertValue(
          Loaded, B.CreateAlignedLoad(Member, Address, A, I.isVolatile()),
          Index);
  }
  return Loaded;
}

/// A register of inline assembly gets only the 32 bits of a narrow pointer.
Value *LayoutPinner::pinAssembly(CallInst &Call, IRBuilderBase &B) {
  const auto &Asm = *cast<InlineAsm>(Call.getCalledOperand());
  auto *Struct = dyn_cast<StructType>(Call.getType());
  SmallVector<Type *> Results = {Call.getType()};
  if (Struct)
    Results.assign(Struct->element_begin(), Struct->element_end());
  SmallVector<Type *> Parameters(Call.getFunctionType()->params());
  auto IsNarrow = [&](Type *T) { return T->isPointerTy() && isNarrow(T); };
  if (none_of(concat<Type *>(Results, Parameters), IsNarrow))
    return nullptr;
  unsigned NumResults = 0, NumParameters = 0;
  bool Changed = false;
  for (const InlineAsm::ConstraintInfo &Info : Asm.ParseConstraints()) {
    if (Info.Type == InlineAsm::isClobber)
      continue;
    Type *&T =
        Info.hasArg() ? Parameters[NumParameters++] : Results[NumResults++];
    if (IsNarrow(T) && !Info.isIndirect && Info.Codes.size() == 1 &&
        (Info.Codes[0] == "l" || isDigit(Info.Codes[0].front()))) {
      T = Old.getIntPtrType(T);
      Changed = true;
    }
  }
  if (!Changed)
    return nullptr;

  Type *Returned =
      Struct ? StructType::get(B.getContext(), Results) : Results[0];
  auto *Signature = FunctionType::get(Returned, Parameters, false);
  SmallVector<Value *> Arguments;
  AttributeList Attributes = Call.getAttributes().removeAttributesAtIndex(
      B.getContext(), AttributeList::ReturnIndex);
  for (auto [Index, V, T] : enumerate(Call.args(), Parameters)) {
    Arguments.push_back(B.CreateBitOrPointerCast(V, T));
    if (T != V->getType())
      Attributes = Attributes.removeParamAttributes(B.getContext(), Index);
  }
  CallInst *New = B.CreateCall(InlineAsm::get(Signature, Asm.getAsmString(),
                                              Asm.getConstraintString(),
                                              Asm.hasSideEffects()),
                               Arguments);
  New->setAttributes(Attributes);
  return Struct ? B.CreateAggregateCast(New, Struct)
                : B.CreateBitOrPointerCast(New, Call.getType());
}

Value *LayoutPinner::pinNarrowAtomic(Instruction &I, IRBuilderBase &B) {
  Type *T = I.getOperand(1)->getType(), *Integer = Old.getIntPtrType(T);
  SmallVector<Value *> Operands = argumentsOf(I);
  for (Value *&V : drop_begin(Operands))
    V = B.CreatePtrToInt(V, Integer);
  if (isa<AtomicRMWInst>(I))
    return B.CreateIntToPtr(rebuild(B, I, Integer, Operands), T);
  Value *Pair =
      rebuild(B, I, StructType::get(Integer, B.getInt1Ty()), Operands);
  Value *Result = B.CreateInsertValue(
      PoisonValue::get(I.getType()),
      B.CreateIntToPtr(B.CreateExtractValue(Pair, 0), T), 0);
  return B.CreateInsertValue(Result, B.CreateExtractValue(Pair, 1), 1);
}

Value *LayoutPinner::pin(Instruction &I, IRBuilderBase &B) {
  if (isa<LoadInst, StoreInst>(I))
    return pinAccess(I, B);
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I) &&
      isNarrow(I.getOperand(1)->getType()))
    return pinNarrowAtomic(I, B);
  if (auto *GEP = dyn_cast<GEPOperator>(&I); GEP && moves(*GEP))
    return B.CreatePtrAdd(GEP->getPointerOperand(), emitGEPOffset(&B, Old, GEP),
                          "", GEP->getNoWrapFlags());
  if (auto *Alloca = dyn_cast<AllocaInst>(&I);
      Alloca && moves(Alloca->getAllocatedType()))
    Alloca->setAllocatedType(bytesFor(Alloca->getAllocatedType()));
  if (auto *Call = dyn_cast<CallBase>(&I);
      Call && (Call->hasByValArgument() || Call->hasStructRetAttr()))
    Call->setAttributes(pinParameters(Call->getAttributes(), Call->arg_size()));

  // The upper half of a narrow pointer must neither come in nor get out.
  if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isInlineAsm())
    return pinAssembly(*Call, B);
  if (isa<IntToPtrInst, PtrToIntInst, PtrToAddrInst>(I)) {
    Value *V = I.getOperand(0);
    bool ToPointer = isa<IntToPtrInst>(I);
    Type *Pointer = ToPointer ? I.getType() : V->getType();
    Type *Integer = ToPointer ? V->getType() : I.getType(),
         *Exact = Old.getIntPtrType(Pointer);
    if (isNarrow(Pointer) &&
        Integer->getScalarSizeInBits() > Exact->getScalarSizeInBits())
      return ToPointer ? B.CreateIntToPtr(B.CreateTrunc(V, Exact), Pointer)
                       : B.CreateZExt(B.CreatePtrToInt(V, Exact), Integer);
    if (isa<PtrToAddrInst>(I))
      return B.CreatePtrToInt(V, Integer);
  }
  return nullptr;
}

void LayoutPinner::run() {
  for (GlobalVariable &GV : M.globals())
    pinVariable(GV);
  if (Fixups)
    appendToGlobalCtors(M, Fixups, /*Priority=*/0);
  for (Function &F : M)
    F.setAttributes(pinParameters(F.getAttributes(), F.arg_size()));

  expandConstants(M, [&](const ConstantExpr &CE) {
    if (const auto *GEP = dyn_cast<GEPOperator>(&CE))
      return moves(*GEP);
    return CE.getOpcode() == Instruction::PtrToAddr ||
           (CE.getOpcode() == Instruction::IntToPtr && isNarrow(CE.getType()));
  });
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) { return pin(I, B); });
  M.setDataLayout(New);
}

void nvvmify::pinLayout(Module &M, Context &Ctx) { LayoutPinner(M, Ctx).run(); }
