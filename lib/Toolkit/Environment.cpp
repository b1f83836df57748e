//===- Environment.cpp - The variables that NVIDIA's libraries read -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Few of these are documented. test/Cache/environment.test watches what each
// installed toolkit asks for, and fails if that is not covered here.
//
//===----------------------------------------------------------------------===//

#include "Toolkit/Environment.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <unistd.h>

using namespace llvm;

static constexpr const char *LeadToFiles[] = {"AS_SECURE_LOG_FILE=",
                                              "CAN_FINALIZE_DEBUG=",
                                              "DUMP_KNOBS_TO_FILE=",
                                              "EDG_",
                                              "NVJITLINK_TRACE_MESSAGES=",
                                              "NVRTC_APPEND_FLAGS=",
                                              "NVRTCWIZ="};

static constexpr const char *ShapeOutput[] = {
    "CUDA_DISABLE_", "CUDA_FORCE_", "LIBNVVM_", "LLVM_OVERRIDE_PRODUCER=",
    "NVJITLINK_",    "NVRTC_",      "NVVM_",    "NV_NVVM_"};

static constexpr uint64_t bitFor(const char *Setting) {
  return Setting[0] ? uint64_t{1} << ((Setting[0] * 7U + Setting[1]) % 64) : 0;
}

/// Each cache hit reads the environment. This rules out most settings at once.
static constexpr uint64_t Openings = [] {
  uint64_t Bits = 0;
  for (const char *Start : LeadToFiles)
    Bits |= bitFor(Start);
  for (const char *Start : ShapeOutput)
    Bits |= bitFor(Start);
  return Bits;
}();

std::optional<std::string> nvvmify::libraryEnvironment() {
  SmallVector<StringRef> Found;
  for (char **Each = environ; Each && *Each; ++Each) {
    if (!(Openings & bitFor(*Each)))
      continue;
    auto Matches = [Setting = StringRef(*Each)](StringRef Start) {
      return Setting.starts_with(Start);
    };
    if (any_of(LeadToFiles, Matches))
      return std::nullopt;
    if (any_of(ShapeOutput, Matches))
      Found.emplace_back(*Each);
  }
  sort(Found);
  return join(Found, StringRef("\0", 1));
}
