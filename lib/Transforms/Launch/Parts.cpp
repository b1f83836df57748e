//===- Parts.cpp - Facts about numbers and pointers in parameters ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No attribute can describe a field. So the kernel reads each field on entry,
// states what is known of it, and puts it back into a copy of the struct, which
// then goes into registers. With k:arg0+8=4,
//
//   define ptx_kernel void @k(ptr byval({ ptr, i32 }) %s) {
//
// first becomes
//
//   define ptx_kernel void @k(ptr byval({ ptr, i32 }) %parameter) {
//     %s = alloca { ptr, i32 }
//     call void @llvm.memcpy(ptr %s, ptr %parameter, i64 16, i1 false)
//     %field = getelementptr i8, ptr %s, i64 8
//     store i32 4, ptr %field
//
// A field that is `noalias` passes through such a parameter of a function,
// which LLVM's inliner turns into scopes.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Launch/Parts.h"
#include "Support/Errors.h"
#include "Transforms/Launch/Bodies.h"
#include "Transforms/Utils/PointerUses.h"
#include "Transforms/Utils/Rewrite.h"
#include "Transforms/Utils/Variables.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;
using Part = Specialization::Part;

std::optional<APInt> nvvmify::parseValue(StringRef Text, Type *T) {
  if (T->isFloatingPointTy()) {
    APFloat Number(T->getFltSemantics());
    auto Status = expectedToOptional(
        Number.convertFromString(Text, APFloat::rmNearestTiesToEven));
    if (!Status || (*Status & APFloat::opOverflow))
      return std::nullopt;
    return Number.bitcastToAPInt();
  }
  if (!T->isIntegerTy())
    return std::nullopt;
  unsigned Width = T->getIntegerBitWidth();
  if (Text == "true" || Text == "false")
    return APInt(Width, Text == "true");
  bool IsNegative = Text.consume_front("-");
  unsigned Radix = Text.consume_front_insensitive("0x") ? 16 : 10;
  APInt Magnitude;
  if (Text.getAsInteger(Radix, Magnitude) || Magnitude.getActiveBits() > Width)
    return std::nullopt;
  Magnitude = Magnitude.zextOrTrunc(Width);
  if (IsNegative && Magnitude.ugt(APInt::getSignMask(Width)))
    return std::nullopt;
  return IsNegative ? -Magnitude : Magnitude;
}

/// What is wrong with saying \p P of a value of type \p T, if anything.
static std::string misfit(const Part &P, Type *T) {
  unsigned Width = T->isIntegerTy() ? T->getIntegerBitWidth() : 0;
  bool IsWord = Width >= 8 && Width <= 64 && isPowerOf2_32(Width);
  if ((P.Alignment || P.NoAlias) && !T->isPointerTy())
    return "align and noalias are facts about pointers";
  if ((P.Range || P.Multiple) && !IsWord)
    return "range and multiple are facts about integers of 8, 16, 32 or 64 "
           "bits";
  if ((P.Range &&
       (!isIntN(Width, P.Range->first) || !isIntN(Width, P.Range->second))) ||
      (P.Multiple && !isIntN(Width, P.Multiple)))
    return "give numbers that fit it as a signed integer";
  if (!P.Value.empty() && (!parseValue(P.Value, T) || (Width && !IsWord) ||
                           T->getScalarSizeInBits() > 64))
    return "only integers and floats of 8, 16, 32 or 64 bits can be fixed, to "
           "a value that fits";
  return "";
}

bool nvvmify::checkParts(const Function &Kernel, Specialization &S,
                         Context &Ctx) {
  unsigned Before = Ctx.numErrors();
  for (auto &[At, P] : S.Parts) {
    std::string What = "can't specialize parameter " + placeName(At, At.second);
    Type *T = typeAt(Kernel, At);
    if (!T)
      Ctx.error(Kernel, What + ": no number or pointer starts there",
                "parameters count from 0, and a field's offset is in bytes");
    else if (std::string Hint = misfit(P, T); !Hint.empty())
      Ctx.error(Kernel, What + ", of type " + typeName(T), Hint);
    else if (!P.Value.empty())
      P.Value = "0x" + toString(*parseValue(P.Value, T), 16, /*Signed=*/false);
  }
  return Ctx.numErrors() == Before;
}

