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

static bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

/// Adds the name in quotes or angle brackets that \p Text starts with, if any.
static bool takeName(StringRef Text, Inclusions &Found) {
  constexpr size_t MaxPath = 4096;
  if (!Text.starts_with("\"") && !Text.starts_with("<"))
    return false;
  Found.Names.emplace_back(
      Text.substr(1, MaxPath).split(Text[0] == '<' ? '>' : '"').first);
  return true;
}

static void scanDirectives(StringRef Text, Inclusions &Found) {
  for (StringRef Word : {"include", "import", "embed"})
    for (size_t At = 0; (At = Text.find(Word, At)) != StringRef::npos; ++At) {
      StringRef Before = Text.take_front(At).rtrim(" \t");
      if (!Before.ends_with("#") && !Before.ends_with("%:") &&
          !Before.ends_with("*/"))
        continue;
      StringRef Rest = Text.drop_front(At + Word.size());
      Rest.consume_front("_next");
      Found.MacroNamesHeader |= !takeName(skipBlanks(Rest), Found);
    }
}

/// Finds __has_include, and the toolkit's macros for it, as _CCCL_HAS_INCLUDE.
/// A macro of the user's has one of these in its definition, with no name.
static void scanTests(StringRef Text, Inclusions &Found) {
  for (StringRef Word : {"__has_include", "__has_embed", "HAS_INCLUDE"})
    for (size_t At = 0; (At = Text.find(Word, At)) != StringRef::npos; ++At) {
      StringRef Rest =
          skipBlanks(Text.drop_front(At).drop_while(isWordCharacter));
      StringRef Line = Text.slice(Text.rfind('\n', At) + 1, At);
      if (Rest.consume_front("("))
        Found.MacroNamesHeader |= !takeName(skipBlanks(Rest), Found);
      else if (Line.contains("define ") || Line.contains("define\t"))
        Found.MacroNamesHeader = true;
    }
}

Inclusions nvvmify::scanInclusions(StringRef Source) {
  std::string Joined = joinContinuedLines(Source);
  StringRef Text = Joined;
  Inclusions Found;
  Found.AsksForTime = Text.contains("__TIME") || Text.contains("__DATE__");
  scanDirectives(Text, Found);
  scanTests(Text, Found);
  return Found;
}

Unknowns nvvmify::forEachHeader(const Job &J, FileVisitor Visit) {
  std::vector<std::string> ToolkitDirs = toolkitIncludeDirs(J.Opts);
  std::vector<std::string> Dirs = J.Opts.IncludeDirs;
  append_range(Dirs, ToolkitDirs);
  Dirs.emplace_back(".");
  for (const Input &In : J.Inputs)
    if (In.Kind == InputKind::CUDA)
      Dirs.emplace_back(sys::path::parent_path(In.Name));

  Unknowns Beyond;
  StringSet<> Tried;
  std::vector<std::string> Pending;
  auto Try = [&](StringRef Dir, StringRef Name) {
    SmallString<128> Path(sys::path::is_absolute(Name) ? "" : Dir);
    sys::path::append(Path, Name);
    if (Tried.insert(Path).second && sys::fs::is_regular_file(Path))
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
    if (any_of(ToolkitDirs,
               [&](StringRef Dir) { return Path.starts_with(Dir); }))
      return;
    Beyond.Headers |= Found.MacroNamesHeader;
    Beyond.Time |= Found.AsksForTime;
  };

  for (const std::string &Define : J.Opts.Defines)
    Scan("", "#define " + Define);
  for (const Input &In : J.Inputs)
    if (In.Kind == InputKind::CUDA)
      Scan(In.Name, In.Data);

  // What a file includes depends on the folder in which it was found.
  std::set<std::pair<sys::fs::UniqueID, sys::fs::UniqueID>> Scanned;
  while (!Pending.empty()) {
    std::string Path = std::move(Pending.back()), Text;
    Pending.pop_back();
    sys::fs::UniqueID File, Folder;
    if (sys::fs::getUniqueID(Path, File) ||
        readFile(Path, MaxInputSize, Text)) {
      Beyond.Headers = true;
      continue;
    }
    Visit(Path, Text);
    SmallString<128> Parent = sys::path::parent_path(Path);
    sys::path::append(Parent, ".");
    std::ignore = sys::fs::getUniqueID(Parent, Folder);
    if (Scanned.emplace(File, Folder).second)
      Scan(Path, Text);
  }
  return Beyond;
}
