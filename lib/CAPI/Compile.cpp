//===- Compile.cpp - Programs, linkers and artifacts in C -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Handles.h"
#include "Views.h"
#include "nvvmify/Linker.h"
#include "nvvmify/Program.h"
#include "nvvmify/Toolkit.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::capi;

namespace {

/// A Program or a Linker, which threads may change and build from at once. A
/// build holds no lock, so that the child of a fork can use the handle too.
template <typename T> class Shared {
public:
  explicit Shared(Options Opts) : Value(std::make_shared<T>(std::move(Opts))) {
    Value->cancelWhen([this] { return IsCancelled.load(); });
  }

  template <typename... Ts> Error add(Ts &&...Args) {
    return change([&](T &Own) { Own.add(std::forward<Ts>(Args)...); });
  }

  Error cancel() {
    IsCancelled = true;
    return Error::success();
  }

  Error cancelWhen(nvvmify_cancel_callback Ask, void *Data) {
    return change([&](T &Own) {
      Own.cancelWhen(
          [this, Ask, Data] { return IsCancelled || (Ask && Ask(Data)); });
    });
  }

  /// It stays as it is now.
  std::shared_ptr<const T> snapshot() const {
    ProcessLock Lock(SharedState::Builders);
    return Value;
  }

private:
  template <typename Fn> Error change(Fn Change) {
    ProcessLock Lock(SharedState::Builders);
    if (Value.use_count() > 1)
      Value = std::make_shared<T>(*Value);
    Change(*Value);
    return Error::success();
  }

  std::shared_ptr<T> Value;
  std::atomic<bool> IsCancelled = false;
};

struct ProgramObject : Shared<Program> {
  using Handle = nvvmify_program;
  static constexpr StringLiteral Noun = "program";
  using Shared::Shared;
};

struct LinkerObject : Shared<Linker> {
  using Handle = nvvmify_linker;
  static constexpr StringLiteral Noun = "linker";
  using Shared::Shared;
};

using Programs = Handles<ProgramObject>;
using Linkers = Handles<LinkerObject>;
using Artifacts = Handles<ArtifactObject>;

} // namespace

static Expected<InputKind> parseInputKind(const char *Name) {
  static constexpr std::pair<StringLiteral, InputKind> Kinds[] = {
      {"ir", InputKind::IR},         {"cuda", InputKind::CUDA},
      {"ptx", InputKind::PTX},       {"cubin", InputKind::Cubin},
      {"fatbin", InputKind::Fatbin}, {"ltoir", InputKind::LTOIR},
      {"object", InputKind::Object}, {"archive", InputKind::Archive}};
  if (!Name)
    return InputKind::Auto;
  for (auto [Known, Kind] : Kinds)
    if (Known == Name)
      return Kind;
  return fail(FailureKind::Usage, "unknown kind of input " + quote(Name),
              "the kinds are " + join(make_first_range(Kinds), ", "));
}

static Expected<Input> inputFromMemory(const char *Name, const void *Data,
                                       size_t Size, const char *Kind) {
  if (!Name)
    return nullArgument("input's name");
  if (!Data)
    return nullArgument("input's data");
  Input In{Name, std::string(static_cast<const char *>(Data), Size)};
  if (Error E = parseInputKind(Kind).moveInto(In.Kind))
    return E;
  return In;
}

static Expected<Input> inputFromFile(const char *Path) {
  if (!Path)
    return nullArgument("path");
  return Input::fromFile(Path);
}

template <typename T>
static Error addInput(Shared<T> &To, Expected<Input> In, unsigned Flags = 0) {
  if (!In)
    return In.takeError();
  if (Error E = checkFlags(Flags, NVVMIFY_LAZY))
    return E;
  In->Lazy = Flags & NVVMIFY_LAZY;
  return To.add(std::move(*In));
}

/// Stores the artifact that \p Build makes of the Program or Linker \p From.
template <typename Object, typename Fn>
static nvvmify_status build(typename Object::Handle From, nvvmify_artifact *Out,
                            Fn Build) {
  return Artifacts::create(Out, [&] {
    return Handles<Object>::with(
        From, [&](Object &O) { return Build(*O.snapshot()); });
  });
}

static Expected<OutputKind> outputKind(const char *Name) {
  return Name ? parseOutputKind(Name) : OutputKind::Cubin;
}

nvvmify_status nvvmify_get_ir_versions(const char *const *Settings,
                                       size_t Count, nvvmify_ir_versions *Out) {
  auto Get = [&]() -> Expected<nvvmify_ir_versions> {
    Expected<Options> Opts = parseOptions<Options>(Settings, Count);
    Expected<NVVMIRVersions> V =
        Opts ? NVVMIRVersions::get(*Opts) : Opts.takeError();
    if (!V)
      return V.takeError();
    return nvvmify_ir_versions{V->Major, V->Minor, V->DebugMajor,
                               V->DebugMinor};
  };
  return guard([&] { return give(Out, Get()); });
}

nvvmify_status nvvmify_program_create(const char *const *Settings, size_t Count,
                                      nvvmify_program *Out) {
  return Programs::create(
      Out, [&] { return parseOptions<Options>(Settings, Count); });
}

nvvmify_status nvvmify_program_add(nvvmify_program Handle, const char *Name,
                                   const void *Data, size_t Size,
                                   const char *Kind, unsigned Flags) {
  return Programs::call(Handle, [&](ProgramObject &P) {
    return addInput(P, inputFromMemory(Name, Data, Size, Kind), Flags);
  });
}

nvvmify_status nvvmify_program_add_file(nvvmify_program Handle,
                                        const char *Path, unsigned Flags) {
  return Programs::call(Handle, [&](ProgramObject &P) {
    return addInput(P, inputFromFile(Path), Flags);
  });
}

