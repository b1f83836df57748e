//===- Runtime.cpp - Loading and launching in C ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Runtime.h"
#include "Handles.h"
#include "Views.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::capi;

namespace {

struct ModuleObject {
  using Handle = nvvmify_module;
  static constexpr StringLiteral Noun = "module";

  explicit ModuleObject(LoadedModule M)
      : Value(std::move(M)), Log(Value.log()),
        Info{Value.handle(), Log.c_str(), Value.jitSeconds()} {}

  const LoadedModule Value;
  const std::string Log;
  const nvvmify_module_info Info;
};

struct KernelParts {
  Kernel Value;
  KernelAttributes Attributes;
};

struct KernelObject {
  using Handle = nvvmify_kernel;
  static constexpr StringLiteral Noun = "kernel";

  explicit KernelObject(KernelParts Parts) : Value(std::move(Parts.Value)) {
    Info.handle = Value.handle();
    if (const KernelInfo *Known = Value.signature())
      Info.signature = &Signature.emplace(*Known).Info;
    Info.registers = Parts.Attributes.Registers;
    Info.local_memory = Parts.Attributes.LocalMemory;
    Info.static_shared_memory = Parts.Attributes.StaticSharedMemory;
    Info.constant_memory = Parts.Attributes.ConstantMemory;
    Info.max_threads_per_block = Parts.Attributes.MaxThreadsPerBlock;
  }

  const Kernel Value;
  std::optional<SignatureView> Signature;
  nvvmify_kernel_info Info{};
};

struct BufferObject {
  using Handle = nvvmify_buffer;
  static constexpr StringLiteral Noun = "buffer";

  explicit BufferObject(Buffer B)
      : Value(std::move(B)),
        Info{Value.handle(), Value.size(), Value.hostPointer()} {}

  const Buffer Value;
  const nvvmify_buffer_info Info;
};

using Modules = Handles<ModuleObject>;
using Kernels = Handles<KernelObject>;
using Buffers = Handles<BufferObject>;

} // namespace

nvvmify_status nvvmify_select_device(unsigned Ordinal) {
  return guard([&] { return Device::select(Ordinal).takeError(); });
}

nvvmify_status nvvmify_synchronize() {
  return guard([] {
    Expected<Device> GPU = Device::current();
    return GPU ? GPU->synchronize() : GPU.takeError();
  });
}

template <typename Image>
static Expected<LoadedModule> load(const Image &Code,
                                   const char *const *Settings, size_t Count) {
  Expected<LoadOptions> Opts = parseOptions<LoadOptions>(Settings, Count);
  return Opts ? LoadedModule::load(Code, *Opts) : Opts.takeError();
}

nvvmify_status nvvmify_module_load(nvvmify_artifact Compiled,
                                   const char *const *Settings, size_t Count,
                                   nvvmify_module *Out) {
  return Modules::create(Out, [&] {
    return Handles<ArtifactView>::with(Compiled, [&](ArtifactView &A) {
      return load(A.Value, Settings, Count);
    });
  });
}

nvvmify_status nvvmify_module_load_data(const void *Data, size_t Size,
                                        const char *const *Settings,
                                        size_t Count, nvvmify_module *Out) {
  return Modules::create(Out, [&]() -> Expected<LoadedModule> {
    if (!Data)
      return nullArgument("module's data");
    return load(StringRef(static_cast<const char *>(Data), Size), Settings,
                Count);
  });
}

nvvmify_status nvvmify_module_get_info(nvvmify_module Handle,
                                       const nvvmify_module_info **Out) {
  return Modules::getInfo(Handle, Out);
}

nvvmify_status nvvmify_module_get_kernel(nvvmify_module Handle,
                                         const char *Name,
                                         nvvmify_kernel *Out) {
  auto Find = [&](ModuleObject &M) -> Expected<KernelParts> {
    Expected<Kernel> K = Name ? M.Value.kernel(Name) : nullArgument("name");
    if (!K)
      return K.takeError();
    Expected<KernelAttributes> Attributes = K->attributes();
    if (!Attributes)
      return Attributes.takeError();
    return KernelParts{*K, *Attributes};
  };
  return Kernels::create(Out, [&] { return Modules::with(Handle, Find); });
}

nvvmify_status nvvmify_module_get_global(nvvmify_module Handle,
                                         const char *Name,
                                         nvvmify_buffer *Out) {
  auto Find = [&](ModuleObject &M) {
    return Name ? M.Value.global(Name) : nullArgument("name");
  };
  return Buffers::create(Out, [&] { return Modules::with(Handle, Find); });
}

