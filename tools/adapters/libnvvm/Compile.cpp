//===- Compile.cpp - libNVVM's requests, in nvvmify's terms ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// NVIDIA's library stays the judge of which options there are, and words the
// syntax errors that it would have found too.
//
//===----------------------------------------------------------------------===//

#include "StandIn.h"
#include "Support/Errors.h"
#include "Support/Files.h"
#include "Support/NVVM.h"
#include "Support/OwnFile.h"
#include "Toolkit/Discovery.h"
#include "nvvmify/nvvmify.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <dlfcn.h>

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::standin;

static SmallVector<const char *> cStrings(ArrayRef<std::string> Strings) {
  return map_to_vector(Strings, [](const std::string &S) { return S.c_str(); });
}

/// libnvvmify.so is loaded at its first use. Were it preloaded with us, it
/// would bring the system's C++ library into programs that need their own.
static void *compiler() {
  static void *const Library = [] {
    void *Beside =
        dlopen((ownFolder() + "/../" NVVMIFY_SONAME).c_str(), RTLD_LAZY);
    return Beside ? Beside : dlopen(NVVMIFY_SONAME, RTLD_LAZY);
  }();
  return Library;
}

#define LOADED(Name)                                                           \
  reinterpret_cast<decltype(&(Name))>(dlsym(compiler(), #Name))

template <typename... Ts>
static Status call(void *Library, const char *Name, Ts... Args) {
  auto *Function = reinterpret_cast<Status (*)(Ts...)>(dlsym(Library, Name));
  return Function ? Function(Args...) : Status::ProgramCreationFailure;
}

/// If NVIDIA's library can't be had, a compile will say why.
static Answer askNVIDIA(const Source &Module, ArrayRef<std::string> Flags) {
  static void *const Library = [] {
    std::optional<Location> Found = expectedToOptional(locate(Piece::NVVM, {}));
    return Found ? dlopen(Found->Path.c_str(), RTLD_LAZY) : nullptr;
  }();
  void *Program = nullptr;
  if (!Library ||
      call(Library, "nvvmCreateProgram", &Program) != Status::Success)
    return {};
  call(Library, "nvvmAddModuleToProgram", Program, Module.Data.data(),
       Module.Data.size(), Module.Name.c_str());
  Answer Said = {call(Library, "nvvmVerifyProgram", Program, int(Flags.size()),
                      cStrings(Flags).data())};
  size_t Size = 0;
  call(Library, "nvvmGetProgramLogSize", Program, &Size);
  std::string Log(Size + 1, '\0');
  call(Library, "nvvmGetProgramLog", Program, Log.data());
  Said.Log = Log.substr(0, Log.find('\0'));
  call(Library, "nvvmDestroyProgram", &Program);
  return Said;
}

Answer standin::checkFlags(ArrayRef<std::string> Flags) {
  return askNVIDIA({"empty", emptyNVVMText()}, Flags);
}

NVVMIRVersions standin::irVersions() {
  // With no toolkit, let the client get as far as a call that has a log.
  nvvmify_ir_versions V = {2, 0, 3, 1};
  if (compiler())
    LOADED(nvvmify_get_ir_versions)(nullptr, 0, &V);
  return {V.major, V.minor, V.debug_major, V.debug_minor};
}

namespace {
struct Request {
  std::string Target;
  const char *Output = "ptx";
  /// libNVVM fuses by default, drops seq_cst, and writes no files.
  std::vector<std::string> Settings = {"fma", "relaxed-atomics", "opt-level=3",
                                       "no-cache"};
};
} // namespace

static Request translate(ArrayRef<std::string> Flags) {
  Request R;
  for (StringRef Flag : Flags) {
    auto [Name, Value] = Flag.split('=');
    if (Name == "-arch")
      R.Target = Value;
    else if (Name == "-gen-lto")
      R.Output = "ltoir";
    else if (Name == "-g")
      R.Settings.emplace_back("debug");
    else if (Flag == "-opt=0")
      R.Settings.emplace_back("opt-level=0");
    else if (is_contained({"-fma", "-ftz", "-prec-div", "-prec-sqrt"}, Name))
      R.Settings.push_back(Name.drop_front().str() +
                           (Value == "0" ? "=false" : "=true"));
    else
      R.Settings.push_back("nvvm-option=" + Flag.str());
  }
  return R;
}

/// nvvmify adds libdevice itself, late enough for libNVVM to fold its calls.
static bool isLazyLibDevice(const Source &Module) {
  std::optional<Location> Found =
      Module.IsLazy ? expectedToOptional(locate(Piece::LibDevice, {}))
                    : std::nullopt;
  std::string Bytes;
  return Found && !readFile(Found->Path, Module.Data.size(), Bytes) &&
         Bytes == Module.Data;
}

/// Clients warn their users of any log, so leave out what libNVVM would.
static std::string logOf(const nvvmify_artifact_info &Made) {
  std::string Log = Made.log;
  for (const nvvmify_diagnostic *D :
       ArrayRef(Made.diagnostics, Made.diagnostic_count))
    if (StringRef(D->severity) == "warning" &&
        !StringRef(Made.log).contains(D->message) &&
        !is_contained<StringRef>(
            {EmptyOutputWarning, EmptyModuleWarning, NoDebugInfoWarning},
            D->message))
      Log += std::string(D->text) + "\n";
  return Log;
}

static std::string logOfFailure(ArrayRef<Source> Sources,
                                ArrayRef<std::string> Flags) {
  const nvvmify_diagnostic *D = LOADED(nvvmify_error_diagnostic)(0);
  for (const Source &Module : Sources) {
    if (!D || !D->column || Module.Name != D->file)
      continue;
    std::string Theirs = askNVIDIA(Module, Flags).Log;
    if (StringRef(Theirs).contains(
            formatv(" ({0}, {1}): parse ", D->line, D->column - 1).str()))
      return Theirs;
  }
  return LOADED(nvvmify_error_message)();
}

/// With no output, it only checks.
static Answer submit(ArrayRef<Source> Sources, ArrayRef<std::string> Flags,
                     Request R, Status OnFailure) {
  if (!compiler())
    return {OnFailure, "error: can't load " NVVMIFY_SONAME
                       " from the folder above " +
                           quote(ownFolder()) +
                           "\n  hint: use nvvmify's libnvvm.so where it is "
                           "installed, or a link to it"};
  R.Settings.push_back("arch=" + (R.Target.empty() ? "sm_75" : R.Target));
  nvvmify_program Program = nullptr;
  if (LOADED(nvvmify_program_create)(cStrings(R.Settings).data(),
                                     R.Settings.size(), &Program))
    return {Status::InvalidOption, LOADED(nvvmify_error_message)()};
  scope_exit DestroyProgram([&] { LOADED(nvvmify_program_destroy)(Program); });
  for (const Source &S : Sources)
    if (!isLazyLibDevice(S) &&
        LOADED(nvvmify_program_add)(Program, S.Name.c_str(), S.Data.data(),
                                    S.Data.size(), "ir",
                                    S.IsLazy ? NVVMIFY_LAZY : 0))
      return {OnFailure, LOADED(nvvmify_error_message)()};

  nvvmify_artifact Artifact = nullptr;
  if (R.Output ? LOADED(nvvmify_program_compile)(Program, R.Output, &Artifact)
               : LOADED(nvvmify_program_check)(Program, &Artifact))
    return {OnFailure, logOfFailure(Sources, Flags)};
  scope_exit DestroyArtifact(
      [&] { LOADED(nvvmify_artifact_destroy)(Artifact); });
  const nvvmify_artifact_info *Made = nullptr;
  LOADED(nvvmify_artifact_get_info)(Artifact, &Made);
  bool CountsNUL = StringRef(R.Output) != "ltoir";
  return {Status::Success,
          logOf(*Made),
          {static_cast<const char *>(Made->data), Made->size + CountsNUL}};
}

Answer standin::compile(ArrayRef<Source> Sources, ArrayRef<std::string> Flags) {
  Answer OnFlags = checkFlags(Flags);
  return OnFlags.Is == Status::InvalidOption
             ? OnFlags
             : submit(Sources, Flags, translate(Flags), Status::Compilation);
}

Answer standin::verify(ArrayRef<Source> Sources, ArrayRef<std::string> Flags) {
  if (Answer OnFlags = checkFlags(Flags); OnFlags.Is == Status::InvalidOption)
    return OnFlags;
  Request R = translate(Flags);
  R.Output = nullptr;
  Answer First = submit(Sources, Flags, R, Status::InvalidIR);
  if (First.Is == Status::Success || !R.Target.empty())
    return First;
  // Some clients name the GPU only when they compile.
  for (const char *Target : {"sm_90a", "sm_100a", "sm_120a"}) {
    R.Target = Target;
    if (Answer Other = submit(Sources, Flags, R, Status::InvalidIR);
        Other.Is == Status::Success)
      return Other;
  }
  return First;
}