nvvmify_status nvvmify_program_compile(nvvmify_program Handle,
                                       const char *Output,
                                       nvvmify_artifact *Out) {
  return build<ProgramObject>(Handle, Out, [&](const Program &P) {
    Expected<OutputKind> Kind = outputKind(Output);
    return Kind ? P.compile(*Kind) : Kind.takeError();
  });
}

nvvmify_status nvvmify_program_check(nvvmify_program Handle,
                                     nvvmify_artifact *Out) {
  return build<ProgramObject>(
      Handle, Out, [](const Program &P) -> Expected<Artifact> {
        Artifact Result;
        if (Error E = P.check().moveInto(Result.Diagnostics))
          return E;
        return Result;
      });
}

nvvmify_status nvvmify_program_verify(nvvmify_program Handle,
                                      nvvmify_artifact *Out) {
  return build<ProgramObject>(Handle, Out,
                              [](const Program &P) -> Expected<Artifact> {
                                Artifact Result;
                                if (Error E = P.verify().moveInto(Result.Log))
                                  return E;
                                return Result;
                              });
}

nvvmify_status nvvmify_program_cancel(nvvmify_program Handle) {
  return Programs::call(Handle, [](ProgramObject &P) { return P.cancel(); });
}

nvvmify_status nvvmify_program_cancel_when(nvvmify_program Handle,
                                           nvvmify_cancel_callback Ask,
                                           void *Data) {
  return Programs::call(
      Handle, [&](ProgramObject &P) { return P.cancelWhen(Ask, Data); });
}

nvvmify_status nvvmify_program_destroy(nvvmify_program Handle) {
  return Programs::destroy(Handle);
}

nvvmify_status nvvmify_linker_create(const char *const *Settings, size_t Count,
                                     nvvmify_linker *Out) {
  return Linkers::create(
      Out, [&] { return parseOptions<Options>(Settings, Count); });
}

nvvmify_status nvvmify_linker_add(nvvmify_linker Handle, const char *Name,
                                  const void *Data, size_t Size,
                                  const char *Kind) {
  return Linkers::call(Handle, [&](LinkerObject &L) {
    return addInput(L, inputFromMemory(Name, Data, Size, Kind));
  });
}

nvvmify_status nvvmify_linker_add_file(nvvmify_linker Handle,
                                       const char *Path) {
  return Linkers::call(Handle, [&](LinkerObject &L) {
    return addInput(L, inputFromFile(Path));
  });
}

nvvmify_status nvvmify_linker_add_artifact(nvvmify_linker Handle,
                                           const char *Name,
                                           nvvmify_artifact Compiled) {
  return Linkers::call(Handle, [&](LinkerObject &L) {
    return Artifacts::with(Compiled, [&](ArtifactObject &A) {
      return Name ? L.add(A.Value, Name) : nullArgument("input's name");
    });
  });
}

nvvmify_status nvvmify_linker_link(nvvmify_linker Handle, const char *Output,
                                   nvvmify_artifact *Out) {
  return build<LinkerObject>(Handle, Out, [&](const Linker &L) {
    Expected<OutputKind> Kind = outputKind(Output);
    return Kind ? L.link(*Kind) : Kind.takeError();
  });
}

nvvmify_status nvvmify_linker_get_backend(nvvmify_linker Handle,
                                          const char **Out) {
  auto Name = [](const LinkerObject &L) -> Expected<const char *> {
    Expected<LinkerBackend> Backend = L.snapshot()->backend();
    if (!Backend)
      return Backend.takeError();
    return *Backend == LinkerBackend::Driver ? "driver" : "nvjitlink";
  };
  return guard([&] { return give(Out, Linkers::with(Handle, Name)); });
}

nvvmify_status nvvmify_linker_cancel(nvvmify_linker Handle) {
  return Linkers::call(Handle, [](LinkerObject &L) { return L.cancel(); });
}

nvvmify_status nvvmify_linker_cancel_when(nvvmify_linker Handle,
                                          nvvmify_cancel_callback Ask,
                                          void *Data) {
  return Linkers::call(
      Handle, [&](LinkerObject &L) { return L.cancelWhen(Ask, Data); });
}

nvvmify_status nvvmify_linker_destroy(nvvmify_linker Handle) {
  return Linkers::destroy(Handle);
}

nvvmify_status nvvmify_artifact_get_info(nvvmify_artifact Handle,
                                         const nvvmify_artifact_info **Out) {
  return Artifacts::getInfo(Handle, Out, &ArtifactObject::info);
}

nvvmify_status nvvmify_artifact_save(nvvmify_artifact Handle,
                                     const char *Path) {
  return Artifacts::call(Handle, [&](ArtifactObject &A) {
    return Path ? A.Value.save(Path) : nullArgument("path");
  });
}

nvvmify_status nvvmify_artifact_serialize(nvvmify_artifact Handle,
                                          const void **Data, size_t *Size) {
  return Artifacts::call(Handle, [&](ArtifactObject &A) -> Error {
    if (!Data || !Size)
      return nullArgument("place for the result");
    *Data = A.serialized().data();
    *Size = A.serialized().size();
    return Error::success();
  });
}

nvvmify_status nvvmify_artifact_deserialize(const void *Data, size_t Size,
                                            nvvmify_artifact *Out) {
  return Artifacts::create(Out, [&] {
    return Data ? Artifact::deserialize({static_cast<const char *>(Data), Size})
                : nullArgument("artifact's data");
  });
}

nvvmify_status nvvmify_artifact_destroy(nvvmify_artifact Handle) {
  return Artifacts::destroy(Handle);
}
