//===- Command.h - What the subcommands share -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_NVVMIFY_COMMAND_H
#define NVVMIFY_TOOLS_NVVMIFY_COMMAND_H

#include "Errors.h"
#include "nvvmify/Program.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"

namespace nvvmify::tool {

/// An option of a subcommand, beyond those of Options.def.
struct Flag {
  llvm::StringRef Name;
  /// What the help calls the value, or "" if there is none.
  llvm::StringRef Value;
  llvm::StringRef Help;
};

/// A command line, after the subcommand's name.
struct Arguments {
  Options Opts;
  /// The subcommand's own flags and their values, in order. An argument that
  /// is no option has an empty name, and "--" is its own.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Given;

  std::vector<llvm::StringRef> all(llvm::StringRef Flag) const;
  std::optional<llvm::StringRef> last(llvm::StringRef Flag) const;
  std::vector<llvm::StringRef> operands() const { return all(""); }
};

struct Command {
  llvm::StringRef Name;
  /// What follows the name in the usage line.
  llvm::StringRef Synopsis;
  llvm::StringRef Summary;
  /// Further paragraphs for its own help, already wrapped.
  llvm::StringRef Details;
  llvm::ArrayRef<Flag> Flags;
  /// A Usage failure gives the exit status 2, and any other 1.
  llvm::Error (*Run)(const Arguments &);
};

extern const Command CompileCommand, RunCommand, CheckCommand, VerifyCommand,
    InfoCommand, CacheCommand, ReplayCommand;

/// For the flags of any subcommand that calls makeProgram.
inline constexpr Flag LazyFlag = {
    "lazy", "FILE",
    "An IR input from which only what the others use is linked. Repeatable"};

inline constexpr Flag WriteDependenciesFlag = {
    "write-dependencies", "",
    "Write a rule for Make or Ninja with the files that the output depends on, "
    "beside it as a .d file"};
inline constexpr Flag DependencyFileFlag = {"dependency-file", "FILE",
                                            "Write that rule to this file"};

llvm::Expected<Arguments> parseArguments(const Command &C,
                                         llvm::ArrayRef<llvm::StringRef> Words);

/// The help on \p C or, if that is null, on all of \p Commands.
void printHelp(const Command *C, llvm::ArrayRef<const Command *> Commands);

/// A program of the operands and the lazy files.
llvm::Expected<Program> makeProgram(const Arguments &Args);

/// The dependency file that goes with the output, or "" if none is wanted.
llvm::Expected<std::string> dependencyFile(const Arguments &Args);
llvm::Error writeDependencies(const Arguments &Args,
                              const Program::Dependencies &Found,
                              llvm::StringRef Path);

/// Compiles with progress on a terminal, then prints the warnings and, as the
/// options ask, the log, statistics and times. All goes to standard error.
llvm::Expected<Artifact> compileAndReport(Program P, OutputKind Kind,
                                          const Options &Opts);

} // namespace nvvmify::tool

#endif // NVVMIFY_TOOLS_NVVMIFY_COMMAND_H
