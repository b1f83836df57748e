//===- Memory.cpp - Checked memory, and values as bytes -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interpreter/Machine.h"

using namespace llvm;
using namespace fuzz;

unsigned fuzz::countLanes(Type *T) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return Vector->getNumElements();
  if (T->isArrayTy())
    return T->getArrayNumElements() * countLanes(T->getArrayElementType());
  if (!T->isStructTy())
    return !T->isVoidTy();
  unsigned Count = 0;
  for (Type *Field : T->subtypes())
    Count += countLanes(Field);
  return Count;
}

/// Lanes side by side, and the mask of their poisoned bits.
static std::pair<APInt, APInt> pack(ArrayRef<Lane> V) {
  unsigned Width = V[0].Bits.getBitWidth();
  APInt Bits(Width * V.size(), 0), Poison = Bits;
  for (auto [Index, L] : enumerate(V)) {
    Bits.insertBits(L.Bits, Index * Width);
    if (L.Poison)
      Poison.setBits(Index * Width, (Index + 1) * Width);
  }
  return {Bits, Poison};
}

static void unpack(const APInt &Bits, const APInt &Poison, unsigned Width,
                   unsigned Count, Lanes &V) {
  for (unsigned Index : seq(Count))
    V.push_back({Bits.extractBits(Width, Index * Width),
                 !Poison.extractBits(Width, Index * Width).isZero()});
}

Lanes fuzz::regroup(ArrayRef<Lane> V, unsigned Width) {
  auto [Bits, Poison] = pack(V);
  Lanes Result;
  unpack(Bits, Poison, Width, Bits.getBitWidth() / Width, Result);
  return Result;
}

/// Calls \p Visit with the type and offset of each member of an aggregate.
static void forEachMember(Type *T, const DataLayout &DL,
                          function_ref<void(Type *, uint64_t)> Visit) {
  if (auto *Struct = dyn_cast<StructType>(T)) {
    for (auto [Index, Field] : enumerate(Struct->elements()))
      Visit(Field, DL.getStructLayout(Struct)->getElementOffset(Index));
    return;
  }
  Type *Element = T->getArrayElementType();
  for (uint64_t Index : seq(T->getArrayNumElements()))
    Visit(Element, Index * DL.getTypeAllocSize(Element));
}

void Memory::decode(Type *T, ArrayRef<Byte> Bytes, Lanes &V) {
  if (T->isAggregateType())
    return forEachMember(T, DL, [&](Type *Member, uint64_t Offset) {
      decode(Member, Bytes.drop_front(Offset), V);
    });
  unsigned Size = DL.getTypeStoreSize(T);
  APInt Bits(8 * Size, 0), Poison = Bits;
  for (unsigned Index : seq(Size)) {
    Bits.insertBits(Bytes[Index].Bits, 8 * Index, 8);
    Poison.insertBits(Bytes[Index].PoisonBits, 8 * Index, 8);
  }
  unpack(Bits, Poison, DL.getTypeSizeInBits(T->getScalarType()), countLanes(T),
         V);
}

/// Consumes the lanes of a \p T from \p V. Padding keeps what \p Bytes held.
void Memory::encode(Type *T, ArrayRef<Lane> &V, MutableArrayRef<Byte> Bytes) {
  if (T->isAggregateType())
    return forEachMember(T, DL, [&](Type *Member, uint64_t Offset) {
      encode(Member, V, Bytes.drop_front(Offset));
    });
  auto [Bits, Poison] = pack(V.take_front(countLanes(T)));
  V = V.drop_front(countLanes(T));
  for (unsigned Low = 0; Low < Bits.getBitWidth(); Low += 8) {
    unsigned Count = std::min(8U, Bits.getBitWidth() - Low);
    Byte &B = Bytes[Low / 8];
    B.Bits = B.Bits >> Count << Count | Bits.extractBitsAsZExtValue(Count, Low);
    B.PoisonBits = Poison.extractBitsAsZExtValue(Count, Low);
  }
}

uint64_t Memory::allocate(uint64_t Size, Align Alignment, unsigned Space) {
  constexpr uint64_t Limit = 1 << 24;
  if (Size > Limit) {
    Ref.unsupported("an object of " + Twine(Size) + " bytes");
    Size = 0;
  }
  uint64_t Base = alignTo(End, 2 * Alignment.value()) + Alignment.value();
  End = Base + Size + 1;
  Block &New = Blocks[Base] = {std::vector<Byte>(Size), Space};
  for (Byte &B : New.Bytes)
    B.Bits = Ref.arbitrary(8).getZExtValue();
  return Base;
}

MutableArrayRef<Memory::Byte> Memory::access(const Address &At, uint64_t Size,
                                             bool IsWrite) {
  if (Size == 0)
    return {};
  uint64_t Start = Ref.defined(At.Pointer, "an address").getZExtValue();
  auto Next = Blocks.upper_bound(Start);
  if (Next == Blocks.begin()) {
    Ref.undefined("an access outside any object");
    return {};
  }
  auto &[Base, B] = *std::prev(Next);
  if (Size > B.Bytes.size() || Start - Base > B.Bytes.size() - Size)
    Ref.undefined("an access outside any object");
  else if (!isAligned(At.Alignment, Start))
    Ref.undefined("a misaligned access");
  else if (At.Space != 0 && At.Space != B.Space)
    Ref.undefined("an access through the wrong address space");
  else if (IsWrite && B.IsConstant)
    Ref.undefined("a write to a constant");
  else
    return MutableArrayRef(B.Bytes).slice(Start - Base, Size);
  return {};
}

Lanes Memory::load(Type *T, const Address &From) {
  uint64_t Size = DL.getTypeStoreSize(T);
  ArrayRef<Byte> Bytes = access(From, Size, /*IsWrite=*/false);
  Lanes V;
  if (Bytes.size() == Size)
    decode(T, Bytes, V);
  else
    decode(T, std::vector<Byte>(Size), V);
  return V;
}

void Memory::store(Type *T, ArrayRef<Lane> V, const Address &To) {
  auto Bytes = access(To, DL.getTypeStoreSize(T), /*IsWrite=*/true);
  if (Bytes.empty())
    return;
  for (Byte &B : Bytes)
    B = {uint8_t(Ref.arbitrary(8).getZExtValue()), 0};
  encode(T, V, Bytes);
}

void Memory::copy(const Address &To, const Address &From, uint64_t Size) {
  std::vector<Byte> Bytes = access(From, Size, /*IsWrite=*/false).vec();
  auto Target = access(To, Size, /*IsWrite=*/true);
  if (Target.size() == Bytes.size())
    llvm::copy(Bytes, Target.begin());
}
