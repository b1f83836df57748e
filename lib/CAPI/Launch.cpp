//===- Launch.cpp - Loading and launching in C ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory.h"
#include "Views.h"

#include <mutex>

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::capi;

namespace {

struct ModuleObject : OnDevice<LoadedModule> {
  using Handle = nvvmify_module;
  static constexpr StringLiteral Noun = "module";

  explicit ModuleObject(OnDevice M)
      : OnDevice(std::move(M)), Log(Value.log()),
        Info{Value.handle(), Log.c_str(), Value.jitSeconds()} {}

  const std::string Log;
  const nvvmify_module_info Info;
  std::once_flag Listed;
  std::vector<std::string> KernelNames;
};

struct KernelParts {
  Kernel Value;
  KernelAttributes Attributes;
  unsigned Ordinal;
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
    Info.device = Parts.Ordinal;
  }

  const Kernel Value;
  std::optional<SignatureView> Signature;
  nvvmify_kernel_info Info{};
};

using Modules = Handles<ModuleObject>;
using Kernels = Handles<KernelObject>;

} // namespace

template <typename Image>
static Expected<OnDevice<LoadedModule>>
load(const Image &Code, const char *const *Settings, size_t Count) {
  Expected<LoadOptions> Opts = parseOptions<LoadOptions>(Settings, Count);
  return Opts ? onDevice(LoadedModule::load(Code, *Opts)) : Opts.takeError();
}

nvvmify_status nvvmify_module_load(nvvmify_artifact Compiled,
                                   const char *const *Settings, size_t Count,
                                   nvvmify_module *Out) {
  return Modules::create(Out, [&] {
    return Handles<ArtifactObject>::with(Compiled, [&](ArtifactObject &A) {
      return load(A.Value, Settings, Count);
    });
  });
}

nvvmify_status nvvmify_module_load_data(const void *Data, size_t Size,
                                        const char *const *Settings,
                                        size_t Count, nvvmify_module *Out) {
  return Modules::create(Out, [&]() -> Expected<OnDevice<LoadedModule>> {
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

nvvmify_status nvvmify_module_get_kernel_name(nvvmify_module Handle,
                                              size_t Index, const char **Out) {
  auto Find = [&](ModuleObject &M) -> Expected<const char *> {
    std::call_once(M.Listed, [&] { M.KernelNames = M.Value.kernelNames(); });
    return Index < M.KernelNames.size() ? M.KernelNames[Index].c_str()
                                        : nullptr;
  };
  return guard([&] { return give(Out, Modules::with(Handle, Find)); });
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
    return KernelParts{*K, *Attributes, M.GPU.ordinal()};
  };
  return Kernels::create(Out, [&] { return Modules::with(Handle, Find); });
}

nvvmify_status nvvmify_module_get_global(nvvmify_module Handle,
                                         const char *Name,
                                         nvvmify_buffer *Out) {
  auto Find = [&](ModuleObject &M) {
    return Name ? onDevice(M.Value.global(Name), &M.GPU) : nullArgument("name");
  };
  return Buffers::create(Out, [&] { return Modules::with(Handle, Find); });
}

nvvmify_status nvvmify_module_settle(nvvmify_module Handle, int *Out) {
  return Modules::call(
      Handle, [&](ModuleObject &M) { return give(Out, M.Value.settle()); });
}

nvvmify_status nvvmify_module_get_adapt_report(nvvmify_module Handle,
                                               const char **Out) {
  static thread_local std::string Latest;
  return Modules::call(Handle, [&](ModuleObject &M) {
    Latest = M.Value.adaptReport();
    return give(Out, Expected<const char *>(Latest.c_str()));
  });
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
    return give(Out, K.Value.occupancy(BlockSize, SharedMemory));
  });
}

nvvmify_status nvvmify_kernel_suggest_block_size(nvvmify_kernel Handle,
                                                 unsigned SharedMemory,
                                                 unsigned *Out) {
  return Kernels::call(Handle, [&](KernelObject &K) {
    return give(Out, K.Value.suggestBlockSize(SharedMemory));
  });
}

static Error launch(const Kernel &K, const nvvmify_launch *Launch,
                    ArrayRef<KernelArg> Args) {
  if (!Launch)
    return nullArgument("launch");
  bool HasAfter = Launch->struct_size == sizeof(nvvmify_launch);
  if (!HasAfter && Launch->struct_size != offsetof(nvvmify_launch, after))
    return unknownStructSize("launch", "NVVMIFY_LAUNCH_INIT");
  auto ToDim3 = [](const unsigned (&D)[3]) { return Dim3(D[0], D[1], D[2]); };
  LaunchConfig Config(ToDim3(Launch->grid), ToDim3(Launch->block),
                      Launch->shared_memory,
                      static_cast<CUstream_st *>(Launch->stream));
  if (Dim3 Cluster = ToDim3(Launch->cluster); Cluster != Dim3(0, 0, 0))
    Config.Cluster = Cluster;
  Config.Cooperative = Launch->cooperative;
  if (HasAfter && Launch->after_count && !Launch->after)
    return nullArgument("list of streams to wait for");
  for (size_t I = 0; HasAfter && I != Launch->after_count; ++I)
    Config.After.push_back(static_cast<CUstream_st *>(Launch->after[I]));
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
