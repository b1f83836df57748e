//===- Memory.cpp - Buffers and addresses in C ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::capi;

nvvmify_status nvvmify_buffer_create(size_t Size, unsigned Flags,
                                     nvvmify_buffer *Out) {
  return Buffers::create(Out, [&]() -> Expected<OnDevice<Buffer>> {
    if (Error E = checkFlags(Flags, NVVMIFY_MANAGED))
      return E;
    return onDevice(Flags & NVVMIFY_MANAGED ? Buffer::allocateManaged(Size)
                                            : Buffer::allocate(Size));
  });
}

nvvmify_status nvvmify_buffer_get_info(nvvmify_buffer Handle,
                                       const nvvmify_buffer_info **Out) {
  return Buffers::getInfo(Handle, Out);
}

/// The part of a buffer that a copy to or from \p Host acts on.
static Expected<Buffer> partToCopy(const BufferObject &B, size_t Offset,
                                   const void *Host, size_t Size) {
  return Size && !Host ? nullArgument("host's memory")
                       : B.Value.slice(Offset, Size);
}

nvvmify_status nvvmify_buffer_write(nvvmify_buffer Handle, size_t Offset,
                                    const void *From, size_t Size, void *On) {
  return Buffers::call(Handle, [&](BufferObject &B) {
    Expected<Buffer> Part = partToCopy(B, Offset, From, Size);
    return Part ? Part->write(From, Size, static_cast<CUstream_st *>(On))
                : Part.takeError();
  });
}

nvvmify_status nvvmify_buffer_read(nvvmify_buffer Handle, size_t Offset,
                                   void *To, size_t Size, void *On) {
  return Buffers::call(Handle, [&](BufferObject &B) {
    Expected<Buffer> Part = partToCopy(B, Offset, To, Size);
    return Part ? Part->read(To, Size, static_cast<CUstream_st *>(On))
                : Part.takeError();
  });
}

nvvmify_status nvvmify_buffer_destroy(nvvmify_buffer Handle) {
  return Buffers::destroy(Handle);
}

nvvmify_status nvvmify_buffer_fill(nvvmify_buffer Handle, unsigned char Byte,
                                   void *On) {
  return Buffers::call(Handle, [&](BufferObject &B) {
    return B.Value.fill(Byte, static_cast<CUstream_st *>(On));
  });
}

nvvmify_status nvvmify_buffer_slice(nvvmify_buffer Handle, size_t Offset,
                                    size_t Size, nvvmify_buffer *Out) {
  auto Slice = [&](BufferObject &B) {
    return onDevice(B.Value.slice(Offset, Size), &B.GPU);
  };
  return Buffers::create(Out, [&] { return Buffers::with(Handle, Slice); });
}

nvvmify_status nvvmify_buffer_advise(nvvmify_buffer Handle, int What,
                                     int Location) {
  return Buffers::call(Handle, [&](BufferObject &B) {
    if (Error E = checkEnum("advice", What, NVVMIFY_SET_READ_MOSTLY,
                            NVVMIFY_UNSET_ACCESSED_BY))
      return E;
    return B.Value.advise(static_cast<Advice>(What), Location);
  });
}

nvvmify_status nvvmify_buffer_prefetch(nvvmify_buffer Handle, int Location,
                                       void *On) {
  return Buffers::call(Handle, [&](BufferObject &B) {
    return B.Value.prefetch(Location, static_cast<CUstream_st *>(On));
  });
}

static Expected<std::vector<int>> rangeAttribute(const Buffer &B, int Which) {
  if (Error E = checkEnum("range attribute", Which, NVVMIFY_RANGE_READ_MOSTLY,
                          NVVMIFY_RANGE_LAST_PREFETCH_LOCATION_ID))
    return E;
  if (Which >= NVVMIFY_RANGE_PREFERRED_LOCATION_TYPE) {
    Expected<ManagedLocation> Where =
        Which <= NVVMIFY_RANGE_PREFERRED_LOCATION_ID ? B.preferredLocation()
                                                     : B.lastPrefetchLocation();
    if (!Where)
      return Where.takeError();
    bool WantsID = Which == NVVMIFY_RANGE_PREFERRED_LOCATION_ID ||
                   Which == NVVMIFY_RANGE_LAST_PREFETCH_LOCATION_ID;
    return std::vector<int>{WantsID ? Where->ID : Where->Type};
  }

  Expected<RangeAttributes> All = B.rangeAttributes();
  if (!All)
    return All.takeError();
  switch (Which) {
  case NVVMIFY_RANGE_READ_MOSTLY:
    return std::vector<int>{All->ReadMostly};
  case NVVMIFY_RANGE_PREFERRED_LOCATION:
    return std::vector{All->PreferredLocation.value_or(NVVMIFY_NO_LOCATION)};
  case NVVMIFY_RANGE_LAST_PREFETCH_LOCATION:
    return std::vector{All->LastPrefetchLocation.value_or(NVVMIFY_NO_LOCATION)};
  default:
    return All->AccessedBy;
  }
}

nvvmify_status nvvmify_buffer_get_range_attribute(nvvmify_buffer Handle,
                                                  int Which, int *Out,
                                                  size_t Count) {
  return Buffers::call(Handle, [&](BufferObject &B) -> Error {
    if (!Out)
      return nullArgument("place for the result");
    Expected<std::vector<int>> Values = rangeAttribute(B.Value, Which);
    if (!Values)
      return Values.takeError();
    if (Values->size() > Count)
      return fail(FailureKind::Usage,
                  "the attribute has " + Twine(Values->size()) +
                      " values, and there is room for " + Twine(Count),
                  "make room for each GPU, and for the host");
    std::fill(copy(*Values, Out), Out + Count, NVVMIFY_NO_LOCATION);
    return Error::success();
  });
}

static Expected<uint64_t> pointerAttribute(uint64_t Address, int Which) {
  if (Error E = checkEnum("pointer attribute", Which, NVVMIFY_POINTER_KIND,
                          NVVMIFY_POINTER_HARDWARE_DECOMPRESSION))
    return E;
  switch (Which) {
  case NVVMIFY_POINTER_MAPPING_BASE:
    return PointerAttributes::mappingBase(Address);
  case NVVMIFY_POINTER_MAPPING_SIZE:
    return PointerAttributes::mappingSize(Address);
  case NVVMIFY_POINTER_MEMORY_BLOCK_ID:
    return PointerAttributes::memoryBlockID(Address);
  case NVVMIFY_POINTER_HARDWARE_DECOMPRESSION:
    return PointerAttributes::allowsHardwareDecompression(Address);
  default:
    break;
  }
  Expected<PointerAttributes> All = PointerAttributes::get(Address);
  if (!All)
    return All.takeError();
  const uint64_t Values[] = {static_cast<uint64_t>(All->Kind), All->Ordinal,
                             All->Base, All->Size};
  return Values[Which];
}

nvvmify_status nvvmify_pointer_get_attribute(uint64_t Address, int Which,
                                             uint64_t *Out) {
  return guard([&] { return give(Out, pointerAttribute(Address, Which)); });
}
