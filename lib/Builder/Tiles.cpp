//===- Tiles.cpp - Matrix products on tensor cores ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// PTX's wmma instructions take and give a tile as a list of 32-bit registers.
// Here it is one vector, so that a loop can carry it and IRBuilder can compute
// on it.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "nvvmify/Builder.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static Intrinsic::ID wmma(const Twine &Name) {
  return Intrinsic::lookupIntrinsicID(
      ("llvm.nvvm.wmma.m16n16k16." + Name).str());
}

static StringRef nameOf(MatrixOrder Order) {
  return Order == MatrixOrder::RowMajor ? "row" : "col";
}

static StringRef nameOf(const Type *Element) {
  if (Element->isFloatTy())
    return "f32";
  return Element->isHalfTy() ? "f16" : "bf16";
}

/// Each element of a tile of halves is in two threads.
static FixedVectorType *shareOf(Type *Element) {
  return FixedVectorType::get(Element, Element->isHalfTy() ? 16 : 8);
}

static bool suits(MatrixUse Use, const Type *Element) {
  return Use == MatrixUse::Sum ? Element->isFloatTy() : Element->is16bitFPTy();
}

static bool isTile(MatrixTile Tile, MatrixUse Use) {
  Type *Ty = Tile.Elements ? Tile.Elements->getType() : nullptr;
  return Ty && Tile.Use == Use && suits(Use, Ty->getScalarType()) &&
         Ty == shareOf(Ty->getScalarType());
}

static FixedVectorType *wordsOf(IRBuilder<> &B, Type *Share) {
  return FixedVectorType::get(B.getInt32Ty(),
                              Share->getPrimitiveSizeInBits() / 32);
}

static void appendRegisters(IRBuilder<> &B, MatrixTile Tile,
                            SmallVectorImpl<Value *> &Args) {
  Type *Register = Tile.Elements->getType()->getScalarType();
  if (Register->isHalfTy())
    Register = FixedVectorType::get(Register, 2);
  else if (Register->isBFloatTy())
    Register = B.getInt32Ty();
  FixedVectorType *Words = wordsOf(B, Tile.Elements->getType());
  Value *All = B.CreateBitCast(Tile.Elements, Words);
  for (unsigned Index : seq(Words->getNumElements()))
    Args.push_back(
        B.CreateBitCast(B.CreateExtractElement(All, Index), Register));
}

static Value *joinRegisters(IRBuilder<> &B, Value *Registers, Type *Element) {
  FixedVectorType *Words = wordsOf(B, shareOf(Element));
  Value *All = PoisonValue::get(Words);
  for (unsigned Index : seq(Words->getNumElements())) {
    Value *Word =
        B.CreateBitCast(B.CreateExtractValue(Registers, Index), B.getInt32Ty());
    All = B.CreateInsertElement(All, Word, Index);
  }
  return B.CreateBitCast(All, shareOf(Element));
}

bool KernelBuilder::requireTileAccess(StringRef Method, Value *Address,
                                      Value *Stride) {
  auto *Pointer = dyn_cast<PointerType>(Address->getType());
  if (!requireFunction(Method) ||
      !require(
          Pointer && Stride->getType()->isIntegerTy() &&
              is_contained<unsigned>({GenericSpace, GlobalSpace, SharedSpace},
                                     Pointer->getAddressSpace()),
          Method + " needs a pointer to global or shared memory, and an "
                   "integer stride"))
    return false;
  // A shared array starts out with only its element's alignment.
  if (auto *Array = dyn_cast<GlobalVariable>(
          getUnderlyingObject(Address, /*MaxLookup=*/0)))
    Array->setAlignment(std::max(Array->getAlign().valueOrOne(), Align(32)));
  return true;
}

MatrixTile KernelBuilder::createTileLoad(MatrixUse Use, Type *Element,
                                         Value *Address, Value *Stride,
                                         MatrixOrder Order) {
  if (!require(suits(Use, Element), "createTileLoad needs half or bfloat for A "
                                    "and B, and float for a sum"))
    Element = Use == MatrixUse::Sum ? getFloatTy() : getHalfTy();
  if (!requireTileAccess("createTileLoad", Address, Stride))
    return {PoisonValue::get(shareOf(Element)), Use, Order};
  Intrinsic::ID ID = wmma("load." + Twine("abc"[static_cast<int>(Use)]) + "." +
                          nameOf(Order) + ".stride." + nameOf(Element));
  Value *Registers =
      CreateIntrinsic(ID, Address->getType(),
                      {Address, CreateZExtOrTrunc(Stride, getInt32Ty())});
  return {joinRegisters(*this, Registers, Element), Use, Order};
}

MatrixTile KernelBuilder::createTileFill(Value *V) {
  FixedVectorType *Share = shareOf(getFloatTy());
  if (!requireFunction("createTileFill") ||
      !require(V->getType()->isFloatTy(), "createTileFill needs a float"))
    return {PoisonValue::get(Share)};
  return {CreateVectorSplat(Share->getNumElements(), V)};
}

MatrixTile KernelBuilder::createTileProduct(MatrixTile A, MatrixTile B,
                                            MatrixTile Sum) {
  if (!requireFunction("createTileProduct") ||
      !require(isTile(A, MatrixUse::A) && isTile(B, MatrixUse::B) &&
                   isTile(Sum, MatrixUse::Sum) &&
                   A.Elements->getType() == B.Elements->getType(),
               "createTileProduct needs an A and a B of one type, and a sum"))
    return {PoisonValue::get(shareOf(getFloatTy()))};
  SmallVector<Value *, 24> Args;
  for (MatrixTile Tile : {A, B, Sum})
    appendRegisters(*this, Tile, Args);
  bool IsHalf = A.Elements->getType()->getScalarType()->isHalfTy();
  Intrinsic::ID ID = wmma("mma." + nameOf(A.Order) + "." + nameOf(B.Order) +
                          (IsHalf ? ".f32.f32" : ".bf16"));
  return {joinRegisters(*this, CreateIntrinsic(ID, {}, Args), getFloatTy())};
}

void KernelBuilder::createTileStore(MatrixTile Sum, Value *Address,
                                    Value *Stride, MatrixOrder Order) {
  if (!require(isTile(Sum, MatrixUse::Sum), "createTileStore needs a sum") ||
      !requireTileAccess("createTileStore", Address, Stride))
    return;
  SmallVector<Value *, 10> Args = {Address};
  appendRegisters(*this, Sum, Args);
  Args.push_back(CreateZExtOrTrunc(Stride, getInt32Ty()));
  CreateIntrinsic(wmma("store.d." + nameOf(Order) + ".stride.f32"),
                  Address->getType(), Args);
}
