//===- LaunchMemory.cpp - Where a launch's pointers lead ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime/LaunchMemory.h"

using namespace llvm;
using namespace nvvmify;
using cuda::Result;

namespace {
struct Allocation {
  /// What is not the driver's has no size.
  static Allocation at(uint64_t Address) {
    using Key = cuda::PointerAttribute;
    Allocation A;
    Key Keys[] = {Key::RangeStart, Key::RangeSize,          Key::MemoryType,
                  Key::IsManaged,  Key::IsLegacyIPCCapable, Key::MemoryPool};
    void *Values[] = {&A.Base,      &A.Size,    &A.Type,
                      &A.IsManaged, &A.IsPlain, &A.Pool};
    return Driver::loaded().PointerGetAttributes(std::size(Keys), Keys, Values,
                                                 Address) == Result::Success
               ? A
               : Allocation();
  }

  bool contains(uint64_t Address) const { return Address - Base < Size; }

  /// Host memory, and what the user has mapped, may have a second address.
  bool hasOneAddress() const {
    return IsManaged || (Type == cuda::DeviceMemory && (IsPlain || Pool));
  }

  uint64_t Base = 0, Size = 0, Pool = 0;
  unsigned Type = 0, IsManaged = 0, IsPlain = 0;
};
} // namespace

static bool mayBeAnEnd(const Profile &P, const Observation &Launch,
                       unsigned Slot) {
  return !P.Slots[Slot].LooksAhead ||
         any_of(Launch.Values, [](int64_t Value) { return Value < 0; });
}

std::optional<std::pair<unsigned, unsigned>>
nvvmify::findOverlap(const Profile &P, const Observation &Launch) {
  SmallVector<unsigned, 16> Pointers;
  for (auto [Index, Slot] : enumerate(P.Slots))
    if (Slot.IsPointer && Launch.Values[Index])
      Pointers.push_back(Index);
  // One allocation settles a pair, so the driver is asked as little as can be.
  SmallVector<std::optional<Allocation>, 16> Known(P.Slots.size());
  auto Excludes = [&](unsigned Own, unsigned Other) {
    uint64_t Address = Launch.Values[Own], Others = Launch.Values[Other];
    if (!Known[Own])
      Known[Own] = Allocation::at(Address);
    const Allocation &A = *Known[Own];
    return A.contains(Address) && A.hasOneAddress() && !A.contains(Others) &&
           !(Others == A.Base + A.Size && mayBeAnEnd(P, Launch, Other)) &&
           !(Address == A.Base && Others < Address &&
             mayBeAnEnd(P, Launch, Own) &&
             Allocation::at(Address - 1).contains(Others));
  };
  for (unsigned Written : Pointers)
    for (unsigned Other : Pointers)
      if (P.Slots[Written].IsWritten && Other != Written &&
          !(P.Slots[Other].IsWritten && Other < Written) &&
          !Excludes(Written, Other) && !Excludes(Other, Written))
        return std::minmax(Written, Other);
  return std::nullopt;
}

bool nvvmify::writesOneAddress(const Profile &P, const Observation &Launch) {
  for (auto [Slot, Address] : zip_equal(P.Slots, Launch.Values))
    if (Slot.IsWritten && Address && !Allocation::at(Address).hasOneAddress())
      return false;
  return true;
}

bool nvvmify::isPageable(const void *Address) {
  return !Allocation::at(reinterpret_cast<uintptr_t>(Address)).Type;
}

Result nvvmify::copyAside(uint64_t To, uint64_t From, size_t Bytes) {
  const Driver &CUDA = Driver::loaded();
  CUstream_st *Aside = nullptr;
  Result R = CUDA.StreamCreate(&Aside, cuda::StreamNonBlocking);
  if (R != Result::Success)
    return R;
  if ((R = CUDA.MemcpyAsync(To, From, Bytes, Aside)) == Result::Success)
    R = CUDA.StreamSynchronize(Aside);
  CUDA.StreamDestroy(Aside);
  return R;
}

Expected<std::unique_ptr<StandInMemory>>
StandInMemory::create(const Profile &P, const Observation &Launch) {
  if (!P.NoTrials.empty())
    return createStringError(P.NoTrials);
  auto Self = std::make_unique<StandInMemory>();
  for (auto [Index, Slot] : enumerate(P.Slots)) {
    uint64_t Address = Launch.Values[Index];
    if (!Slot.IsWritten || !Address)
      continue;
    Allocation Own = Allocation::at(Address), Before;
    if (Address == Own.Base && mayBeAnEnd(P, Launch, Index))
      Before = Allocation::at(Address - 1);
    if (!Own.contains(Address) || Own.Type != cuda::DeviceMemory ||
        Own.IsManaged)
      return createStringError("argument " + placeName(Slot.At, Slot.IsField) +
                               " is not plain device memory");
    for (const Allocation &A : {Own, Before})
      if (A.Size)
        Self->Sizes[A.Base] = A.Size;
  }
  for (auto [Base, Size] : Self->Sizes)
    if (!Self->Spans.empty() && Self->Spans.back().End == Base)
      Self->Spans.back().End += Size;
    else
      Self->Spans.push_back({Base, Base + Size});
  // A copy keeps the alignment of its original.
  constexpr uint64_t Page = 4096;
  for (Span &S : Self->Spans) {
    if (Driver::loaded().MemAlloc(&S.Owned, S.End - S.Base + Page) !=
        Result::Success)
      return createStringError("there is too little free memory");
    S.Copy = S.Owned + (S.Base - S.Owned) % Page;
  }
  return Self;
}

StandInMemory::~StandInMemory() {
  for (const Span &S : Spans)
    if (S.Owned)
      Driver::loaded().MemFree(S.Owned);
}

Result StandInMemory::refresh(CUstream_st *On) const {
  for (auto [Base, Size] : Sizes)
    if (Result R =
            Driver::loaded().MemcpyAsync(translate(Base), Base, Size, On);
        R != Result::Success)
      return R;
  return Result::Success;
}

uint64_t StandInMemory::translate(uint64_t Address) const {
  for (const Span &S : Spans)
    if (Address >= S.Base && Address < S.End)
      return Address - S.Base + S.Copy;
  return Address;
}
