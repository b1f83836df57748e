//===- Help.cpp - Printing the help ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Command.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::tool;

static std::vector<Flag> sharedOptions() {
  std::vector<Flag> Flags;
#define NVVMIFY_OPTION(Group, Type, Field, Name, Value, Help)                  \
  if (StringRef(#Group) != "Hidden")                                           \
    Flags.push_back({Name, Value, Help});
#include "nvvmify/Options.def"
  return Flags;
}

/// Prints \p Term, and \p Text wrapped beside it.
static void printRow(const Twine &Term, StringRef Text, size_t Indent) {
  constexpr size_t Width = 80;
  std::string Line = ("  " + Term).str();
  for (StringRef Word : split(Text, ' ')) {
    bool IsFirst = Word.data() == Text.data();
    if (IsFirst ? Line.size() >= Indent : Line.size() + Word.size() >= Width)
      outs() << std::exchange(Line, "") << '\n';
    Line.resize(std::max(Line.size(), Indent), ' ');
    Line += " " + Word.str();
  }
  outs() << Line << '\n';
}

static void printFlags(StringRef Title, ArrayRef<Flag> Flags) {
  if (!Flags.empty())
    outs() << '\n' << Title << ":\n";
  for (const Flag &F : Flags)
    printRow("--" + F.Name + (F.Value.empty() ? "" : "=") + F.Value, F.Help,
             26);
}

void tool::printHelp(const Command *C, ArrayRef<const Command *> Commands) {
  if (C) {
    outs() << "usage: nvvmify " << C->Name << ' ' << C->Synopsis << "\n\n"
           << C->Summary << ".\n";
    if (!C->Details.empty())
      outs() << '\n' << C->Details;
    printFlags("options", C->Flags);
    if (!C->Synopsis.contains("OPTION"))
      return;
  } else {
    outs() << "usage: nvvmify COMMAND [ARGUMENT...]\n"
              "       nvvmify [COMMAND] --help\n"
              "       nvvmify --version\n\n"
              "Compiles LLVM IR for NVIDIA GPUs, with NVIDIA's libNVVM.\n\n"
              "commands:\n";
    for (const Command *Each : Commands)
      printRow(Each->Name, Each->Summary, 10);
    printFlags("options of compile", CompileCommand.Flags);
  }
  printFlags("compiler options", sharedOptions());
  outs()
      << "\n--no-NAME turns a yes-or-no option off. Short forms: -o FILE, -O0 "
         "to -O3, -g,\n-I DIR, -D NAME[=VALUE], -j N, -MD, -MF FILE, -Xptxas "
         "and -Xnvvm OPTION.\n\n"
         "exit status: 0 done, 1 bad input or failed compile, 2 bad usage\n";
}
