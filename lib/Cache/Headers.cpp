//===- Headers.cpp - The headers that CUDA C++ may include ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// NVRTC does not tell which files it read, and a cache hit must not load it. So
// this errs on the side of too many: it heeds no conditions or comments, and
// takes each name from every folder that has it, not just the first.
//
//===----------------------------------------------------------------------===//

#include "Cache/Headers.h"
#include "Support/Files.h"
#include "Toolkit/Discovery.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace nvvmify;

static std::string joinContinuedLines(StringRef Source) {
  std::string Joined;
  for (size_t At = 0; (At = Source.find('\\')) != StringRef::npos;) {
    StringRef Rest = Source.drop_front(At + 1);
    bool Continues = Rest.consume_front("\n") || Rest.consume_front("\r\n");
    Joined += Source.take_front(Continues ? At : At + 1);
    Source = Rest;
  }
  return Joined += Source;
}

static StringRef skipBlanks(StringRef Text) {
  while ((Text = Text.ltrim(" \t")).consume_front("/*"))
    Text = Text.split("*/").second;
  return Text;
}

static bool asksForTime(StringRef Text) {
  return Text.contains("__TIME") || Text.contains("__DATE__");
}

Inclusions nvvmify::scanInclusions(StringRef Source) {
  std::string Joined = joinContinuedLines(Source);
  StringRef Text = Joined;
  Inclusions Found;
  Found.IsUnpredictable = asksForTime(Text);
  constexpr StringLiteral Word = "include";
  for (size_t At = 0; (At = Text.find(Word, At)) != StringRef::npos; ++At) {
    StringRef Before = Text.take_front(At).rtrim(" \t");
    StringRef Rest = Text.drop_front(At + Word.size());
    Rest.consume_front("_next");
    Rest = skipBlanks(Rest);
    bool IsTest = Before.ends_with("__has_") && Rest.consume_front("(");
    if (!IsTest && !Before.ends_with("#") && !Before.ends_with("%:") &&
        !Before.ends_with("*/"))
      continue;

    Rest = skipBlanks(Rest);
    constexpr size_t MaxPath = 4096;
    if (Rest.starts_with("\"") || Rest.starts_with("<"))
      Found.Names.emplace_back(
          Rest.substr(1, MaxPath).split(Rest[0] == '<' ? '>' : '"').first);
    else
      Found.IsUnpredictable = true;
  }
  return Found;
}

bool nvvmify::forEachHeader(const Job &J, function_ref<void(StringRef)> Visit) {
  std::vector<std::string> ToolkitDirs = toolkitIncludeDirs(J.Opts);
  std::vector<std::string> Dirs = J.Opts.IncludeDirs;
  append_range(Dirs, ToolkitDirs);
  Dirs.emplace_back(".");
  for (const Input &In : J.Inputs)
    if (In.Kind == InputKind::CUDA)
      Dirs.emplace_back(sys::path::parent_path(In.Name));

  StringSet<> Tried;
  std::set<std::pair<sys::fs::UniqueID, sys::fs::UniqueID>> Seen;
  std::vector<std::string> Pending;
  auto Try = [&](StringRef Dir, StringRef Name) {
    SmallString<128> Path(sys::path::is_absolute(Name) ? "" : Dir);
    sys::path::append(Path, Name);
    sys::fs::file_status File, Folder;
    if (!Tried.insert(Path).second || sys::fs::status(Path, File) ||
        !sys::fs::is_regular_file(File))
      return;
    // Which file a name leads to counts, even if that file has been seen.
    SmallString<128> Real;
    std::ignore = sys::fs::real_path(Path, Real);
    Visit(Path);
    Visit(Real);
    std::ignore = sys::fs::status(sys::path::parent_path(Path) + "/.", Folder);
    if (Seen.emplace(File.getUniqueID(), Folder.getUniqueID()).second)
      Pending.emplace_back(Path);
  };
  auto Scan = [&](StringRef Path, StringRef Text) {
    Inclusions Found = scanInclusions(Text);
    for (const std::string &Name : Found.Names) {
      Try(sys::path::parent_path(Path), Name);
      for (const std::string &Dir : Dirs)
        Try(Dir, Name);
    }
    // The toolkit's own macros name only its own headers.
    return !Found.IsUnpredictable || any_of(ToolkitDirs, [&](StringRef Dir) {
      return Path.starts_with(Dir);
    });
  };

  if (any_of(J.Opts.Defines, asksForTime))
    return false;
  for (const Input &In : J.Inputs)
    if (In.Kind == InputKind::CUDA && !Scan(In.Name, In.Data))
      return false;
  while (!Pending.empty()) {
    std::string Path = std::move(Pending.back()), Text;
    Pending.pop_back();
    if (readFile(Path, MaxInputSize, Text) || !Scan(Path, Text))
      return false;
    Visit(Path);
    Visit(Text);
  }
  return true;
}
