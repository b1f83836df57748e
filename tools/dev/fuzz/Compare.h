//===- Compare.h - Comparing a compiled case with its original ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_COMPARE_H
#define NVVMIFY_TOOLS_DEV_FUZZ_COMPARE_H

#include "Route.h"

namespace fuzz {

/// How many inputs a kernel runs on, unless its case has an EXPECT line.
inline constexpr unsigned InputRounds = 8;

enum class Outcome {
  /// The results are right or, for a route that runs nothing, there is a cubin.
  Passed,
  /// The results differ, or the compile or the run failed.
  Failed,
  /// The original has no one right result.
  Undefined,
  /// The interpreter or the GPU lacks an operation.
  Skipped,
};

struct Verdict {
  std::string Kernel;
  Outcome Result = Outcome::Passed;
  std::string Reason;
};

/// A verdict for each kernel, or for those up to one that loses the GPU.
std::vector<Verdict> compare(const Case &C, const Route &R);

/// The original's result for each input, which \p Trials runs must agree on.
llvm::Expected<std::vector<Words>>
referenceResults(const llvm::Function &Kernel, Launch Grid, unsigned Trials);

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_COMPARE_H
