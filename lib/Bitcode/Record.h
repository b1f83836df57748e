//===- Record.h - A bitcode record ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BITCODE_RECORD_H
#define NVVMIFY_LIB_BITCODE_RECORD_H

#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <tuple>

namespace nvvmify {

/// An unabbreviated record. Tables collect these while the module is walked,
/// since bitcode defines everything ahead of its use.
struct Record {
  unsigned Code = 0;
  llvm::SmallVector<uint64_t, 6> Operands;

  friend bool operator<(const Record &A, const Record &B) {
    return std::tie(A.Code, A.Operands) < std::tie(B.Code, B.Operands);
  }
};

/// Bitcode's form of a signed number: the magnitude, then the sign in bit 0.
inline uint64_t encodeSigned(int64_t Number) {
  auto Bits = static_cast<uint64_t>(Number);
  return Number >= 0 ? Bits << 1 : (-Bits << 1) | 1;
}

} // namespace nvvmify

#endif // NVVMIFY_LIB_BITCODE_RECORD_H
