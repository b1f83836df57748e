//===- Job.h - One request to the compiler --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every door to the compiler makes a Job. Its encoding is the request to a
// worker, the content of a reproducer, and most of the cache key.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_JOB_JOB_H
#define NVVMIFY_LIB_JOB_JOB_H

#include "Support/Errata.h"
#include "Toolkit/Discovery.h"
#include "nvvmify/Artifact.h"
#include "nvvmify/Options.h"

namespace nvvmify {

enum class Action { Compile, Check, Verify };

inline bool dropsVariables(const Options &Opts) {
  return Opts.OptimizeUnusedVariables || !Opts.VariablesUsed.empty();
}

/// The current GPU's arch, for a user who gave none. If there is no GPU, the
/// hint shows \p Example.
llvm::Expected<Arch> currentArch(llvm::StringRef Example);

struct Job {
  Action What = Action::Compile;
  OutputKind Output = OutputKind::Cubin;
  /// With at least one arch.
  Options Opts;
  /// Decoded, and each of a known kind.
  std::vector<Input> Inputs;

  static llvm::Expected<Job> create(Action What, OutputKind Output,
                                    Options Opts, std::vector<Input> Inputs);

  /// Checks that the inputs, options and output fit each other.
  llvm::Error validate() const;

  /// Whether to work around \p E.
  bool has(Erratum E) const { return Errata(Opts).has(E); }

  size_t count(InputKind Kind) const;

  /// The number of separate compiles: one for all IR, and one for each source.
  size_t countUnits() const;

  /// Whether some inputs are compiled already.
  bool hasCompiledInputs() const;

  bool needsLink() const;
  /// Whether the inputs are only IR, or one PTX file that is a whole program.
  bool isWhole() const;
  bool usesLTO() const;

  /// From sm_100 on, ptxas 12.9 to 13.2 fails on the debug info that LTO makes
  /// of several units. Those that come as source are linked without LTO.
  bool hasUnmergeableDebugInfo() const;

  /// The pieces of CUDA that may shape the result.
  std::vector<Piece> pieces() const;
};

/// The caller's side of a job that runs.
struct Callbacks {
  ProgressCallback Progress;
  CancelCallback ShouldCancel;
};

/// What a job gave, in whichever process it ran.
struct Outcome {
  Artifact Result;
  /// That process's toolkitIdentity, or "" if the result must not be cached.
  std::string Toolkit;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_JOB_JOB_H
