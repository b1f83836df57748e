//===- Pool.cpp - Isolated compiles ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A job takes an idle worker or starts one, and hands it back afterwards, so
// there are as many workers as jobs at once. libNVVM leaks when it fails, so a
// worker retires after some failures, and in any case after many jobs.
//
//===----------------------------------------------------------------------===//

#include "Worker/Pool.h"
#include "Formats/Logs.h"
#include "Job/Encoding.h"
#include "Job/Step.h"
#include "Support/Errors.h"
#include "Support/Fork.h"
#include "Support/OptionTable.h"
#include "Toolkit/Discovery.h"
#include "Worker/Channel.h"
#include "Worker/Process.h"
#include "Worker/Reproducer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <pthread.h>
#include <unistd.h>

using namespace llvm;
using namespace nvvmify;
using std::chrono::steady_clock;

static constexpr unsigned MaxFailures = 16, MaxJobs = 1000, MaxIdle = 16;

namespace {
struct Worker {
  std::unique_ptr<WorkerProcess> Process;
  /// All that it inherited, and that a job may depend on.
  std::string Setting;
  unsigned Jobs = 0, Failures = 0;
};
} // namespace

/// Under SharedState::Workers. Never destroyed: a worker ends with its parent.
static std::vector<Worker> *Idle;

// The child of a fork closes its copies of their sockets before it can give the
// numbers to other files.
[[maybe_unused]] static const int Registered = pthread_atfork(
    nullptr, nullptr, [] { delete std::exchange(Idle, nullptr); });

static std::string currentSetting(StringRef Program) {
  SmallString<128> Folder;
  std::ignore = sys::fs::current_path(Folder);
  std::string Setting = fileIdentity(Program) + '\0' + std::string(Folder);
  for (char **Variable = environ; Variable && *Variable; ++Variable)
    (Setting += '\0') += *Variable;
  return Setting;
}

static std::optional<Worker> takeIdle() {
  ProcessLock Guard(SharedState::Workers);
  if (!Idle || Idle->empty())
    return std::nullopt;
  Worker W = std::move(Idle->back());
  Idle->pop_back();
  return W;
}

static Expected<Worker> takeWorker(function_ref<bool()> ShouldCancel) {
  Expected<std::string> Program = findWorker();
  if (!Program)
    return Program.takeError();
  Worker New{nullptr, currentSetting(*Program)};
  while (std::optional<Worker> W = takeIdle())
    if (W->Setting == New.Setting && W->Process->isReady())
      return std::move(*W);
  if (Error E = WorkerProcess::start(*Program).moveInto(New.Process))
    return E;

  std::optional<Message> Hello = receiveMessage(
      New.Process->socket(),
      {steady_clock::now() + std::chrono::minutes(1), ShouldCancel});
  if (Hello && Hello->What == Message::Hello && Hello->Body == NVVMIFY_VERSION)
    return New;
  if (ShouldCancel && ShouldCancel())
    return cancelled();
  return fail(
      FailureKind::Usage,
      quote(*Program) + " is no worker for nvvmify " NVVMIFY_VERSION ": it " +
          (Hello ? "is version " + quote(Hello->Body)
                 : New.Process->stop() + " " + New.Process->takeOutput()),
      "name the command of this version in NVVMIFY_WORKER");
}

static void giveBack(Worker W) {
  ProcessLock Guard(SharedState::Workers);
  if (!Idle)
    Idle = new std::vector<Worker>;
  if (++W.Jobs < MaxJobs && W.Failures < MaxFailures && Idle->size() < MaxIdle)
    Idle->push_back(std::move(W));
}

/// Gives the last message, or none if the worker has died or patience has run
/// out.
static std::optional<Message> exchange(int Socket, const Job &J, Patience Limit,
                                       const ProgressCallback &Progress,
                                       std::string &Toolkit) {
  if (!sendMessage(Socket, Message::Request, encode(J), Limit))
    return std::nullopt;
  for (;;) {
    std::optional<Message> Reply = receiveMessage(Socket, Limit);
    if (Reply && Reply->What == Message::Toolkit) {
      Toolkit = std::move(Reply->Body);
      continue;
    }
    if (!Reply || Reply->What != Message::Progress)
      return Reply;
    auto [DoneText, TotalText] = StringRef(Reply->Body).split(' ');
    unsigned Done = 0, Total = 0;
    if (Progress && to_integer(DoneText, Done) && to_integer(TotalText, Total))
      Progress(Done, Total);
  }
}

