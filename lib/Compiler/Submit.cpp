//===- Submit.cpp - A job's way through the cache and a worker ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cache/Key.h"
#include "Cache/Store.h"
#include "Job/Job.h"
#include "Job/Step.h"
#include "Toolkit/Discovery.h"
#include "Worker/Pool.h"

using namespace llvm;
using namespace nvvmify;

/// Warnings on this machine's set-up, which a cache entry must not remember.
static std::vector<Diagnostic> discoveryWarnings(const Job &J) {
  std::vector<Piece> Pieces = piecesFor(J);
  if (Pieces.empty())
    return {};
  std::optional<Location> Where =
      expectedToOptional(locate(Pieces.front(), J.Opts));
  return Where ? Where->Warnings : std::vector<Diagnostic>();
}

Expected<Artifact> Job::submit(const ProgressCallback &Progress) const {
  Step Lookup(*this);
  std::optional<CacheKey> Key;
  std::optional<Artifact> Result;
  if (Opts.Cache.value_or(true) && Opts.DumpDir.empty() &&
      Opts.TimeTrace.empty()) {
    Step::Timer Timer(Lookup, "cache");
    if ((Key = cacheKey(*this)))
      Result = loadFromCache(*Key, Opts);
  }

  if (!Result) {
    Expected<Artifact> Made = Opts.Isolate.value_or(false)
                                  ? executeInWorker(*this, Progress)
                                  : execute(Progress);
    if (!Made) {
      Failure Failed = Failure::take(Made.takeError());
      std::vector<Diagnostic> All = Failed.diagnostics();
      append_range(All, discoveryWarnings(*this));
      return make_error<Failure>(Failed.kind(), std::move(All));
    }
    Result = std::move(*Made);
    // A header may have changed while it was being compiled.
    if (Key && (!count(InputKind::CUDA) || Key == cacheKey(*this)))
      storeInCache(*Key, *Result, Opts);
  }
  Result->Times.insert(Result->Times.begin(), Lookup.Notes.Times.begin(),
                       Lookup.Notes.Times.end());
  append_range(Result->Diagnostics, discoveryWarnings(*this));
  return std::move(*Result);
}
