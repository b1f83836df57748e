//===- OptionFiles.cpp - The files that options name ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Which options take a file differs between releases, and not all are
// documented. So any word of an option counts if a file has that name. So do
// the words in such a file, since one file of options may name another.
//
//===----------------------------------------------------------------------===//

#include "Cache/OptionFiles.h"
#include "Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace nvvmify;

bool nvvmify::forEachOptionFile(const Options &Opts, FileVisitor Visit) {
  std::vector<std::string> Pending = Opts.PtxasOptions;
  append_range(Pending, Opts.NVVMOptions);
  StringSet<> Tried;
  while (!Pending.empty()) {
    std::string Text = std::move(Pending.back());
    Pending.pop_back();
    // A name may have spaces, or be set off by them.
    SmallVector<StringRef> Words;
    SplitString(Text, Words, "=,@\"'\r\n");
    SplitString(Text, Words, "=,@\"'\r\n \t");
    for (StringRef Word : Words) {
      sys::fs::file_status Status;
      if (!Tried.insert(Word).second || sys::fs::status(Word, Status) ||
          sys::fs::is_directory(Status))
        continue;
      std::string Content;
      if (!sys::fs::is_regular_file(Status) ||
          readFile(Word.str(), MaxInputSize, Content))
        return false;
      Visit(Word, Content);
      Pending.push_back(std::move(Content));
    }
  }
  return true;
}
