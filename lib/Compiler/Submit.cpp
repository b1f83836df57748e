//===- Submit.cpp - A job's way through the cache and a worker ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Submit.h"
#include "Cache/Key.h"
#include "Cache/Store.h"
#include "Compiler/InProcess.h"
#include "Job/Step.h"
#include "Support/Errors.h"
#include "Support/Exit.h"
#include "Support/OwnFile.h"
#include "Toolkit/Discovery.h"
#include "Worker/Pool.h"
#include "Worker/Process.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace nvvmify;

/// Tells one build of nvvmify, and of its LLVM, from another of the same
/// version.
static const std::string &ownIdentity() {
  static const std::string &Identity = *[] {
    std::string Own = ownFile(),
                LLVM =
                    fileHolding(reinterpret_cast<void *>(&sys::fs::getUmask));
    return new std::string(fileIdentity(Own) +
                           (LLVM == Own ? "" : fileIdentity(LLVM)));
  }();
  return Identity;
}

// An upgrade may replace the files before the first compile.
[[maybe_unused]] static const std::string &IdentityAtLoad = ownIdentity();

static std::string workerIdentity() {
  return fileIdentity(expectedToOptional(findWorker()).value_or(""));
}

namespace {
/// A job's place in the cache, as things stood before it ran.
class CacheSlot {
public:
  CacheSlot(Step &S, ArrayRef<std::shared_ptr<const Location>> Pieces)
      : J(S.J) {
    if (!J.Opts.Cache.value_or(true) || !J.Opts.DumpDir.empty() ||
        !J.Opts.TimeTrace.empty())
      return;
    Step::Timer Timer(S, "cache");
    Toolkit = toolkitIdentity(J, Pieces);
    if ((Key = currentKey()))
      Known = loadFromCache(*Key, J.Opts);
  }

  /// Stores the result only if the key describes how it came about.
  void store(const Outcome &Made) const {
    if (!Key || Made.Toolkit.empty())
      return;
    // A worker searches for itself, and may have found newer files.
    if (Made.Toolkit != Toolkit)
      forgetLocations();
    else if (currentKey() == Key)
      storeInCache(*Key, Made.Result, J.Opts);
  }

  std::optional<Artifact> Known;

private:
  std::optional<CacheKey> currentKey() const {
    return J.Opts.Isolate.value_or(false)
               ? cacheKey(J, workerIdentity(), Toolkit)
               : cacheKey(J, ownIdentity(), Toolkit);
  }

  const Job &J;
  std::string Toolkit;
  std::optional<CacheKey> Key;
};
} // namespace

/// Runs a job that asked for no worker in one all the same.
static Expected<Artifact> compileInStandIn(const Job &J,
                                           const Callbacks &Caller) {
  if (!hasWorker())
    return fail(
        FailureKind::Usage,
        Twine("this process ") +
            (isExiting() ? "is exiting" : "was forked during a compile") +
            ", so it can compile only in a worker, and finds none",
        "name the nvvmify command in NVVMIFY_WORKER");
  Job Isolated = J;
  Isolated.Opts.Isolate = true;
  Isolated.Opts.Timeout = 0;
  return submit(std::move(Isolated), Caller);
}

Expected<Artifact> nvvmify::submit(Job Given, Callbacks Caller) {
  bool IsCancelled = false;
  CancelCallback Ask = std::move(Caller.ShouldCancel);
  Caller.ShouldCancel = [&] {
    return IsCancelled = IsCancelled || (Ask && Ask());
  };
  if (Caller.ShouldCancel())
    return cancelled();

  auto J = std::make_shared<const Job>(std::move(Given));
  Step Lookup(*J);
  auto Pieces = locateAll(J->pieces(), J->Opts);
  CacheSlot Slot(Lookup, Pieces);

  std::optional<Artifact> &Result = Slot.Known;
  // These are on this machine's set-up, which a cache entry must not remember.
  ArrayRef<Diagnostic> Warnings;
  if (!Pieces.empty() && Pieces.front())
    Warnings = Pieces.front()->Warnings;

  if (!Result) {
    std::optional<Expected<Outcome>> Made = J->Opts.Isolate.value_or(false)
                                                ? executeInWorker(*J, Caller)
                                                : executeInProcess(J, Caller);
    if (!Made)
      return compileInStandIn(*J, Caller);
    if (!*Made) {
      Failure Failed = Failure::take(Made->takeError());
      std::vector<Diagnostic> All = Failed.diagnostics();
      append_range(All, Warnings);
      return make_error<Failure>(Failed.kind(), std::move(All),
                                 Failed.linkerLogs());
    }
    Slot.store(**Made);
    Result = std::move((*Made)->Result);
  }
  Result->Times.insert(Result->Times.begin(), Lookup.Notes.Times.begin(),
                       Lookup.Notes.Times.end());
  append_range(Result->Diagnostics, Warnings);
  return std::move(*Result);
}
