//===- Buffer.cpp - Device and managed memory -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Toolkit/Driver.h"
#include "nvvmify/Runtime.h"

#include "llvm/ADT/bit.h"

using namespace llvm;
using namespace nvvmify;
using cuda::RangeAttribute;
using cuda::Result;

Expected<Buffer> Buffer::create(size_t Size, bool Managed) {
  Expected<Device> GPU = Device::current();
  if (!GPU)
    return GPU.takeError();
  Buffer B;
  B.Context = GPU->handle();
  B.Size = Size;
  B.Managed = Managed;
  // The driver refuses an empty allocation.
  if (Size == 0)
    return B;
  const Driver &CUDA = Driver::loaded();
  Result R = Managed
                 ? CUDA.MemAllocManaged(&B.Address, Size, cuda::MemAttachGlobal)
                 : CUDA.MemAlloc(&B.Address, Size);
  if (Error E = CUDA.check(R, "allocate " + Twine(Size) + " bytes"))
    return E;
  B.Owner = {nullptr, [Context = B.Context, Address = B.Address](const void *) {
               ContextScope(Context)->MemFree(Address);
             }};
  return B;
}

Expected<Buffer> Buffer::allocate(size_t Size) {
  return create(Size, /*Managed=*/false);
}

Expected<Buffer> Buffer::allocateManaged(size_t Size) {
  return create(Size, /*Managed=*/true);
}

static Error checkRange(const Buffer &B, size_t Offset, size_t Bytes) {
  if (Offset <= B.size() && Bytes <= B.size() - Offset)
    return Error::success();
  return fail(FailureKind::Usage,
              Twine(Bytes) + " bytes at offset " + Twine(Offset) +
                  " don't fit a buffer of " + Twine(B.size()));
}

Expected<Buffer> Buffer::slice(size_t Offset, size_t Bytes) const {
  if (Error E = checkRange(*this, Offset, Bytes))
    return E;
  Buffer Part = *this;
  Part.Address += Offset;
  Part.Size = Bytes;
  return Part;
}

static Error copyAndWait(CUctx_st *Context, uint64_t To, uint64_t From,
                         size_t Bytes, CUstream_st *On, StringRef Direction) {
  ContextScope CUDA(Context);
  Result R = Bytes ? CUDA->MemcpyAsync(To, From, Bytes, On) : Result::Success;
  if (R == Result::Success)
    R = CUDA->StreamSynchronize(On);
  return CUDA->check(R, "copy " + Direction + " the GPU");
}

Error Buffer::write(const void *From, size_t Bytes, CUstream_st *On) const {
  if (Error E = checkRange(*this, 0, Bytes))
    return E;
  return copyAndWait(Context, Address, bit_cast<uint64_t>(From), Bytes, On,
                     "to");
}

Error Buffer::read(void *To, size_t Bytes, CUstream_st *On) const {
  if (Error E = checkRange(*this, 0, Bytes))
    return E;
  return copyAndWait(Context, bit_cast<uint64_t>(To), Address, Bytes, On,
                     "from");
}

Error Buffer::fill(uint8_t Byte, CUstream_st *On) const {
  if (Size == 0)
    return Error::success();
  ContextScope CUDA(Context);
  return CUDA->check(CUDA->MemsetD8Async(Address, Byte, Size, On),
                     "fill a buffer");
}

void *Buffer::hostPointer() const {
  return Managed ? bit_cast<void *>(Address) : nullptr;
}

static Error requireManaged(const Buffer &B, StringRef Action) {
  if (B.hostPointer())
    return Error::success();
  return fail(FailureKind::Usage,
              "cannot " + Action + " a buffer that holds no managed memory");
}

Error Buffer::advise(Advice What, int Location) const {
  if (Error E = requireManaged(*this, "advise on"))
    return E;
  ContextScope CUDA(Context);
  return CUDA->check(
      CUDA->MemAdvise(Address, Size, static_cast<int>(What), Location),
      "advise on managed memory");
}

Error Buffer::prefetch(int Location, CUstream_st *On) const {
  if (Error E = requireManaged(*this, "prefetch"))
    return E;
  ContextScope CUDA(Context);
  return CUDA->check(CUDA->MemPrefetchAsync(Address, Size, Location, On),
                     "prefetch managed memory");
}

Expected<RangeAttributes> Buffer::rangeAttributes() const {
  if (Error E = requireManaged(*this, "get the range attributes of"))
    return E;
  Expected<unsigned> GPUs = Device::count();
  if (!GPUs)
    return GPUs.takeError();

  ContextScope CUDA(Context);
  auto Get = [&](RangeAttribute Key, MutableArrayRef<int> Values) {
    return CUDA->MemRangeGetAttribute(
        Values.data(), Values.size() * sizeof(int), Key, Address, Size);
  };
  RangeAttributes Info;
  Info.AccessedBy.resize(*GPUs + 1);
  int ReadMostly = 0, Preferred = 0, Prefetched = 0;
  for (Result R : {Get(RangeAttribute::ReadMostly, ReadMostly),
                   Get(RangeAttribute::PreferredLocation, Preferred),
                   Get(RangeAttribute::LastPrefetchLocation, Prefetched),
                   Get(RangeAttribute::AccessedBy, Info.AccessedBy)})
    if (Error E = CUDA->check(R, "query managed memory"))
      return E;
  Info.ReadMostly = ReadMostly;
  if (Preferred != cuda::InvalidDevice)
    Info.PreferredLocation = Preferred;
  if (Prefetched != cuda::InvalidDevice)
    Info.LastPrefetchLocation = Prefetched;
  erase(Info.AccessedBy, cuda::InvalidDevice);
  return Info;
}

static Expected<ManagedLocation> locationOf(const Buffer &B, CUctx_st *Context,
                                            RangeAttribute TypeKey,
                                            RangeAttribute IDKey) {
  if (Error E = requireManaged(B, "get the location of"))
    return E;
  constexpr StringLiteral Action = "get the type and id of a location";
  ContextScope CUDA(Context);
  if (Error E = CUDA->require(12020, Action))
    return E;
  int Type = 0, ID = 0;
  for (auto [Key, Value] : {std::pair(TypeKey, &Type), {IDKey, &ID}})
    if (Error E =
            CUDA->check(CUDA->MemRangeGetAttribute(Value, sizeof(int), Key,
                                                   B.handle(), B.size()),
                        Action))
      return E;
  return ManagedLocation{static_cast<ManagedLocation::Kind>(Type), ID};
}

Expected<ManagedLocation> Buffer::preferredLocation() const {
  return locationOf(*this, Context, RangeAttribute::PreferredLocationType,
                    RangeAttribute::PreferredLocationID);
}

Expected<ManagedLocation> Buffer::lastPrefetchLocation() const {
  return locationOf(*this, Context, RangeAttribute::LastPrefetchLocationType,
                    RangeAttribute::LastPrefetchLocationID);
}
