//===- Guard.h - The launches that a variant is right for -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_ADAPT_GUARD_H
#define NVVMIFY_LIB_ADAPT_GUARD_H

#include "Support/Profile.h"

#include "llvm/ADT/SmallVector.h"

namespace nvvmify {

/// All that matters of one launch.
struct Observation {
  Dim3 Grid, Block;
  /// For each slot of the Profile: an integer, read as signed, or an address.
  llvm::SmallVector<int64_t, 16> Values = {};
  /// Whether no buffer that is written overlaps another.
  bool AreApart = false;
  /// A hash of the constant memory that the kernel uses, as far as its contents
  /// are known. Zero if none are.
  uint64_t Constants = 0;
};

/// How a variant is compiled, beyond the facts.
struct Recipe {
  Merging How = {};
  unsigned Unroll = 0, Registers = 0;
  /// More facts can be slower, so one variant does without the integers.
  bool UsesIntegers = true;
};

struct Guard {
  /// The guard of just this launch.
  static Guard of(const Profile &P, const Observation &Launch);

  /// A launch that allows better code is not admitted either.
  bool admits(const Observation &Launch) const;

  /// Whether the two differ only in integers, constants and the grid.
  bool isKinOf(const Guard &Other) const;

  /// Gives up what doesn't also hold for \p Other, but for the sign of an
  /// integer, whether it fits 31 bits, and its low zeros.
  void widen(const Guard &Other);

  Specialization facts(const Profile &P, const Recipe &R) const;

  struct Bound {
    int64_t Least = INT64_MIN, Most = INT64_MAX;
    /// A power of two.
    int64_t Multiple = 1;
    /// An address is either aligned for the widest access, or not.
    bool IsAddress = false;
  };
  std::vector<Bound> Bounds;
  Dim3 Block;
  std::optional<Dim3> Grid;
  bool AreApart = false;
  bool IsWidened = false;
  /// In a widened guard, zero admits any.
  uint64_t Constants = 0;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_ADAPT_GUARD_H
