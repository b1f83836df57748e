//===- Types.cpp - Random types, and awkward constants --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Emitter.h"

using namespace llvm;
using namespace fuzz;

IntegerType *Emitter::integerType() {
  switch (below(12)) {
  case 0:
    return getInt1Ty();
  case 1:
  case 2:
    return getIntNTy(between(2, 63));
  case 3:
    return getIntNTy(pick({2, 4, 24, 31, 33, 48, 63, 65, 96, 127}));
  case 4:
    return getInt128Ty();
  case 5:
    return getIntNTy(oneIn(2) ? between(65, 200) : pick({129, 192, 256}));
  default:
    return getIntNTy(pick({8, 16, 32, 64}));
  }
}

Type *Emitter::floatType() {
  return pick({getHalfTy(), getBFloatTy(), getFloatTy(), getDoubleTy()});
}

Type *Emitter::scalarType() { return oneIn(3) ? floatType() : integerType(); }

FixedVectorType *Emitter::vectorOf(Type *Element) {
  unsigned Width = Element->getPrimitiveSizeInBits();
  unsigned Length = Width > 64   ? between(1, 2)
                    : Width == 1 ? pick({1, 2, 3, 4, 7, 8, 13, 16, 32})
                    : Width <= 8 ? pick({1, 2, 3, 4, 4, 6, 8, 16})
                                 : pick({1, 2, 2, 2, 3, 4, 4, 5, 8});
  return FixedVectorType::get(Element, Length);
}

Type *Emitter::earlierType(function_ref<bool(Type *)> Fits) {
  if (oneIn(3))
    for (const Known &Earlier : reverse(Values))
      if (Fits(Earlier.V->getType()))
        return Earlier.V->getType();
  return nullptr;
}

Type *Emitter::integersType() {
  if (Type *T = earlierType([](Type *T) { return T->isIntOrIntVectorTy(); }))
    return T;
  Type *T = integerType();
  return oneIn(4) ? vectorOf(T) : T;
}

Type *Emitter::floatsType() {
  if (Type *T = earlierType([](Type *T) { return T->isFPOrFPVectorTy(); });
      T && !T->isFP128Ty())
    return T;
  Type *T = floatType();
  return oneIn(4) ? vectorOf(T) : T;
}

Type *Emitter::aggregateType(unsigned Depth) {
  if (oneIn(4)) {
    Type *Element = anyType(Depth - 1);
    return ArrayType::get(Element, oneIn(12) ? 0 : between(1, 3));
  }
  SmallVector<Type *> Fields(oneIn(16) ? 0 : between(1, 3));
  for (Type *&Field : Fields)
    Field = anyType(Depth - 1);
  bool IsPacked = oneIn(4);
  if (oneIn(2))
    return StructType::create(Context, Fields, "s", IsPacked);
  return StructType::get(Context, Fields, IsPacked);
}

Type *Emitter::anyType(unsigned Depth) {
  if (Depth && oneIn(5))
    return aggregateType(Depth);
  if (oneIn(50))
    return Type::getFP128Ty(Context);
  return oneIn(3) ? floatsType() : integersType();
}

APInt Emitter::randomBits(unsigned Width) {
  SmallVector<uint64_t> Parts(APInt::getNumWords(Width));
  for (uint64_t &Part : Parts)
    Part = Random();
  return APInt(Width, Parts);
}

APInt Emitter::integerBits(unsigned Width) {
  auto Small = [&](unsigned Limit) {
    return APInt(32, below(Limit)).zextOrTrunc(Width);
  };
  APInt Bits = randomBits(Width);
  switch (below(8)) {
  case 0:
    Bits = Small(3);
    break;
  case 1:
    Bits = Small(Width + 2);
    break;
  case 2:
    return APInt::getSignedMaxValue(Width) + below(3);
  case 3:
    Bits = APInt::getOneBitSet(Width, below(Width));
    Bits -= below(2);
    break;
  case 4: {
    // At or next to a tie, when converted to some floating-point type.
    unsigned Top = below(Width), Precision = pick({8, 11, 24, 53});
    Bits = APInt::getOneBitSet(Width, Top);
    if (Top >= Precision)
      Bits |= APInt(Width, pick({1, 3})) << (Top - Precision);
    Bits = Bits + below(3) - 1;
    break;
  }
  case 5:
    Bits.lshrInPlace(below(Width));
    break;
  default:
    break;
  }
  return oneIn(3) ? -Bits : Bits;
}

APFloat Emitter::floatValue(const fltSemantics &Semantics) {
  constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;
  unsigned Width = APFloat::getSizeInBits(Semantics);
  unsigned Fraction = APFloat::semanticsPrecision(Semantics) - 1;
  APInt One = APFloat::getOne(Semantics).bitcastToAPInt();
  APInt Mantissa = integerBits(Fraction).zext(Width);
  APFloat X(Semantics, randomBits(Width));
  switch (below(10)) {
  case 0:
    X = pick({APFloat::getZero(Semantics), APFloat::getZero(Semantics),
              APFloat::getInf(Semantics), APFloat::getQNaN(Semantics),
              APFloat::getSNaN(Semantics), APFloat::getLargest(Semantics),
              APFloat::getSmallestNormalized(Semantics)});
    break;
  case 1:
    // A denormal.
    X = APFloat(Semantics, Mantissa);
    break;
  case 2:
  case 3:
    // Halves and quarters, and sometimes their neighbours.
    X = scalbn(APFloat(Semantics, below(20)), -2, Nearest);
    if (oneIn(3))
      X.next(/*nextDown=*/oneIn(2));
    break;
  case 4: {
    // At the ends of the integer types, and of the narrower floats.
    int Exponent = pick({-150, -134, -127, -25, -15, 7, 8, 15, 16, 23, 31, 32,
                         52, 63, 64, 127, 128});
    X = scalbn(APFloat::getOne(Semantics), Exponent, Nearest);
    if (oneIn(2))
      X.next(/*nextDown=*/!oneIn(4));
    break;
  }
  case 5: {
    // At or next to a tie, when rounded to a narrower type.
    unsigned Kept = pick({7, 10, 23});
    if (Kept < Fraction)
      Mantissa =
          ((Mantissa.lshr(Fraction - Kept) << 1 | 1) << (Fraction - Kept - 1)) +
          below(3) - 1;
    X = APFloat(Semantics, One | Mantissa);
    break;
  }
  case 6:
    break;
  default:
    X = scalbn(APFloat(Semantics, One | Mantissa), int(below(20)) - 6, Nearest);
    break;
  }
  return oneIn(3) ? neg(X) : X;
}

Constant *Emitter::constant(Type *T) {
  if (T->isIntegerTy())
    return getInt(integerBits(T->getIntegerBitWidth()));
  if (T->isFloatingPointTy())
    return ConstantFP::get(T, floatValue(T->getFltSemantics()));
  if (oneIn(20))
    return Constant::getNullValue(T);

  SmallVector<Constant *> Members;
  if (auto *Struct = dyn_cast<StructType>(T)) {
    for (Type *Field : Struct->elements())
      Members.push_back(constant(Field));
    return ConstantStruct::get(Struct, Members);
  }
  auto *Array = dyn_cast<ArrayType>(T);
  Members.resize(Array ? Array->getNumElements()
                       : cast<FixedVectorType>(T)->getNumElements());
  for (Constant *&Member : Members)
    Member = constant(T->getContainedType(0));
  return Array ? ConstantArray::get(Array, Members)
               : ConstantVector::get(Members);
}
