//===- Step.cpp - The record of one step of a job -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Job/Step.h"
#include "Formats/Logs.h"
#include "Support/Errors.h"
#include "Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace nvvmify;

void Step::warn(const Twine &Message, const Twine &Hint, StringRef Module) {
  Notes.Diagnostics.push_back(diagnose(Severity::Warning, Message, Hint));
  Notes.Diagnostics.back().Module = Module;
}

void Step::log(StringRef Text, StringRef Module) {
  if (Text.trim().empty())
    return;
  Notes.Log += Text.rtrim().str() + "\n";
  for (StringRef Warning : readWarnings(Text))
    warn(Warning, "", Module);
}

void Step::dump(const Twine &Name, StringRef Data) {
  if (Opts.DumpDir.empty())
    return;
  // If there is no folder, the write below says so.
  std::ignore = sys::fs::create_directories(Opts.DumpDir);
  if (writeFile((Opts.DumpDir + "/" + Label + "." + Name).str(), Data))
    warn("can't write to the dump folder " + quote(Opts.DumpDir),
         "give a folder that you may write to");
}

void Step::mergeInto(Artifact &Result) const {
  StringSet<> Said;
  for (const Diagnostic &D : Result.Diagnostics)
    Said.insert(D.str());
  for (const Diagnostic &D : Notes.Diagnostics)
    if (Said.insert(D.str()).second)
      Result.Diagnostics.push_back(D);

  for (const StageTime &Time : Notes.Times) {
    auto Same = find_if(Result.Times, [&](const StageTime &Other) {
      return Other.Stage == Time.Stage;
    });
    if (Same == Result.Times.end())
      Result.Times.push_back(Time);
    else
      Same->Seconds += Time.Seconds;
  }

  // Every arch has the same kernels.
  if (Result.Kernels.empty())
    Result.Kernels = Notes.Kernels;
  Result.Renames.insert(Notes.Renames.begin(), Notes.Renames.end());
  append_range(Result.Stats, Notes.Stats);
  Result.Log += Notes.Log;
  appendLogs(Result.Linker, Notes.Linker);
}

Step::Timer::~Timer() {
  std::chrono::duration<double> Taken =
      std::chrono::steady_clock::now() - Start;
  if (S.Opts.Time)
    S.Notes.Times.push_back({Stage.str(), Taken.count()});
}
