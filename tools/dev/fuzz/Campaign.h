//===- Campaign.h - Comparing many cases at once --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_CAMPAIGN_H
#define NVVMIFY_TOOLS_DEV_FUZZ_CAMPAIGN_H

#include "Route.h"

#include <functional>

namespace fuzz {

struct Job {
  /// What messages and saved files call the case.
  std::string Name;
  std::function<llvm::Expected<Case>(llvm::LLVMContext &)> Load;
  /// An index into the campaign's routes.
  unsigned RouteIndex = 0;
};

struct Campaign {
  std::vector<Route> Routes;
  std::vector<Job> Jobs;
  unsigned Processes = 1;
  /// If not zero, no job starts after this many seconds.
  unsigned Seconds = 0;
  /// If not empty, the folder that gets a reduced case for each failure.
  std::string SaveTo;

  /// Prints each kernel that does not pass, and then a table of outcomes.
  /// Returns how many failed.
  llvm::Expected<unsigned> run() const;
};

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_CAMPAIGN_H
