//===- FunctionEncoder.h - Function bodies --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BITCODE_FUNCTIONENCODER_H
#define NVVMIFY_LIB_BITCODE_FUNCTIONENCODER_H

#include "Bitcode/Annotations.h"
#include "Bitcode/AttributeTable.h"
#include "Bitcode/MetadataTable.h"
#include "Bitcode/TypeTable.h"
#include "Bitcode/ValueTable.h"

#include <set>

namespace llvm {
class AtomicRMWInst;
class CallInst;
class DbgVariableRecord;
class DILocation;
} // namespace llvm

namespace nvvmify {

/// What function bodies refer to by number.
struct ModuleTables {
  ModuleTables(const llvm::Module &M, Errata Workarounds)
      : Workarounds(Workarounds), Types(Workarounds), Attributes(Workarounds),
        Values(M, Types), Metadata(Values, Workarounds) {}

  const Errata Workarounds;
  TypeTable Types;
  AttributeTable Attributes;
  ValueTable Values;
  MetadataTable Metadata;
  AttachmentFilter Filter;
  std::set<unsigned> MetadataKinds;
};

/// The contents of a function block.
struct FunctionRecords {
  std::vector<Record> LocalMetadata;
  std::vector<Record> Instructions;
  std::vector<Record> Attachments;
  /// An instruction that LLVM 7 lacks, if there is one.
  const llvm::Instruction *Unwritable = nullptr;
};

/// Encodes a function, adding the casts that typed pointers need.
///
/// Call encode() twice. The first call fills the module's tables and numbers
/// the function's values, and its records are worthless. The second, once the
/// tables are complete, gives the real ones.
class FunctionEncoder {
public:
  FunctionEncoder(const llvm::Function &F, ModuleTables &Tables)
      : F(F), Tables(Tables) {}

  FunctionRecords encode();

private:
  unsigned naturalType(const llvm::Value *V);
  TypedValue natural(const llvm::Value *V);
  TypedValue as(const llvm::Value *V, unsigned Type);
  TypedValue operand(const llvm::Value *V);
  TypedValue pointer(const llvm::Value *V, llvm::Type *Pointee);
  unsigned nextID() const { return Tables.Values.size() + NumLocals; }

  void push(Record &R, TypedValue V) const;
  void pushWithType(Record &R, TypedValue V) const;
  void emit(Record R, bool HasResult);
  TypedValue emitCast(TypedValue V, unsigned Type);
  void addOpaqueForm(const llvm::Value *V);

  Record describe(const llvm::Instruction &I);
  Record describeArithmetic(const llvm::Instruction &I);
  Record describeMemory(const llvm::Instruction &I);
  Record describeTerminator(const llvm::Instruction &I);
  Record describeAtomicRMW(const llvm::AtomicRMWInst &RMW);
  Record describeCall(const llvm::CallInst &Call);
  Record call(TypedValue Callee, llvm::FunctionType *Type,
              llvm::ArrayRef<TypedValue> Arguments, unsigned Attributes = 0,
              uint64_t Flags = 0);
  void emitDebugRecord(const llvm::DbgVariableRecord &DVR);
  void attach(const llvm::Instruction &I);

  const llvm::Function &F;
  ModuleTables &Tables;

  /// A value's positions among the locals: with its natural type, and as `i8*`.
  struct Local {
    unsigned Natural = 0;
    unsigned Opaque = 0;
  };
  llvm::DenseMap<const llvm::Value *, Local> Locals;
  llvm::DenseMap<const llvm::Value *, unsigned> Blocks;

  FunctionRecords Out;
  const llvm::DILocation *Location = nullptr;
  unsigned NumLocals = 0;
  unsigned NumInstructions = 0;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_BITCODE_FUNCTIONENCODER_H
