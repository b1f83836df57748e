//===- Cache.cpp - The cache subcommand -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Cache.h"
#include "Command.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::tool;

static Error cache(const Arguments &Args) {
  std::vector<StringRef> Words = Args.operands();
  StringRef Verb = Words.empty() ? "size" : Words.front();
  if (Words.size() > 1 || (Verb != "size" && Verb != "clear"))
    return usageError("cache takes 'size' or 'clear'");
  if (Verb == "clear" || Args.last("clear"))
    if (Error E = clearCache(Args.Opts))
      return E;
  CacheUsage Usage = cacheUsage(Args.Opts);
  outs() << formatv("folder   {0}\n"
                    "entries  {1}\n"
                    "size     {2:f1} MiB ({3} bytes)\n"
                    "limit    {4} MiB\n",
                    Usage.Folder, Usage.Entries, Usage.Bytes / double(1 << 20),
                    Usage.Bytes, Usage.Limit >> 20);
  return Error::success();
}

static constexpr Flag ClearFlag = {"clear", "", "The same as 'clear'"};

const Command tool::CacheCommand = {
    "cache",
    "[size|clear] [--cache-dir=DIR]",
    "Show the size of the compile cache, or empty it",
    "",
    ClearFlag,
    cache};
