//===- Step.h - The record of one step of a job ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_JOB_STEP_H
#define NVVMIFY_LIB_JOB_STEP_H

#include "Job/Job.h"

#include "llvm/Support/TimeProfiler.h"

#include <chrono>

namespace nvvmify {

/// Steps may run at the same time, so each keeps its own notes. They are merged
/// in a fixed order, which makes the result independent of the threads.
class Step {
public:
  /// \p Label starts the names of the step's files in the dump folder.
  explicit Step(const Job &J, std::string Label = "")
      : J(J), Opts(J.Opts), Label(std::move(Label)) {}

  const Job &J;
  const Options &Opts;
  /// Everything for the job's result but its data.
  Artifact Notes;
  /// Cleared if the result hinged on something that no cache key holds.
  bool IsRepeatable = true;

  void warn(const llvm::Twine &Message, const llvm::Twine &Hint = "",
            llvm::StringRef Module = "");

  /// Adds to the log, and reports the warnings that \p Text has.
  void log(llvm::StringRef Text, llvm::StringRef Module = "");

  /// Writes a file to the dump folder, if there is one.
  void dump(const llvm::Twine &Name, llvm::StringRef Data);

  /// Adds the notes to \p Result. Repeats go, and times add up.
  void mergeInto(Artifact &Result) const;

  /// Times a stage for as long as it lives.
  class Timer {
  public:
    Timer(Step &S, llvm::StringRef Stage)
        : S(S), Stage(Stage), Trace(Stage, S.Label) {}
    ~Timer();

  private:
    Step &S;
    llvm::StringRef Stage;
    llvm::TimeTraceScope Trace;
    std::chrono::steady_clock::time_point Start =
        std::chrono::steady_clock::now();
  };

private:
  std::string Label;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_JOB_STEP_H
