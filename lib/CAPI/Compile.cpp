//===- Compile.cpp - Programs, linkers and artifacts in C -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Handles.h"
#include "Views.h"
#include "nvvmify/Linker.h"
#include "nvvmify/Program.h"

#include "llvm/ADT/StringExtras.h"

#include <shared_mutex>

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::capi;

namespace {

/// A Program or a Linker, which threads may add to and build from at once.
template <typename T> class Shared {
public:
  explicit Shared(Options Opts) : Value(std::move(Opts)) {}

  template <typename... Ts> Error add(Ts &&...Args) {
    std::unique_lock Lock(Mutex);
    Value.add(std::forward<Ts>(Args)...);
    return Error::success();
  }

  template <typename Fn> Expected<Artifact> build(Fn Build) {
    std::shared_lock Lock(Mutex);
    return Build(Value);
  }

private:
  T Value;
  std::shared_mutex Mutex;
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
using Artifacts = Handles<ArtifactView>;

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
    return Handles<Object>::with(From,
                                 [&](Object &O) { return O.build(Build); });
  });
}

static Expected<OutputKind> outputKind(const char *Name) {
  return Name ? parseOutputKind(Name) : OutputKind::Cubin;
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
    return Artifacts::with(Compiled, [&](ArtifactView &A) {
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

nvvmify_status nvvmify_linker_destroy(nvvmify_linker Handle) {
  return Linkers::destroy(Handle);
}

nvvmify_status nvvmify_artifact_get_info(nvvmify_artifact Handle,
                                         const nvvmify_artifact_info **Out) {
  return Artifacts::getInfo(Handle, Out);
}

nvvmify_status nvvmify_artifact_save(nvvmify_artifact Handle,
                                     const char *Path) {
  return Artifacts::call(Handle, [&](ArtifactView &A) {
    return Path ? A.Value.save(Path) : nullArgument("path");
  });
}

nvvmify_status nvvmify_artifact_destroy(nvvmify_artifact Handle) {
  return Artifacts::destroy(Handle);
}
