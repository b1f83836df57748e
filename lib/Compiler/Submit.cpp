//===- Submit.cpp - A job's way through the cache and a worker ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Submit.h"
#include "Cache/Key.h"
#include "Cache/Store.h"
#include "Compiler/Execute.h"
#include "Job/Step.h"
#include "Support/OwnFile.h"
#include "Toolkit/Discovery.h"
#include "Worker/Pool.h"
#include "Worker/Process.h"

using namespace llvm;
using namespace nvvmify;

/// Warnings on this machine's set-up, which a cache entry must not remember.
static std::vector<Diagnostic> discoveryWarnings(const Job &J) {
  std::vector<Piece> Pieces = J.pieces();
  if (Pieces.empty())
    return {};
  std::optional<Location> Where =
      expectedToOptional(locate(Pieces.front(), J.Opts));
  return Where ? Where->Warnings : std::vector<Diagnostic>();
}

/// Tells one build of nvvmify from another of the same version.
static std::string buildIdentity(const Options &Opts) {
  if (Opts.Isolate.value_or(false))
    return fileIdentity(expectedToOptional(findWorker()).value_or(""));
  static const std::string &Own = *new std::string(fileIdentity(ownFile()));
  return Own;
}

Expected<Artifact> nvvmify::submit(const Job &J,
                                   const ProgressCallback &Progress) {
  const Options &Opts = J.Opts;
  Step Lookup(J);
  std::optional<CacheKey> Key;
  std::optional<Artifact> Result;
  if (Opts.Cache.value_or(true) && Opts.DumpDir.empty() &&
      Opts.TimeTrace.empty()) {
    Step::Timer Timer(Lookup, "cache");
    if ((Key = cacheKey(J, buildIdentity(Opts))))
      Result = loadFromCache(*Key, Opts);
  }

  if (!Result) {
    Expected<Artifact> Made = Opts.Isolate.value_or(false)
                                  ? executeInWorker(J, Progress)
                                  : execute(J, Progress);
    if (!Made) {
      Failure Failed = Failure::take(Made.takeError());
      std::vector<Diagnostic> All = Failed.diagnostics();
      append_range(All, discoveryWarnings(J));
      return make_error<Failure>(Failed.kind(), std::move(All));
    }
    Result = std::move(*Made);
    // A header may have changed while it was being compiled.
    if (Key &&
        (!J.count(InputKind::CUDA) || Key == cacheKey(J, buildIdentity(Opts))))
      storeInCache(*Key, *Result, Opts);
  }
  Result->Times.insert(Result->Times.begin(), Lookup.Notes.Times.begin(),
                       Lookup.Notes.Times.end());
  append_range(Result->Diagnostics, discoveryWarnings(J));
  return std::move(*Result);
}