nvvmify_status nvvmify_module_destroy(nvvmify_module Handle) {
  return Modules::destroy(Handle);
}

nvvmify_status nvvmify_kernel_get_info(nvvmify_kernel Handle,
                                       const nvvmify_kernel_info **Out) {
  return Kernels::getInfo(Handle, Out);
}

nvvmify_status nvvmify_kernel_occupancy(nvvmify_kernel Handle,
                                        unsigned BlockSize,
                                        unsigned SharedMemory, unsigned *Out) {
  return Kernels::call(Handle, [&](KernelObject &K) {
    return Out ? K.Value.occupancy(BlockSize, SharedMemory).moveInto(*Out)
               : nullArgument("place for the result");
  });
}

static Error launch(const Kernel &K, const nvvmify_launch *Launch,
                    ArrayRef<KernelArg> Args) {
  if (!Launch)
    return nullArgument("launch");
  if (Launch->struct_size != sizeof(nvvmify_launch))
    return fail(FailureKind::Usage, "the launch has an unknown struct_size",
                "start from NVVMIFY_LAUNCH_INIT, with a library that is at "
                "least as new as the header");
  auto ToDim3 = [](const unsigned (&D)[3]) { return Dim3(D[0], D[1], D[2]); };
  LaunchConfig Config(ToDim3(Launch->grid), ToDim3(Launch->block),
                      Launch->shared_memory,
                      static_cast<CUstream_st *>(Launch->stream));
  if (Dim3 Cluster = ToDim3(Launch->cluster); Cluster != Dim3(0, 0, 0))
    Config.Cluster = Cluster;
  Config.Cooperative = Launch->cooperative;
  return K.launchWith(Config, Args);
}

nvvmify_status nvvmify_kernel_launch(nvvmify_kernel Handle,
                                     const nvvmify_launch *Launch,
                                     const nvvmify_argument *Arguments,
                                     size_t Count) {
  return Kernels::call(Handle, [&](KernelObject &K) {
    if (Count && !Arguments)
      return nullArgument("list of arguments");
    SmallVector<KernelArg, 32> Args;
    for (auto [Index, Arg] : enumerate(ArrayRef(Arguments, Count))) {
      if (!Arg.data)
        return nullArgument("data of argument " + Twine(Index));
      if (static_cast<size_t>(Arg.kind) >= std::size(ParameterKinds))
        return fail(FailureKind::Usage,
                    "argument " + Twine(Index) + " has an unknown kind");
      Args.emplace_back(Arg.data, Arg.size, ParameterKinds[Arg.kind]);
    }
    return launch(K.Value, Launch, Args);
  });
}

nvvmify_status nvvmify_kernel_launch_packed(nvvmify_kernel Handle,
                                            const nvvmify_launch *Launch,
                                            const void *Arguments,
                                            size_t Size) {
  return Kernels::call(Handle, [&](KernelObject &K) {
    if (!K.Signature)
      return fail(FailureKind::Driver,
                  "this driver can't tell a kernel's parameters",
                  "load an artifact, or use a driver for CUDA 12.4 or later");
    if (Size && !Arguments)
      return nullArgument("buffer of arguments");
    ArrayRef<Parameter> Params = K.Signature->Value.Parameters;
    size_t Needed =
        Params.empty() ? 0 : Params.back().Offset + Params.back().Size;
    if (Size != Needed)
      return fail(FailureKind::Usage,
                  "kernel " + quote(K.Signature->Value.Name) + " takes " +
                      Twine(Needed) + " bytes of arguments, not " +
                      Twine(Size));
    SmallVector<KernelArg, 32> Args;
    for (const Parameter &P : Params)
      Args.emplace_back(static_cast<const char *>(Arguments) + P.Offset,
                        P.Size);
    return launch(K.Value, Launch, Args);
  });
}

nvvmify_status nvvmify_kernel_destroy(nvvmify_kernel Handle) {
  return Kernels::destroy(Handle);
}

nvvmify_status nvvmify_buffer_create(size_t Size, unsigned Flags,
                                     nvvmify_buffer *Out) {
  return Buffers::create(Out, [&]() -> Expected<Buffer> {
    if (Error E = checkFlags(Flags, NVVMIFY_MANAGED))
      return E;
    return Flags & NVVMIFY_MANAGED ? Buffer::allocateManaged(Size)
                                   : Buffer::allocate(Size);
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
