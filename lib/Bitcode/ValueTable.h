//===- ValueTable.h - Globals and constants -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BITCODE_VALUETABLE_H
#define NVVMIFY_LIB_BITCODE_VALUETABLE_H

#include "Bitcode/Record.h"
#include "Bitcode/Signatures.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

#include <vector>

namespace llvm {
class Constant;
class GlobalObject;
class InlineAsm;
class Module;
} // namespace llvm

namespace nvvmify {

class TypeTable;

/// A numbered value, and the number of its type.
struct TypedValue {
  unsigned ID = 0;
  unsigned Type = 0;
};

/// Numbers the module-level values: variables, functions, then all constants.
class ValueTable {
public:
  ValueTable(const llvm::Module &M, TypeTable &Types);

  /// \p C with the type that LLVM 7 gives it, which for a global or a
  /// getelementptr has a real pointee.
  TypedValue natural(const llvm::Constant *C);

  /// The number of \p C, cast to the type numbered \p Type if need be.
  unsigned as(const llvm::Constant *C, unsigned Type);

  /// The number of \p C, with `i8*` for a pointer.
  unsigned id(const llvm::Constant *C);

  unsigned inlineAsm(const llvm::InlineAsm *Asm);

  /// A function to write. Source is null for an intrinsic that stands in for an
  /// instruction or a debug record.
  struct FunctionEntry {
    LegacySignature Legacy;
    const llvm::Function *Source;
    unsigned ID;
  };
  const std::vector<FunctionEntry> &functions() const { return Functions; }
  const FunctionEntry &function(const llvm::Function *F) const;
  const FunctionEntry &standIn(llvm::StringRef Name) const;

  unsigned size() const { return NumValues; }

  /// The contents of the constants block.
  const std::vector<Record> &records() const { return Records; }

  /// Whether every constant so far exists in LLVM 7.
  bool isComplete() const { return Complete; }

private:
  void declareStandIns(const llvm::Module &M);
  Record describe(const llvm::Constant *C);
  unsigned add(unsigned Type, Record R);

  TypeTable &Types;
  llvm::DenseMap<const llvm::Value *, TypedValue> Known;
  llvm::DenseMap<std::pair<unsigned, unsigned>, unsigned> Casts;
  std::vector<FunctionEntry> Functions;
  llvm::StringMap<size_t> StandIns;
  std::vector<Record> Records;
  unsigned NumValues = 0;
  unsigned CurrentType = ~0U;
  bool Complete = true;
};

/// The bitcode numbers of a cast and of a binary operator.
unsigned encodeCast(unsigned Opcode);
unsigned encodeBinary(unsigned Opcode);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BITCODE_VALUETABLE_H
