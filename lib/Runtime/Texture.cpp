//===- Texture.cpp - Arrays, textures and surfaces ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Texture.h"
#include "Runtime/ArrayFormats.h"
#include "Support/Errors.h"
#include "Toolkit/Driver.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;
using cuda::Result;

namespace {
struct FormatInfo {
  StringLiteral Name;
  unsigned BytesPerChannel;
  /// The CUarray_format.
  unsigned Code;
  /// A normalized format has further codes for two and for four channels.
  enum { Integer, Float, Normalized, Packed } Kind;
};
} // namespace

/// In the order of ArrayFormat.
static constexpr FormatInfo Formats[] = {
    {"uint8", 1, 0x01, FormatInfo::Integer},
    {"uint16", 2, 0x02, FormatInfo::Integer},
    {"uint32", 4, 0x03, FormatInfo::Integer},
    {"int8", 1, 0x08, FormatInfo::Integer},
    {"int16", 2, 0x09, FormatInfo::Integer},
    {"int32", 4, 0x0A, FormatInfo::Integer},
    {"float16", 2, 0x10, FormatInfo::Float},
    {"float32", 4, 0x20, FormatInfo::Float},
    {"unorm8", 1, 0xC0, FormatInfo::Normalized},
    {"unorm16", 2, 0xC3, FormatInfo::Normalized},
    {"snorm8", 1, 0xC6, FormatInfo::Normalized},
    {"snorm16", 2, 0xC9, FormatInfo::Normalized},
    {"unorm1010102", 1, 0x50, FormatInfo::Packed}};

static const FormatInfo &formatOf(const ArrayLayout &Layout) {
  return Formats[static_cast<size_t>(Layout.Format)];
}

Expected<ArrayFormat> nvvmify::parseArrayFormat(StringRef Name) {
  SmallVector<StringRef> Names;
  for (auto [Index, Format] : enumerate(Formats))
    if (Names.emplace_back(Format.Name) == Name)
      return static_cast<ArrayFormat>(Index);
  return fail(FailureKind::Usage, "unknown array format " + quote(Name),
              "the formats are " + join(Names, ", "));
}

static Error validate(const ArrayLayout &Layout) {
  const FormatInfo &Format = formatOf(Layout);
  bool IsPacked = Format.Kind == FormatInfo::Packed;
  if (Layout.Channels != 4 &&
      (IsPacked || !is_contained({1U, 2U}, Layout.Channels)))
    return fail(FailureKind::Usage, "an array of " + Format.Name + " has " +
                                        (IsPacked ? "4" : "1, 2 or 4") +
                                        " channels, not " +
                                        Twine(Layout.Channels));
  if (!Layout.Width || (Layout.Depth && !Layout.Height))
    return fail(FailureKind::Usage,
                "an array needs a width, and a height if it has a depth");
  return Error::success();
}

Expected<Array> Array::allocate(const ArrayLayout &Layout) {
  if (Error E = validate(Layout))
    return E;
  Expected<Device> GPU = Device::current();
  if (!GPU)
    return GPU.takeError();
  const Driver &CUDA = Driver::loaded();
  const FormatInfo &Format = formatOf(Layout);
  std::string Action = ("allocate an array of " + Format.Name).str();
  if (Format.Kind == FormatInfo::Packed)
    if (Error E = CUDA.require(12080, Action))
      return E;

  unsigned Code =
      Format.Code +
      (Format.Kind == FormatInfo::Normalized ? Layout.Channels / 2 : 0);
  cuda::ArrayDescriptor Descriptor{
      Layout.Width,    Layout.Height,
      Layout.Depth,    Code,
      Layout.Channels, Layout.AllowsSurfaces ? cuda::ArrayAllowsSurfaces : 0};
  CUarray_st *Handle = nullptr;
  if (Result R = CUDA.Array3DCreate(&Handle, &Descriptor); R != Result::Success)
    return CUDA.error(R, Action,
                      R == Result::InvalidValue
                          ? "check its extents against the GPU's limits for "
                            "textures and surfaces"
                          : "");
  Array New;
  New.Context = GPU->handle();
  New.Layout = Layout;
  New.Handle = {Handle, [Context = New.Context](CUarray_st *A) {
                  ContextScope(Context)->ArrayDestroy(A);
                }};
  return New;
}

