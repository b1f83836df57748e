//===- Texture.h - Arrays, textures and surfaces --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TEXTURE_H
#define NVVMIFY_TEXTURE_H

#include "nvvmify/Runtime.h"

#include <array>

// The type behind cuda.h's CUarray.
struct CUarray_st;

namespace nvvmify {

/// What each channel of an element holds. A texture reads a normalized channel
/// as a float from 0 to 1 or, if it is signed, from -1 to 1.
enum class ArrayFormat {
  UInt8,
  UInt16,
  UInt32,
  Int8,
  Int16,
  Int32,
  Float16,
  Float32,
  UNorm8,
  UNorm16,
  SNorm8,
  SNorm16,
  /// Four channels in 32 bits, from the lowest up. It needs a driver for
  /// CUDA 12.8.
  UNorm1010102,
};

struct ArrayLayout {
  ArrayFormat Format = ArrayFormat::Float32;
  /// 1, 2 or 4.
  unsigned Channels = 1;
  /// In elements. A dimension that the array lacks is 0.
  size_t Width = 0;
  size_t Height = 0;
  size_t Depth = 0;
  bool AllowsSurfaces = false;
};

/// Memory that is laid out for textures and surfaces.
class Array {
public:
  /// The contents start undefined.
  static llvm::Expected<Array> allocate(const ArrayLayout &Layout);

  /// These copy all size() bytes, row after row with no gaps. They follow the
  /// stream's earlier work, and return when they are done.
  llvm::Error write(const void *From, size_t Bytes,
                    CUstream_st *On = nullptr) const;
  llvm::Error read(void *To, size_t Bytes, CUstream_st *On = nullptr) const;

  const ArrayLayout &layout() const { return Layout; }
  size_t size() const;
  CUarray_st *handle() const { return Handle.get(); }

private:
  friend class Surface;
  friend class Texture;

  Array() = default;
  llvm::Error copy(const void *Host, size_t Bytes, CUstream_st *On,
                   bool IsWrite) const;

  CUctx_st *Context = nullptr;
  std::shared_ptr<CUarray_st> Handle;
  ArrayLayout Layout;
};

/// What a coordinate outside the array reads. The values are those of
/// CUaddress_mode.
enum class AddressMode { Wrap, Clamp, Mirror, Border };

struct TextureOptions {
  /// For x, y and z. Wrap and Mirror need normalized coordinates.
  std::array<AddressMode, 3> Address = {AddressMode::Clamp, AddressMode::Clamp,
                                        AddressMode::Clamp};
  std::array<float, 4> BorderColor = {};
  /// Interpolate between elements, which must read as floats.
  bool LinearFilter = false;
  /// Coordinates go from 0 to 1, and not to the array's extent.
  bool NormalizedCoordinates = false;
};

/// A view for sampling, which keeps its array alive. Integer formats read as
/// integers, and the others as floats.
class Texture {
public:
  static llvm::Expected<Texture> create(const Array &Of,
                                        const TextureOptions &Opts = {});

  /// The CUtexObject, which is the argument for a kernel.
  uint64_t handle() const { return Handle; }

private:
  Texture() = default;

  std::shared_ptr<const void> Owner;
  uint64_t Handle = 0;
};

/// A view for loads and stores, which keeps its array alive.
class Surface {
public:
  static llvm::Expected<Surface> create(const Array &Of);

  /// The CUsurfObject, which is the argument for a kernel.
  uint64_t handle() const { return Handle; }

private:
  Surface() = default;

  std::shared_ptr<const void> Owner;
  uint64_t Handle = 0;
};

} // namespace nvvmify

#endif // NVVMIFY_TEXTURE_H
