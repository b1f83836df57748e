//===- InProcess.cpp - A job in its caller's process ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// NVIDIA's compilers can't be interrupted. So a caller that cancels leaves the
// job's thread behind, which stops before its next step.
//
//===----------------------------------------------------------------------===//

#include "Compiler/InProcess.h"
#include "Compiler/Execute.h"
#include "Support/Errors.h"
#include "Support/Fork.h"
#include "Support/Tasks.h"
#include "Worker/Process.h"

#include <atomic>
#include <mutex>

using namespace llvm;
using namespace nvvmify;

/// The runs that go on although their callers have left.
static std::atomic<int> Abandoned;

namespace {
/// What a job's thread shares with its caller.
class Run {
public:
  Run(std::shared_ptr<const Job> J, const ProgressCallback &Progress)
      : J(std::move(J)), Progress(Progress) {}
  Run(const Run &) = delete;
  Run &operator=(const Run &) = delete;
  ~Run() {
    Abandoned -= CallerHasLeft;
    if (Made)
      consumeError(Made->takeError());
  }

  void execute() {
    auto Tell = [this](unsigned Done, unsigned Total) {
      Uninterruptible InCallersCode;
      std::lock_guard Guard(ProgressLock);
      if (!CallerHasLeft && Progress)
        Progress(Done, Total);
    };
    // The child of a fork needs a worker, unless the fork waits.
    CompilerInUse InUse(/*HoldsOffFork=*/!hasWorker());
    if (!isExiting())
      Made.emplace(nvvmify::execute(
          *J, {Tell, [this] { return CallerHasLeft || isExiting(); }}));
  }

  /// After this, none of the caller's code is called.
  void leave() {
    std::lock_guard Guard(ProgressLock);
    CallerHasLeft = true;
    ++Abandoned;
  }

  std::optional<Expected<Outcome>> Made;

private:
  std::shared_ptr<const Job> J;
  const ProgressCallback &Progress;
  std::mutex ProgressLock;
  std::atomic<bool> CallerHasLeft = false;
};
} // namespace

std::optional<Expected<Outcome>>
nvvmify::executeInProcess(std::shared_ptr<const Job> J,
                          const Callbacks &Caller) {
  // Some of NVIDIA's compilers would wait for an abandoned run to end.
  if (wasForkedDuringCompile() || isExiting() || (Abandoned > 0 && hasWorker()))
    return std::nullopt;
  // By now LLVM has registered its destructors.
  if (static std::atomic<bool> IsWatching; !IsWatching.exchange(true))
    watchForExit();
  auto Shared = std::make_shared<Run>(std::move(J), Caller.Progress);
  bool HasEnded = runOrLeave([Shared] { Shared->execute(); },
                             [&] {
                               return isExiting() || (Caller.ShouldCancel &&
                                                      Caller.ShouldCancel());
                             });
  if (!HasEnded)
    Shared->leave();
  if (isExiting())
    return std::nullopt;
  if (!HasEnded)
    return cancelled();
  return std::move(Shared->Made);
}
