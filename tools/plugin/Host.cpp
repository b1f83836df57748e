//===- Host.cpp - The command line and environment of the host ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// clang may compile in the driver's process or in one of its own, so the
// command line can be the driver's or that of `clang -cc1`.
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"
#include "nvvmify/Diagnostic.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::plugin;

static SmallVector<const char *> commandLine(StringSaver &Saver) {
  SmallVector<const char *> Words;
  if (auto File = MemoryBuffer::getFileAsStream("/proc/self/cmdline"))
    for (StringRef Word : split((*File)->getBuffer(), '\0'))
      Words.push_back(Saver.save(Word).begin());
  // clang has read the same response files without an error.
  consumeError(
      cl::ExpansionContext(Saver.getAllocator(), cl::TokenizeGNUCommandLine)
          .expandResponseFiles(Words));
  return Words;
}

/// Debian's packages scatter the toolkit, and give no answer.
static StringRef toolkitOfLibDevice(StringRef Path) {
  StringRef Root = sys::path::parent_path(Path);
  return Root.consume_back("/nvvm/libdevice") &&
                 sys::fs::exists(Root + "/bin/ptxas")
             ? Root
             : "";
}

static std::optional<Clang> describeClang() {
  std::string Program = sys::fs::getMainExecutable(nullptr, nullptr);
  if (!sys::path::filename(Program).contains("clang"))
    return std::nullopt;

  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  Clang Result;
  StringRef Previous;
  for (StringRef Word : commandLine(Saver)) {
    if (Word == "-emit-llvm" || Word == "-emit-llvm-bc")
      Result.EmitsIR = true;
    else if (Word == "-fgpu-rdc" || Word == "-fno-gpu-rdc")
      Result.IsRelocatable = Word == "-fgpu-rdc";
    else if (Word == "-ffast-math" || Word == "-Ofast")
      Result.NamesFastMath = true;
    else if (Word.consume_front("--cuda-path="))
      Result.CudaPath = Word;
    else if (Previous == "-mlink-builtin-bitcode" && Result.CudaPath.empty())
      Result.CudaPath = toolkitOfLibDevice(Word);
    Previous = Word;
  }
  return Result;
}

const std::optional<Clang> &Clang::get() {
  static const std::optional<Clang> Host = describeClang();
  return Host;
}

static cl::list<std::string> CommandLineOptions(
    "nvvmify-options", cl::value_desc("options"),
    cl::desc("Options of the nvvmify command, which overrule NVVMIFY_OPTIONS"));

static cl::opt<bool>
    LikeNvcc("nvvmify-like-nvcc",
             cl::desc("Default to nvcc's precision, and to a whole program"));

bool plugin::isLikeNvcc() { return LikeNvcc; }

/// \p Source is what messages call \p Text.
static Error apply(StringRef Text, StringRef Source, Options &Opts) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  for (StringRef Word : Words)
    if (Error E = Opts.set(Word.ltrim('-')))
      return createStringError(Source + ": " +
                               Failure::take(std::move(E))
                                   .message()
                                   .substr(StringRef("error: ").size()));
  if (!Opts.Archs.empty())
    return createStringError(Source +
                             " can't set the architecture\n"
                             "  hint: use clang's --offload-arch, or -mcpu");
  return Error::success();
}

Expected<Options> plugin::usersOptions() {
  Options Opts;
  if (Error E = apply(std::getenv("NVVMIFY_OPTIONS"), "NVVMIFY_OPTIONS", Opts))
    return E;
  for (const std::string &Text : CommandLineOptions)
    if (Error E = apply(Text, "-nvvmify-options", Opts))
      return E;
  return Opts;
}
