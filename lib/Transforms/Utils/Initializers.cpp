//===- Initializers.cpp - Variables as bytes ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Utils/Initializers.h"
#include "Support/NVVM.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace nvvmify;

bool nvvmify::isPlainData(Type *T) {
  if (T->isIntegerTy())
    return is_contained({8U, 16U, 32U, 64U}, T->getIntegerBitWidth());
  if (T->isAggregateType())
    return all_of(T->subtypes(), isPlainData);
  return !T->isVectorTy() && !T->isFP128Ty();
}

static bool isWord(const Constant *C, const DataLayout &DL) {
  return C->getType()->isIntOrPtrTy() &&
         DL.getTypeSizeInBits(C->getType()) == 64;
}

/// The global that \p C is at a constant \p Offset from, if any.
static const GlobalValue *baseOf(const Constant *C, const DataLayout &DL,
                                 int64_t &Offset) {
  if (const auto *GV = dyn_cast<GlobalValue>(C))
    return GV;
  const auto *CE = dyn_cast<ConstantExpr>(C);
  if (!CE)
    return nullptr;
  if (const auto *GEP = dyn_cast<GEPOperator>(CE)) {
    APInt Step(DL.getIndexTypeSizeInBits(GEP->getType()), 0);
    if (!GEP->accumulateConstantOffset(DL, Step))
      return nullptr;
    Offset += Step.getSExtValue();
  } else if (isa<PtrToIntOperator, PtrToAddrOperator>(CE)) {
    if (!isWord(CE->getOperand(0), DL))
      return nullptr;
  } else if (CE->getOpcode() != Instruction::AddrSpaceCast ||
             CE->getType()->getPointerAddressSpace() != GenericSpace) {
    return nullptr;
  }
  return baseOf(CE->getOperand(0), DL, Offset);
}

bool nvvmify::isStaticAddress(const Constant *C, const DataLayout &DL,
                              Errata Workarounds) {
  int64_t Offset = 0;
  const GlobalValue *Base = isWord(C, DL) ? baseOf(C, DL, Offset) : nullptr;
  // libNVVM prints a negative offset in a form that ptxas can't read.
  if (Offset < 0 && Workarounds.has(Erratum::NegativeOffsetInInitializer))
    return false;
  return Base && (!isa<Function>(Base) || Offset == 0) &&
         is_contained({GenericSpace, GlobalSpace, ConstantSpace},
                      Base->getAddressSpace());
}

namespace {
/// The memory image of a constant.
struct Image {
  explicit Image(const DataLayout &DL) : DL(DL) {}

  void add(Constant *C, uint64_t Offset);
  void addBits(const APInt &Bits, uint64_t BitOffset);
  void addScalar(Constant *C, uint64_t BitOffset);

  const DataLayout &DL;
  std::vector<uint8_t> Bytes;
  SmallVector<LateValue> Addresses, Late;
};
} // namespace

void Image::addBits(const APInt &Bits, uint64_t BitOffset) {
  unsigned Shift = BitOffset % 8;
  APInt Aligned = Bits.zext(alignTo(Bits.getBitWidth() + Shift, 8)) << Shift;
  for (unsigned Index : seq(Aligned.getBitWidth() / 8))
    Bytes[BitOffset / 8 + Index] |=
        Aligned.extractBitsAsZExtValue(8, Index * 8);
}

void Image::addScalar(Constant *C, uint64_t BitOffset) {
  if (isa<UndefValue>(C) || C->isNullValue())
    return;
  if (auto *Float = dyn_cast<ConstantFP>(C))
    return addBits(Float->getValue().bitcastToAPInt(), BitOffset);
  Constant *Number = C;
  if (C->getType()->isPointerTy())
    Number = ConstantFoldCastOperand(Instruction::PtrToInt, C,
                                     DL.getIntPtrType(C->getType()), DL);
  if (auto *Integer = dyn_cast_or_null<ConstantInt>(Number))
    return addBits(Integer->getValue(), BitOffset);
  if (!isStaticAddress(C, DL))
    return Late.push_back({BitOffset / 8, C});

  // Spell the offset in bytes, which no layout can change.
  int64_t Offset = 0;
  auto *Base = const_cast<GlobalValue *>(baseOf(C, DL, Offset));
  Constant *Pointer =
      C->getType()->isPointerTy() ? C : cast<Constant>(C->getOperand(0));
  IRBuilder<> B(C->getContext());
  Value *Address = B.CreatePtrAdd(
      B.CreateAddrSpaceCast(Base, Pointer->getType()), B.getInt64(Offset));
  Addresses.push_back({BitOffset / 8, cast<Constant>(Address)});
}

void Image::add(Constant *C, uint64_t Offset) {
  Type *T = C->getType();
  if (isa<UndefValue>(C) || C->isNullValue())
    return;
  if (auto *Data = dyn_cast<ConstantDataSequential>(C)) {
    copy(Data->getRawDataValues(), &Bytes[Offset]);
  } else if (auto *Struct = dyn_cast<StructType>(T)) {
    for (auto [Index, Start] :
         enumerate(DL.getStructLayout(Struct)->getMemberOffsets()))
      add(C->getAggregateElement(Index), Offset + Start);
  } else if (auto *Array = dyn_cast<ArrayType>(T)) {
    for (uint64_t Index : seq(Array->getNumElements()))
      add(C->getAggregateElement(Index),
          Offset + Index * DL.getTypeAllocSize(Array->getElementType()));
  } else if (auto *Vector = dyn_cast<FixedVectorType>(T);
             Vector && !isa<ConstantExpr>(C)) {
    for (unsigned Index : seq(Vector->getNumElements()))
      addScalar(C->getAggregateElement(Index),
                Offset * 8 +
                    Index * DL.getTypeSizeInBits(Vector->getElementType()));
  } else {
    addScalar(C, Offset * 8);
  }
}

SmallVector<LateValue> nvvmify::flattenInitializer(GlobalVariable &GV,
                                                   const DataLayout &DL) {
  LLVMContext &C = GV.getContext();
  Constant *Old = GV.getInitializer();
  uint64_t Size = DL.getTypeAllocSize(Old->getType());
  if (isa<UndefValue>(Old) || Old->isNullValue()) {
    Type *Bytes = ArrayType::get(Type::getInt8Ty(C), Size);
    GV.replaceInitializer(Old->isNullValue() ? Constant::getNullValue(Bytes)
                                             : UndefValue::get(Bytes));
    return {};
  }

  Image Memory(DL);
  Memory.Bytes.resize(Size);
  Memory.add(Old, 0);
  SmallVector<Constant *> Fields;
  uint64_t End = 0;
  auto AddBytesUpTo = [&](uint64_t Offset) {
    if (Offset > End)
      Fields.push_back(ConstantDataArray::get(
          C, ArrayRef(Memory.Bytes).slice(End, Offset - End)));
  };
  bool IsPacked = Size % 8 != 0;
  for (auto [Offset, Address] : Memory.Addresses) {
    AddBytesUpTo(Offset);
    Fields.push_back(Address);
    IsPacked |= Offset % 8 != 0;
    End = Offset + 8;
  }
  AddBytesUpTo(Size);
  GV.replaceInitializer(Memory.Addresses.empty()
                            ? Fields.front()
                            : ConstantStruct::getAnon(C, Fields, IsPacked));
  return Memory.Late;
}
