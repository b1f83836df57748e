//===- TypeTable.cpp - LLVM 7's view of types -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bitcode/TypeTable.h"

#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;
using namespace nvvmify;

bool TypeTable::isFloat(const Type *T) const {
  return T->isFloatTy() || T->isDoubleTy() ||
         (T->isHalfTy() && !Workarounds.has(Erratum::HalfArgument));
}

Record TypeTable::describe(Type *T) {
  auto WithSubtypes = [&](unsigned Code, uint64_t First) {
    Record R{Code, {First}};
    for (Type *Subtype : T->subtypes())
      R.Operands.push_back(id(Subtype));
    return R;
  };
  switch (T->getTypeID()) {
  case Type::VoidTyID:
    return {bitc::TYPE_CODE_VOID, {}};
  case Type::MetadataTyID:
    return {bitc::TYPE_CODE_METADATA, {}};
  case Type::FloatTyID:
    return {bitc::TYPE_CODE_FLOAT, {}};
  case Type::DoubleTyID:
    return {bitc::TYPE_CODE_DOUBLE, {}};
  case Type::HalfTyID:
    if (isFloat(T))
      return {bitc::TYPE_CODE_HALF, {}};
    [[fallthrough]];
  case Type::BFloatTyID:
  case Type::FP128TyID:
  case Type::IntegerTyID:
    return {bitc::TYPE_CODE_INTEGER, {T->getScalarSizeInBits()}};
  case Type::PointerTyID:
    return {
        bitc::TYPE_CODE_POINTER,
        {id(Type::getInt8Ty(T->getContext())), T->getPointerAddressSpace()}};
  case Type::TypedPointerTyID: {
    auto *Pointer = cast<TypedPointerType>(T);
    return {bitc::TYPE_CODE_POINTER,
            {id(Pointer->getElementType()), Pointer->getAddressSpace()}};
  }
  case Type::ArrayTyID:
    return WithSubtypes(bitc::TYPE_CODE_ARRAY, T->getArrayNumElements());
  case Type::FixedVectorTyID:
    return WithSubtypes(bitc::TYPE_CODE_VECTOR,
                        cast<FixedVectorType>(T)->getNumElements());
  case Type::FunctionTyID:
    return WithSubtypes(bitc::TYPE_CODE_FUNCTION, T->isFunctionVarArg());
  case Type::StructTyID: {
    auto *Struct = cast<StructType>(T);
    if (Struct->isOpaque())
      return {bitc::TYPE_CODE_OPAQUE, {0}};
    return WithSubtypes(Struct->isLiteral() ? bitc::TYPE_CODE_STRUCT_ANON
                                            : bitc::TYPE_CODE_STRUCT_NAMED,
                        Struct->isPacked());
  }
  default:
    Complete = false;
    return {bitc::TYPE_CODE_VOID, {}};
  }
}

unsigned TypeTable::id(Type *T) {
  if (auto Known = IDs.find(T); Known != IDs.end())
    return Known->second;

  // Opaque pointers can't close a cycle, so subtypes simply come first.
  Record R = describe(T);
  auto *Struct = dyn_cast<StructType>(T);
  if (!Struct || Struct->isLiteral()) {
    auto [Entry, IsNew] = Structural.try_emplace(R, NumTypes);
    if (!IsNew)
      return IDs[T] = Entry->second;
  } else if (Struct->hasName()) {
    Records.push_back({bitc::TYPE_CODE_STRUCT_NAME, {}});
    append_range(Records.back().Operands, Struct->getName().bytes());
  }
  Records.push_back(std::move(R));
  return IDs[T] = NumTypes++;
}

unsigned TypeTable::pointerTo(Type *Pointee, unsigned AddressSpace) {
  return id(TypedPointerType::get(Pointee, AddressSpace));
}

std::vector<Record> TypeTable::records() const {
  std::vector<Record> All = {{bitc::TYPE_CODE_NUMENTRY, {NumTypes}}};
  append_range(All, Records);
  return All;
}
