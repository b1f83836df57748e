//===- Info.cpp - The info subcommand -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Command.h"
#include "Installation.h"
#include "nvvmify/Toolkit.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::tool;

static std::vector<std::string> archNames(const ToolkitInfo &Info) {
  std::vector<std::string> Names;
  for (Arch A : Info.Archs)
    Names.push_back(A.str());
  return Names;
}

/// Those of NVVM IR and of its debug metadata, or empty ones.
static std::pair<std::string, std::string> irVersions(const Options &Opts) {
  std::optional<NVVMIRVersions> V =
      expectedToOptional(NVVMIRVersions::get(Opts));
  if (!V)
    return {};
  return {formatv("{0}.{1}", V->Major, V->Minor),
          formatv("{0}.{1}", V->DebugMajor, V->DebugMinor)};
}

static void printText(const ToolkitInfo &Info, const Options &Opts) {
  auto Row = [](StringRef Name, const Twine &Text) {
    outs() << formatv("{0,-10} {1}\n", Name, Text.str());
  };
  Row("nvvmify", NVVMIFY_VERSION);
  for (const ToolkitInfo::Piece &P : Info.Pieces)
    Row(P.Name,
        P.Problem ? P.Problem->str()
                  : formatv("{0,-5} {1} ({2})", P.Version, P.Path, P.FoundBy));
  if (!Info.Archs.empty()) {
    auto [IR, Debug] = irVersions(Opts);
    Row("NVVM IR", IR + ", debug metadata " + Debug);
    Row("PTX", Info.PTXVersion);
    Row("archs", join(archNames(Info), " "));
  }
  if (Info.GPUs.empty())
    Row("GPUs", "none");
  for (auto [Index, GPU] : enumerate(Info.GPUs))
    Row("GPU " + utostr(Index),
        formatv("{0}, {1}, {2} MiB", GPU.Name, GPU.Arch, GPU.Memory >> 20));
  for (const Diagnostic &Warning : Info.Warnings)
    outs() << Warning.str() << '\n';
  outs() << '\n';
  for (const InstalledPart &Part : installedParts())
    outs() << formatv("{0,-16} {1}\n", Part.Name,
                      Part.Path.empty() ? "not installed" : Part.Path);
}

static json::Value textOrNull(StringRef Text) {
  if (Text.empty())
    return nullptr;
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

static void printJSON(const ToolkitInfo &Info, const Options &Opts) {
  auto [IR, Debug] = irVersions(Opts);
  json::Object Pieces;
  for (const ToolkitInfo::Piece &P : Info.Pieces)
    Pieces[P.Name] = json::Object{
        {"path", textOrNull(P.Path)},
        {"version", textOrNull(P.Version)},
        {"found_by", textOrNull(P.FoundBy)},
        {"problem", textOrNull(P.Problem ? P.Problem->str() : "")}};
  json::Object Parts;
  for (const InstalledPart &Part : installedParts())
    Parts[Part.Name] = textOrNull(Part.Path);
  json::Array GPUs, Warnings;
  for (const ToolkitInfo::GPU &GPU : Info.GPUs)
    GPUs.push_back(json::Object{{"name", textOrNull(GPU.Name)},
                                {"arch", GPU.Arch},
                                {"memory", GPU.Memory}});
  for (const Diagnostic &Warning : Info.Warnings)
    Warnings.push_back(Warning.str());
  outs() << formatv(
      "{0:2}\n", json::Value(json::Object{{"version", 1},
                                          {"nvvmify", NVVMIFY_VERSION},
                                          {"parts", std::move(Parts)},
                                          {"pieces", std::move(Pieces)},
                                          {"nvvm_ir", textOrNull(IR)},
                                          {"nvvm_debug", textOrNull(Debug)},
                                          {"ptx", textOrNull(Info.PTXVersion)},
                                          {"archs", archNames(Info)},
                                          {"gpus", std::move(GPUs)},
                                          {"warnings", std::move(Warnings)}}));
}

static Error printPath(StringRef Part) {
  Expected<std::string> Path = installedPath(Part);
  if (!Path)
    return Path.takeError();
  outs() << *Path << '\n';
  return Error::success();
}

static Error printClangFlags(const Options &Opts) {
  Expected<std::vector<std::string>> Flags = clangFlags(Opts);
  if (!Flags)
    return Flags.takeError();
  interleave(
      *Flags, outs(),
      [](StringRef Flag) { sys::printArg(outs(), Flag, /*Quote=*/false); },
      " ");
  outs() << '\n';
  return Error::success();
}

static Error info(const Arguments &Args) {
  if (!Args.operands().empty())
    return usageError("info takes no inputs");
  if (any_of(Args.Given,
             [&](const auto &F) { return F != Args.Given.front(); }))
    return usageError("give just one of --json, --path and --clang-flags");
  if (std::optional<StringRef> Part = Args.last("path"))
    return printPath(*Part);
  if (Args.last("clang-flags"))
    return printClangFlags(Args.Opts);
  ToolkitInfo Info = describeToolkit(Args.Opts);
  (Args.last("json") ? printJSON : printText)(Info, Args.Opts);
  return Error::success();
}

static constexpr Flag InfoFlags[] = {
    {"json", "", "Print JSON"},
    {"path", "PART",
     "Print only where this part of nvvmify is, such as the plugin"},
    {"clang-flags", "",
     "Print only the flags with which clang builds a CUDA program. With "
     "--adapt, its kernels adapt to their launches"}};

const Command tool::InfoCommand = {
    "info",
    "[--json | --path=PART | --clang-flags] [--cuda-path=DIR]",
    "Show the pieces of CUDA that would be used, the GPUs and nvvmify's files",
    "",
    InfoFlags,
    info};
