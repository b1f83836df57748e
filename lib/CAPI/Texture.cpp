//===- Texture.cpp - Arrays, textures and surfaces in C -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Texture.h"
#include "Handles.h"
#include "Runtime/ArrayFormats.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::capi;

namespace {
struct ArrayObject {
  using Handle = nvvmify_array;
  static constexpr StringLiteral Noun = "array";

  explicit ArrayObject(Array A)
      : Value(std::move(A)), Info{Value.handle(), Value.size()} {}

  const Array Value;
  const nvvmify_array_info Info;
};

template <typename T> struct View {
  explicit View(T V) : Value(std::move(V)), Info{Value.handle()} {}

  const T Value;
  const nvvmify_view_info Info;
};

struct TextureObject : View<Texture> {
  using Handle = nvvmify_texture;
  static constexpr StringLiteral Noun = "texture";
  using View::View;
};

struct SurfaceObject : View<Surface> {
  using Handle = nvvmify_surface;
  static constexpr StringLiteral Noun = "surface";
  using View::View;
};

using Arrays = Handles<ArrayObject>;
using Textures = Handles<TextureObject>;
using Surfaces = Handles<SurfaceObject>;
} // namespace

nvvmify_status nvvmify_array_create(const char *FormatName, unsigned Channels,
                                    size_t Width, size_t Height, size_t Depth,
                                    unsigned Flags, nvvmify_array *Out) {
  return Arrays::create(Out, [&]() -> Expected<Array> {
    if (Error E = checkFlags(Flags, NVVMIFY_SURFACES))
      return E;
    Expected<ArrayFormat> Format =
        FormatName ? parseArrayFormat(FormatName) : nullArgument("format");
    if (!Format)
      return Format.takeError();
    return Array::allocate({*Format, Channels, Width, Height, Depth,
                            (Flags & NVVMIFY_SURFACES) != 0});
  });
}

nvvmify_status nvvmify_array_get_info(nvvmify_array Handle,
                                      const nvvmify_array_info **Out) {
  return Arrays::getInfo(Handle, Out);
}

nvvmify_status nvvmify_array_write(nvvmify_array Handle, const void *From,
                                   size_t Size, void *On) {
  return Arrays::call(Handle, [&](ArrayObject &A) {
    return From ? A.Value.write(From, Size, static_cast<CUstream_st *>(On))
                : nullArgument("host's memory");
  });
}

nvvmify_status nvvmify_array_read(nvvmify_array Handle, void *To, size_t Size,
                                  void *On) {
  return Arrays::call(Handle, [&](ArrayObject &A) {
    return To ? A.Value.read(To, Size, static_cast<CUstream_st *>(On))
              : nullArgument("host's memory");
  });
}

nvvmify_status nvvmify_array_destroy(nvvmify_array Handle) {
  return Arrays::destroy(Handle);
}

static Expected<TextureOptions> convert(const nvvmify_texture_options *Given) {
  TextureOptions Opts;
  if (!Given)
    return Opts;
  if (Given->struct_size != sizeof(*Given))
    return unknownStructSize("struct of options",
                             "NVVMIFY_TEXTURE_OPTIONS_INIT");
  for (auto [Axis, Mode] : enumerate(Given->address_modes)) {
    if (Error E = checkEnum("address mode", Mode, NVVMIFY_ADDRESS_WRAP,
                            NVVMIFY_ADDRESS_BORDER))
      return E;
    Opts.Address[Axis] = static_cast<AddressMode>(Mode);
  }
  copy(Given->border_color, Opts.BorderColor.begin());
  Opts.LinearFilter = Given->linear_filter;
  Opts.NormalizedCoordinates = Given->normalized_coordinates;
  return Opts;
}

nvvmify_status nvvmify_texture_create(nvvmify_array Of,
                                      const nvvmify_texture_options *Given,
                                      nvvmify_texture *Out) {
  auto Create = [&](ArrayObject &A) {
    Expected<TextureOptions> Opts = convert(Given);
    return Opts ? Texture::create(A.Value, *Opts) : Opts.takeError();
  };
  return Textures::create(Out, [&] { return Arrays::with(Of, Create); });
}

nvvmify_status nvvmify_texture_get_info(nvvmify_texture Handle,
                                        const nvvmify_view_info **Out) {
  return Textures::getInfo(Handle, Out);
}

nvvmify_status nvvmify_texture_destroy(nvvmify_texture Handle) {
  return Textures::destroy(Handle);
}

nvvmify_status nvvmify_surface_create(nvvmify_array Of, nvvmify_surface *Out) {
  auto Create = [](ArrayObject &A) { return Surface::create(A.Value); };
  return Surfaces::create(Out, [&] { return Arrays::with(Of, Create); });
}

nvvmify_status nvvmify_surface_get_info(nvvmify_surface Handle,
                                        const nvvmify_view_info **Out) {
  return Surfaces::getInfo(Handle, Out);
}

nvvmify_status nvvmify_surface_destroy(nvvmify_surface Handle) {
  return Surfaces::destroy(Handle);
}
