//===- Compile.cpp - The subcommands that run the compiler ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Command.h"
#include "nvvmify/Isolation.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <chrono>

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::tool;
using Clock = std::chrono::steady_clock;

Expected<Program> tool::makeProgram(const Arguments &Args) {
  if (Args.operands().empty())
    return usageError("no input was given",
                      "name a file, or - for standard input");
  if (count(Args.operands(), "-") + count(Args.all(LazyFlag.Name), "-") > 1)
    return usageError("standard input can be read only once");
  Program P(Args.Opts);
  Error Problems = Error::success();
  for (auto [Flag, Path] : Args.Given)
    if (Flag.empty() || Flag == LazyFlag.Name)
      Problems =
          joinErrors(std::move(Problems), P.addFile(Path, !Flag.empty()));
  if (Problems)
    return Problems;
  return P;
}

static void printDiagnostics(ArrayRef<Diagnostic> Diagnostics) {
  for (const Diagnostic &D : Diagnostics)
    errs() << D.str() << '\n';
}

static void printStats(ArrayRef<KernelStats> All) {
  constexpr const char *Row = "{0,-8} {1,9} {2,6} {3,12} {4,11} {5,7}  {6}\n";
  errs() << formatv(Row, "arch", "registers", "stack", "spill stores",
                    "spill loads", "shared", "kernel");
  for (const KernelStats &S : All)
    errs() << formatv(Row, S.Arch, S.Registers, S.StackFrame, S.SpillStores,
                      S.SpillLoads, S.SharedMemory, demangle(S.Symbol));
}

static void report(const Artifact &Result, const Options &Opts,
                   Clock::time_point Start) {
  printDiagnostics(Result.Diagnostics);
  if (Opts.Verbose || Opts.Time || !Opts.PtxasOptions.empty())
    errs() << Result.Log;
  if (Opts.Stats && Result.Stats.empty())
    errs() << "note: there are no statistics, as no kernel was assembled\n";
  else if (Opts.Stats)
    printStats(Result.Stats);
  if (!Opts.Time)
    return;
  constexpr const char *Row = "{0,10:f2} ms  {1}\n";
  for (const StageTime &Time : Result.Times)
    errs() << formatv(Row, Time.Seconds * 1000, Time.Stage);
  std::chrono::duration<double, std::milli> Total = Clock::now() - Start;
  errs() << formatv(Row, Total.count(),
                    Result.FromCache ? "total, from the cache" : "total");
}

Expected<Artifact> tool::compileAndReport(Program P, OutputKind Kind,
                                          const Options &Opts) {
  constexpr StringLiteral ClearLine = "\r\x1B[K";
  Clock::time_point Start = Clock::now();
  bool IsShown = false;
  if (sys::Process::StandardErrIsDisplayed())
    P.onProgress([&](unsigned Done, unsigned Total) {
      IsShown = Clock::now() - Start > std::chrono::milliseconds(250);
      if (IsShown)
        errs() << ClearLine << "compiling: " << Done << " of " << Total
               << " steps done";
    });
  Expected<Artifact> Result = P.compile(Kind);
  if (IsShown)
    errs() << ClearLine;
  if (Result)
    report(*Result, Opts, Start);
  return Result;
}

static Expected<OutputKind> outputKind(const Arguments &Args, StringRef Path) {
  if (std::optional<StringRef> Name = Args.last("emit"))
    return parseOutputKind(*Name);
  return expectedToOptional(
             parseOutputKind(sys::path::extension(Path).substr(1)))
      .value_or(all_equal(Args.Opts.Archs) ? OutputKind::Cubin
                                           : OutputKind::Fatbin);
}

/// Refuses to write over an input, or two results to one place.
static Error checkOutputs(const Arguments &Args, OutputKind Kind,
                          StringRef Rule) {
  std::optional<StringRef> Output = Args.last("output");
  std::optional<StringRef> Report = Args.last("report");
  if (Report == Output && Output != "/dev/null")
    return usageError("the output and the report are both '" + *Output + "'");
  if ((Rule == Output || Rule == Report) && Rule != "/dev/null")
    return usageError("the dependency file '" + Rule +
                          "' is another output too",
                      "name another with -MF");
  if (Output == "-" && Kind != OutputKind::LLVM && Kind != OutputKind::PTX &&
      sys::Process::StandardOutIsDisplayed())
    return usageError("the output is binary, and standard output is a terminal",
                      "name a file, or use --emit=ptx");
  for (auto [Flag, Input] : Args.Given)
    for (StringRef Written : {*Output, Report.value_or(""), Rule})
      if ((Flag.empty() || Flag == LazyFlag.Name) && Input != "-" &&
          sys::fs::is_regular_file(Input) &&
          sys::fs::equivalent(Input, Written))
        return usageError("writing '" + Written + "' would destroy an input",
                          "name another file");
  return Error::success();
}