static size_t rowSize(const ArrayLayout &Layout) {
  return Layout.Width * Layout.Channels * formatOf(Layout).BytesPerChannel;
}

static size_t extent(size_t OrZero) { return OrZero ? OrZero : 1; }

size_t Array::size() const {
  return rowSize(Layout) * extent(Layout.Height) * extent(Layout.Depth);
}

Error Array::copy(const void *Host, size_t Bytes, CUstream_st *On,
                  bool IsWrite) const {
  if (Bytes != size())
    return fail(FailureKind::Usage,
                "the array holds " + Twine(size()) + " bytes, not " +
                    Twine(Bytes),
                "a copy is of the whole array");
  cuda::Copy3D Copy{
      {}, {}, rowSize(Layout), extent(Layout.Height), extent(Layout.Depth)};
  Copy.From.Host = Host;
  Copy.From.Pitch = Copy.WidthInBytes;
  Copy.From.Height = Copy.Height;
  Copy.To.Type = cuda::ArrayMemory;
  Copy.To.Array = handle();
  if (!IsWrite)
    std::swap(Copy.From, Copy.To);
  ContextScope CUDA(Context);
  Result R = CUDA->Memcpy3DAsync(&Copy, On);
  if (R == Result::Success)
    R = CUDA->StreamSynchronize(On);
  return CUDA->check(R, IsWrite ? "copy to an array" : "copy from an array");
}

Error Array::write(const void *From, size_t Bytes, CUstream_st *On) const {
  return copy(From, Bytes, On, /*IsWrite=*/true);
}

Error Array::read(void *To, size_t Bytes, CUstream_st *On) const {
  return copy(To, Bytes, On, /*IsWrite=*/false);
}

Expected<Texture> Texture::create(const Array &Of, const TextureOptions &Opts) {
  bool HasIntegers = formatOf(Of.Layout).Kind == FormatInfo::Integer;
  if (HasIntegers && Opts.LinearFilter)
    return fail(FailureKind::Usage, "a texture can't interpolate integers",
                "use a normalized or a floating-point format");
  cuda::TextureDescriptor Descriptor;
  for (auto [Axis, Mode] : enumerate(Opts.Address)) {
    // The driver would clamp instead.
    if ((Mode == AddressMode::Wrap || Mode == AddressMode::Mirror) &&
        !Opts.NormalizedCoordinates)
      return fail(
          FailureKind::Usage,
          "a texture wraps or mirrors only with normalized coordinates");
    Descriptor.AddressModes[Axis] = static_cast<int>(Mode);
  }
  Descriptor.FilterMode = Opts.LinearFilter;
  Descriptor.Flags =
      (HasIntegers ? cuda::TextureReadsIntegers : 0) |
      (Opts.NormalizedCoordinates ? cuda::TextureHasNormalizedCoordinates : 0);
  llvm::copy(Opts.BorderColor, Descriptor.BorderColor);

  cuda::ResourceDescriptor Resource;
  Resource.Array = Of.handle();
  Texture New;
  ContextScope CUDA(Of.Context);
  if (Error E = CUDA->check(
          CUDA->TexObjectCreate(&New.Handle, &Resource, &Descriptor, nullptr),
          "create a texture"))
    return E;
  New.Owner = {nullptr, [Of, Handle = New.Handle](const void *) {
                 ContextScope(Of.Context)->TexObjectDestroy(Handle);
               }};
  return New;
}

Expected<Surface> Surface::create(const Array &Of) {
  if (!Of.Layout.AllowsSurfaces)
    return fail(FailureKind::Usage, "this array does not allow surfaces",
                "ask for that when you allocate it");
  cuda::ResourceDescriptor Resource;
  Resource.Array = Of.handle();
  Surface New;
  ContextScope CUDA(Of.Context);
  if (Error E = CUDA->check(CUDA->SurfObjectCreate(&New.Handle, &Resource),
                            "create a surface"))
    return E;
  New.Owner = {nullptr, [Of, Handle = New.Handle](const void *) {
                 ContextScope(Of.Context)->SurfObjectDestroy(Handle);
               }};
  return New;
}
