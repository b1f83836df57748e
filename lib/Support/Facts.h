//===- Facts.h - Working with launch facts --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_FACTS_H
#define NVVMIFY_LIB_SUPPORT_FACTS_H

#include "Support/Shape.h"

namespace nvvmify {

/// A parameter, and an offset into it in bytes.
using Place = std::pair<unsigned, unsigned>;

/// As facts spell it: "2", or "2+8" for a field.
std::string placeName(Place At, bool IsField);

void addFacts(Specialization &S, Place At, bool IsField,
              Specialization::Part P);

/// Adds to \p S what it doesn't say, and \p Earlier does.
void fillIn(Specialization &S, Specialization Earlier);

inline constexpr unsigned MaxMergedBlocks = 32;

/// What the facts `coarsen` and `vector` come to.
struct Merging {
  unsigned Blocks = 1, Axis = 0, Threads = 1;

  static Merging of(const Specialization &S);

  /// Each block that is left over runs by itself.
  Dim3 shrink(Dim3 Grid) const {
    unsigned &Extent = extent(Grid, Axis);
    Extent = Extent / Blocks + Extent % Blocks;
    return Grid;
  }
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_FACTS_H