/// \p V, in a form that shows \p P to the optimizers.
static Value *refine(IRBuilderBase &B, Value *V, const Part &P) {
  Type *T = V->getType();
  if (!P.Value.empty()) {
    Type *Bits = B.getIntNTy(T->getScalarSizeInBits());
    return B.CreateBitCast(B.getInt(*parseValue(P.Value, Bits)), T);
  }
  if (P.Alignment)
    B.CreateAlignmentAssumption(B.GetInsertBlock()->getDataLayout(), V,
                                P.Alignment);
  if (!P.Range && !P.Multiple)
    return V;
  // Known bits outlast assumptions in libNVVM.
  APInt Mask = APInt::getBitsSetFrom(widthOf(V),
                                     P.Multiple ? countr_zero(P.Multiple) : 0);
  if (P.Range && P.Range->first >= 0)
    Mask &= maskTrailingOnes<uint64_t>(bit_width(uint64_t(P.Range->second)));
  V = B.CreateAnd(V, Mask);
  if (P.Range) {
    B.CreateAssumption(
        B.CreateICmpSGE(V, ConstantInt::getSigned(T, P.Range->first)));
    B.CreateAssumption(
        B.CreateICmpSLE(V, ConstantInt::getSigned(T, P.Range->second)));
  }
  return V;
}

static Value *fieldAddress(IRBuilderBase &B, Value *Struct, Place At) {
  return B.CreateConstInBoundsGEP1_32(B.getInt8Ty(), Struct, At.second);
}

static Value *readPart(IRBuilderBase &B, Function &Kernel, Place At, Type *T) {
  Argument *A = Kernel.getArg(At.first);
  Value *Struct = A;
  if (A->getType()->isAggregateType())
    B.CreateStore(A, Struct = temporary(B, A->getType()));
  else if (!A->hasByValAttr())
    return A;
  return B.CreateAlignedLoad(
      T, fieldAddress(B, Struct, At),
      commonAlignment(Struct->getPointerAlignment(Kernel.getDataLayout()),
                      At.second));
}

using Fields = SmallVector<std::pair<Place, Value *>>;

/// Has the uses of \p Own, which stands for the kernel's \p Given, see \p
/// Known.
static void writeParts(IRBuilderBase &B, Argument &Own, const Argument &Given,
                       const Fields &Known) {
  Type *T = Own.getType();
  Value *Copy = nullptr;
  if (Given.hasByValAttr()) {
    Copy = copyParameter(
        B, Own, Given.getParamByValType(),
        Given.getPointerAlignment(Own.getParent()->getDataLayout()));
  } else {
    Copy = temporary(B, T);
    LoadInst *Whole = B.CreateLoad(T, Copy);
    Own.replaceAllUsesWith(Whole);
    B.SetInsertPoint(Whole);
    B.CreateStore(&Own, Copy);
  }
  for (auto [At, V] : Known)
    B.CreateAlignedStore(V, fieldAddress(B, Copy, At), Align(1));
}

void nvvmify::applyParts(Function &Kernel, const Specialization &S) {
  if (S.Parts.empty())
    return;
  flatten(Kernel);
  SmallVector<Type *> Types;
  for (Place At : make_first_range(S.Parts))
    Types.push_back(typeAt(Kernel, At));
  // A copy of a struct that is indexed would stay on the stack. So there, only
  // the direct reads of a number change.
  SmallPtrSet<const Argument *, 4> Tables;
  for (const Argument &A : Kernel.args())
    if (A.hasByValAttr() &&
        (isGridConstant(A) || (isOnlyRead(A) && isIndexed(A))))
      Tables.insert(&A);
  std::multimap<Place, Instruction *> Reads;
  for (Instruction &I : instructions(Kernel))
    if (std::optional<Place> At = placeOf(I); At && I.getType()->isIntegerTy())
      Reads.emplace(*At, &I);

  Function *Body = moveBody(Kernel, Types);
  IRBuilder<> Outer(BasicBlock::Create(Kernel.getContext(), "", &Kernel));
  auto Arguments = to_vector_of<Value *>(make_pointer_range(Kernel.args()));
  BasicBlock &Entry = Body->front();
  IRBuilder<> B(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  B.SetCurrentDebugLocation({});
  std::map<unsigned, Fields> ByParameter;
  for (auto [Item, T] : zip_equal(S.Parts, Types)) {
    const auto &[At, P] = Item;
    Argument *Passed = Body->getArg(Arguments.size());
    Arguments.push_back(refine(Outer, readPart(Outer, Kernel, At, T), P));
    if (!Tables.contains(Kernel.getArg(At.first))) {
      if (P.NoAlias)
        Passed->addAttr(Attribute::NoAlias);
      ByParameter[At.first].emplace_back(At, Passed);
      continue;
    }
    for (Instruction *Read :
         make_second_range(make_range(Reads.equal_range(At))))
      if (Read->getType() == T)
        Read->replaceAllUsesWith(Passed);
  }
  for (const auto &[Index, Known] : ByParameter) {
    IRBuilderBase::InsertPointGuard Guard(B);
    writeParts(B, *Body->getArg(Index), *Kernel.getArg(Index), Known);
  }
  Outer.CreateCall(Body, Arguments);
  Outer.CreateRetVoid();
  flatten(*Body);
  inlineBack(*Body);
  flatten(Kernel);
}