static Error compile(const Arguments &Args) {
  std::optional<StringRef> Output = Args.last("output");
  if (!Output)
    return usageError("no output was given",
                      "add -o FILE, or -o - for standard output");
  Expected<OutputKind> Kind = outputKind(Args, *Output);
  if (!Kind)
    return Kind.takeError();
  Expected<std::string> Rule = dependencyFile(Args);
  if (!Rule)
    return Rule.takeError();
  if (Error E = checkOutputs(Args, *Kind, *Rule))
    return E;
  Expected<Program> P = makeProgram(Args);
  if (!P)
    return P.takeError();
  Program::Dependencies Found;
  if (!Rule->empty())
    Found = P->dependencies();
  Expected<Artifact> Result = compileAndReport(std::move(*P), *Kind, Args.Opts);
  if (!Result)
    return Result.takeError();

  // The output goes last, so that any failure leaves the old one.
  if (std::optional<StringRef> Path = Args.last("report")) {
    Artifact Report;
    Report.Data = Result->report();
    if (Error E = Report.save(*Path))
      return E;
  }
  if (!Rule->empty())
    if (Error E = writeDependencies(Args, Found, *Rule))
      return E;
  return Result->save(*Output);
}

static Error check(const Arguments &Args) {
  Expected<Program> P = makeProgram(Args);
  Expected<std::vector<Diagnostic>> Warnings = P ? P->check() : P.takeError();
  if (!Warnings)
    return Warnings.takeError();
  printDiagnostics(*Warnings);
  return Error::success();
}

static Error verify(const Arguments &Args) {
  Expected<Program> P = makeProgram(Args);
  Expected<std::string> Log = P ? P->verify() : P.takeError();
  if (!Log)
    return Log.takeError();
  errs() << *Log;
  return Error::success();
}

static Error replayFile(const Arguments &Args) {
  if (Args.operands().size() != 1)
    return usageError("replay takes one reproducer");
  Clock::time_point Start = Clock::now();
  Expected<Artifact> Result = replay(Args.operands().front(), Args.Opts);
  if (!Result)
    return Result.takeError();
  report(*Result, Args.Opts, Start);
  if (std::optional<StringRef> Output = Args.last("output"))
    return Result->save(*Output);
  errs() << "note: this time the compile succeeded\n";
  return Error::success();
}

static constexpr Flag OutputFlag = {
    "output", "FILE", "Where the result goes; - is standard output"};

static constexpr Flag CompileFlags[] = {
    OutputFlag,
    {"emit", "KIND",
     "llvm, nvvm, ptx, ltoir, cubin or fatbin. Default: by the output's "
     "extension, else cubin, or fatbin for several architectures"},
    LazyFlag,
    {"report", "FILE",
     "Write the kernels' names and parameter layouts, the warnings and the log "
     "as JSON"},
    WriteDependenciesFlag,
    DependencyFileFlag};

const Command tool::CompileCommand = {
    "compile",
    "INPUT... [OPTION...] -o FILE",
    "Compile and link inputs",
    "An input is LLVM IR as text or bitcode, CUDA C++, PTX, LTO-IR, a cubin, "
    "a\n"
    "fatbin, an object or an archive. It is told by content; - is standard "
    "input.\n",
    CompileFlags,
    compile};

const Command tool::CheckCommand = {
    "check",
    "INPUT... [OPTION...]",
    "List all that can't be compiled in IR inputs; needs no CUDA",
    "With neither --arch nor a GPU, it checks for sm_100a, which has the most\n"
    "features.\n",
    LazyFlag,
    check};

const Command tool::VerifyCommand = {
    "verify",
    "INPUT... [OPTION...]",
    "Ask libNVVM's own verifier about IR inputs",
    "It is stricter than libNVVM's compiler, so this is mostly of use with "
    "--raw.\n",
    LazyFlag,
    verify};

const Command tool::ReplayCommand = {
    "replay",
    "FILE [-o FILE] [--cuda-path=DIR] [--timeout=SECONDS] [--no-isolate]",
    "Repeat a compile that crashed or hung, from its reproducer",
    "",
    OutputFlag,
    replayFile};
