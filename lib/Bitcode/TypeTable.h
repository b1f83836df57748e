//===- TypeTable.h - LLVM 7's view of types -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BITCODE_TYPETABLE_H
#define NVVMIFY_LIB_BITCODE_TYPETABLE_H

#include "Bitcode/Record.h"
#include "Support/Errata.h"

#include "llvm/ADT/DenseMap.h"

#include <map>
#include <vector>

namespace llvm {
class Type;
} // namespace llvm

namespace nvvmify {

/// Numbers types. Every opaque pointer is `i8*` in its address space; where a
/// real pointee is needed, callers spell it with llvm::TypedPointerType.
///
/// half, bfloat and fp128 are written as integers of their width. Legalization
/// leaves no arithmetic on them, and moving them needs only their bits.
class TypeTable {
public:
  explicit TypeTable(Errata Workarounds) : Workarounds(Workarounds) {}

  unsigned id(llvm::Type *T);
  unsigned pointerTo(llvm::Type *Pointee, unsigned AddressSpace);

  /// Whether LLVM 7 gets \p T as a floating-point type.
  bool isFloat(const llvm::Type *T) const;

  /// The contents of the type block.
  std::vector<Record> records() const;

  /// Whether every type so far exists in LLVM 7.
  bool isComplete() const { return Complete; }

private:
  Record describe(llvm::Type *T);

  const Errata Workarounds;
  llvm::DenseMap<llvm::Type *, unsigned> IDs;
  /// Types that LLVM 22 tells apart may be one type here.
  std::map<Record, unsigned> Structural;
  std::vector<Record> Records;
  unsigned NumTypes = 0;
  bool Complete = true;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_BITCODE_TYPETABLE_H
