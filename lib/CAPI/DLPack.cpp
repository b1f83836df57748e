//===- DLPack.cpp - Buffers as DLPack tensors -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::capi;

namespace {
// The structs of DLPack 1.0, as they describe a vector of bytes on a GPU.
struct Tensor {
  uint64_t Data = 0;
  int32_t DeviceType = 2, DeviceID = 0;
  int32_t Dimensions = 1;
  uint8_t TypeCode = 1, Bits = 8;
  uint16_t Lanes = 1;
  int64_t *Shape = nullptr, *Strides = nullptr;
  uint64_t ByteOffset = 0;
};

struct UnversionedTensor {
  Tensor Content;
  void *Context = nullptr;
  void (*Deleter)(UnversionedTensor *) = nullptr;
};

struct VersionedTensor {
  uint32_t Major = 1, Minor = 0;
  void *Context = nullptr;
  void (*Deleter)(VersionedTensor *) = nullptr;
  uint64_t Flags = 0;
  Tensor Content;
};
} // namespace

template <typename Managed> static void *exportAs(const BufferObject &B) {
  struct Export {
    Buffer Memory;
    int64_t Length, Stride = 1;
    Managed Result = {};
  };
  auto *New = new Export{B.Value, static_cast<int64_t>(B.Value.size())};
  Managed &Result = New->Result;
  Result.Content.Data = B.Value.handle();
  Result.Content.DeviceID = B.GPU.ordinal();
  Result.Content.Shape = &New->Length;
  Result.Content.Strides = &New->Stride;
  Result.Context = New;
  Result.Deleter = [](Managed *Self) {
    delete static_cast<Export *>(Self->Context);
  };
  return &Result;
}

nvvmify_status nvvmify_buffer_to_dlpack(nvvmify_buffer Handle, unsigned Flags,
                                        void **Out) {
  return Buffers::call(Handle, [&](BufferObject &B) -> Error {
    if (!Out)
      return nullArgument("place for the result");
    *Out = nullptr;
    if (Error E = checkFlags(Flags, NVVMIFY_DLPACK_UNVERSIONED |
                                        NVVMIFY_DLPACK_NO_WAIT))
      return E;
    if (!(Flags & NVVMIFY_DLPACK_NO_WAIT))
      if (Error E = B.GPU.synchronize())
        return E;
    *Out = Flags & NVVMIFY_DLPACK_UNVERSIONED ? exportAs<UnversionedTensor>(B)
                                              : exportAs<VersionedTensor>(B);
    return Error::success();
  });
}
