//===- Main.cpp - The nvvmify command -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Command.h"
#include "nvvmify/Isolation.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <unistd.h>

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::tool;

static const Command *const Commands[] = {
    &CompileCommand, &RunCommand,   &CheckCommand, &VerifyCommand,
    &InfoCommand,    &CacheCommand, &ReplayCommand};

/// With --no-isolate, there is nobody else to tell of a crash.
static void reportCrashes() {
  struct sigaction Action = {};
  Action.sa_handler = [](int) {
    constexpr char Text[] =
        "error: nvvmify, or a library under it, crashed\n"
        "  hint: without --no-isolate, a crash in a compile leaves a "
        "reproducer\n";
    std::ignore = write(STDERR_FILENO, Text, sizeof(Text) - 1);
    _exit(1);
  };
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
    sigaction(Signal, &Action, nullptr);
}

static Error dispatch(ArrayRef<StringRef> Words) {
  if (Words.empty())
    return usageError("no command was given", "'nvvmify --help' lists them");
  ArrayRef<StringRef> Options =
      Words.take_until([](StringRef Word) { return Word == "--"; });
  if (is_contained(Options, "--version")) {
    outs() << "nvvmify " NVVMIFY_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    return Error::success();
  }

  bool WantsHelp = Words.front() == "help";
  StringRef Name = WantsHelp ? Words.back() : Words.front();
  const auto *Found =
      find_if(Commands, [&](const Command *C) { return C->Name == Name; });
  const Command *C = Found == std::end(Commands) ? nullptr : *Found;
  if (WantsHelp || is_contained(Options, "--help") ||
      is_contained(Options, "-h")) {
    printHelp(C, Commands);
    return Error::success();
  }
  if (!C)
    return usageError("unknown command '" + Name + "'",
                      "the command comes first, as in 'nvvmify compile k.ll -o "
                      "k.cubin'; 'nvvmify --help' lists them");
  Expected<Arguments> Args = parseArguments(*C, Words.drop_front());
  return Args ? C->Run(*Args) : Args.takeError();
}

int main(int Count, char **Values) {
  std::vector<StringRef> Words(Values + 1, Values + Count);
  if (Words.size() == 1 && Words.front() == WorkerArgument)
    return runWorker();
  // This program is its own worker, whatever its file has been named.
  setenv("NVVMIFY_WORKER", "/proc/self/exe", /*overwrite=*/0);
  reportCrashes();

  int Status = 0;
  if (Error E = dispatch(Words)) {
    Failure F = Failure::take(std::move(E));
    errs() << F.message() << '\n';
    Status = F.kind() == FailureKind::Usage ? 2 : 1;
  }
  outs().flush();
  if (outs().has_error()) {
    errs() << "error: can't write to standard output: "
           << outs().error().message() << '\n';
    Status = 1;
  }
  outs().clear_error();
  errs().clear_error();
  return Status;
}
