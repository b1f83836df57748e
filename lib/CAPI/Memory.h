//===- Memory.h - Buffers in C --------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_CAPI_MEMORY_H
#define NVVMIFY_LIB_CAPI_MEMORY_H

#include "Handles.h"
#include "nvvmify/Runtime.h"

namespace nvvmify::capi {

/// An object, and the GPU on which it was made.
template <typename T> struct OnDevice {
  T Value;
  Device GPU;
};

/// For an object that was made on \p GPU or, by default, on the current one.
template <typename T>
llvm::Expected<OnDevice<T>> onDevice(llvm::Expected<T> Value,
                                     const Device *GPU = nullptr) {
  if (!Value)
    return Value.takeError();
  llvm::Expected<Device> Where = GPU ? *GPU : Device::current();
  if (!Where)
    return Where.takeError();
  return OnDevice<T>{std::move(*Value), *Where};
}

struct BufferObject : OnDevice<Buffer> {
  using Handle = nvvmify_buffer;
  static constexpr llvm::StringLiteral Noun = "buffer";

  explicit BufferObject(OnDevice B)
      : OnDevice(std::move(B)),
        Info{Value.handle(), Value.size(), Value.hostPointer(), GPU.ordinal()} {
  }

  const nvvmify_buffer_info Info;
};

using Buffers = Handles<BufferObject>;

} // namespace nvvmify::capi

#endif // NVVMIFY_LIB_CAPI_MEMORY_H
