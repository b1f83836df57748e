//===- Dependencies.cpp - Dependency files for build systems --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Command.h"

#include "llvm/Support/Path.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::tool;

Expected<std::string> tool::dependencyFile(const Arguments &Args) {
  std::optional<StringRef> Given = Args.last(DependencyFileFlag.Name);
  if (!Given && !Args.last(WriteDependenciesFlag.Name))
    return "";
  SmallString<128> Path = *Args.last("output");
  if (Path == "-")
    return usageError("a dependency file needs an output file to name",
                      "give -o FILE");
  sys::path::replace_extension(Path, "d");
  return Given.value_or(Path).str();
}

/// \p Path as Make and Ninja read it.
static std::string escape(StringRef Path) {
  std::string Text;
  for (auto [Index, C] : enumerate(Path)) {
    if (C == ' ' || C == '\t' || C == '#') {
      StringRef Before = Path.take_front(Index);
      Text.append(Before.size() - Before.rtrim('\\').size() + 1, '\\');
    } else if (C == '$') {
      Text += '$';
    }
    Text += C;
  }
  return Text;
}

Error tool::writeDependencies(const Arguments &Args,
                              const Program::Dependencies &Found,
                              StringRef Path) {
  StringRef Output = *Args.last("output");
  std::vector<std::string> Files;
  for (auto [Flag, Input] : Args.Given)
    if ((Flag.empty() || Flag == LazyFlag.Name) && Input != "-")
      Files.emplace_back(Input);
  append_range(Files, Found.Files);
  // A file that never exists is always out of date.
  if (!Found.IsComplete)
    Files.push_back((Output + ".unknown-dependencies").str());

  Artifact Rule;
  Rule.Data = escape(Output) + ":";
  for (const std::string &File : Files)
    Rule.Data += " \\\n  " + escape(File);
  Rule.Data += "\n";
  if (!Found.IsComplete) {
    Rule.Data += escape(Files.back()) + ":\n";
    errs() << "note: not all that '" << Output
           << "' depends on can be known, so each build will make it again\n"
              "  hint: name headers directly, and not through macros\n";
  }
  return Rule.save(Path);
}
