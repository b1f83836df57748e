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

Expected<Options> plugin::optionsFromEnvironment() {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(StringRef(std::getenv("NVVMIFY_OPTIONS")), Saver,
                             Words);
  Options Opts;
  for (StringRef Word : Words)
    if (Error E = Opts.set(Word.ltrim('-')))
      return E;
  return Opts;
}