/// Adds what the worker printed to the first error, and a reproducer if the
/// fault is not the user's.
static Error report(const Job &J, const Failure &F, StringRef Printed) {
  std::vector<Diagnostic> Diagnostics = F.diagnostics();
  auto First = find_if(Diagnostics, [](const Diagnostic &D) {
    return D.Level == Severity::Error;
  });
  bool IsInternal = F.kind() == FailureKind::Internal;
  if (First != Diagnostics.end() && !Printed.trim().empty()) {
    if (IsInternal)
      First->Message += "; it printed:\n" + Printed.trim().str();
    else if (!StringRef(First->Message).starts_with("undefined symbol"))
      First->Message += "\n" + Printed.trim().str();
  }
  if (IsInternal)
    Diagnostics.push_back(saveReproducer(J));
  return make_error<Failure>(F.kind(), std::move(Diagnostics), F.linkerLogs());
}

static Failure lostWorker(const Job &J, const Twine &Fate, const Twine &Hint) {
  Diagnostic D = diagnose(Severity::Error, "the compiler " + Fate, Hint);
  auto Names = map_range(J.Inputs, [](const Input &In) { return In.Name; });
  D.Module = join(to_vector(Names), " + ");
  return Failure(FailureKind::Internal, {D});
}

/// Some of nvJitLink's errors are only printed, and reach neither its log nor
/// its status.
static Expected<Outcome> addPrinted(const Job &J, Outcome Made,
                                    StringRef Printed) {
  Step S(J);
  for (StringRef Line : split(Printed, '\n')) {
    auto [Text, IsError] = readPrintedLine(Line);
    if (IsError)
      return failIn(J.Opts.Name, "the link failed: " + Text);
    S.log(Text);
  }
  S.mergeInto(Made.Result);
  return Made;
}

Expected<Outcome> nvvmify::executeInWorker(const Job &J,
                                           const Callbacks &Caller) {
  Patience Limit;
  if (Caller.ShouldCancel)
    Limit.ShouldCancel = Caller.ShouldCancel;
  Expected<Worker> W = takeWorker(Limit.ShouldCancel);
  if (!W)
    return W.takeError();
  WorkerProcess &Process = *W->Process;
  unsigned Seconds = timeLimit(J.Opts);
  if (Seconds)
    Limit.Deadline = steady_clock::now() + std::chrono::seconds(Seconds);

  std::string Toolkit;
  std::optional<Message> Reply =
      exchange(Process.socket(), J, Limit, Caller.Progress, Toolkit);
  if (Reply && Reply->What == Message::Result) {
    if (auto Result = expectedToOptional(decodeArtifact(Reply->Body))) {
      std::string Printed = Process.takeOutput();
      giveBack(std::move(*W));
      return addPrinted(J, {std::move(*Result), Toolkit}, Printed);
    }
  } else if (Reply) {
    if (auto Failed = expectedToOptional(decodeFailure(Reply->Body))) {
      std::string Printed = Process.takeOutput();
      ++W->Failures;
      giveBack(std::move(*W));
      return report(J, *Failed, Printed);
    }
  }

  if (Limit.ShouldCancel && Limit.ShouldCancel())
    return cancelled();
  bool IsLate = Limit.Deadline && steady_clock::now() >= *Limit.Deadline;
  std::string Fate = Process.stop();
  StringRef Hint = J.Opts.Raw ? "libNVVM does that on some input; without "
                                "--raw, nvvmify would check and lower it first"
                              : "unless an input is damaged, this is a bug in "
                                "nvvmify or in a library under it";
  if (IsLate) {
    Fate = "did not finish within the time limit of " + utostr(Seconds) + " s";
    Hint = "it may have hung; if the input is just large, raise --timeout";
  } else if (Reply) {
    Fate = "gave a garbled answer";
  }
  return report(J, lostWorker(J, Fate, Hint), Process.takeOutput());
}
