//===- Emitter.h - What the kinds of statement share ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A kernel is a list of statements. Each takes operands, does one thing, and
// stores what it computed to a place of its own in `out`, so that the first
// wrong word points to the statement at fault.
//
// New operands come from tables of awkward values, at an index that depends on
// `in`: no optimizer can fold them, and each input tries other combinations.
//
// A seed must give the same kernel under every compiler, so no function call
// here may have two arguments that draw random numbers.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_GENERATOR_EMITTER_H
#define NVVMIFY_TOOLS_DEV_FUZZ_GENERATOR_EMITTER_H

#include "Case.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"

#include <random>

namespace fuzz {

enum Space : unsigned {
  Generic = 0,
  Global = 1,
  Shared = 3,
  ReadOnly = 4,
  Local = 5
};

/// The second is for merging, which leaves some of its blocks over.
inline constexpr Launch TeamGrid = {2, 64}, WideGrid = {7, 16};
/// A thread hashes into the first of its words. The others are for teamwork.
inline constexpr unsigned WordsPerThread =
                              OutWords / (TeamGrid.Blocks * TeamGrid.Threads),
                          HashedWords = 12;

class Emitter : public llvm::IRBuilder<llvm::NoFolder> {
public:
  Emitter(llvm::Module &M, uint64_t Seed)
      : IRBuilder(M.getContext()), M(M), DL(M.getDataLayout()), Seed(Seed),
        Random(Seed) {}

  llvm::Module &M;
  const llvm::DataLayout &DL;

  /// \name Choices
  /// @{
  unsigned below(unsigned Limit) { return Random() % Limit; }
  unsigned between(unsigned Low, unsigned High) {
    return Low + below(High - Low + 1);
  }
  bool oneIn(unsigned Odds) { return below(Odds) == 0; }
  template <typename T> T pick(std::initializer_list<T> Choices) {
    return Choices.begin()[below(Choices.size())];
  }
  /// @}

  /// \name Types and constants
  /// @{
  llvm::IntegerType *integerType();
  llvm::Type *floatType();
  llvm::Type *scalarType();
  llvm::FixedVectorType *vectorOf(llvm::Type *Element);
  /// A scalar or vector type, often that of an earlier value.
  llvm::Type *integersType();
  llvm::Type *floatsType();
  llvm::Type *aggregateType(unsigned Depth = 2);
  llvm::Type *anyType(unsigned Depth = 2);
  llvm::Constant *constant(llvm::Type *T);
  /// @}

  /// \name Values
  /// @{
  /// An i32 below \p Limit that depends on the input.
  llvm::Value *index(unsigned Limit);
  /// An earlier value, a new one or a constant. Its bits are well defined.
  llvm::Value *operand(llvm::Type *T);
  /// The same, except that the bits of a NaN may be unspecified.
  llvm::Value *number(llvm::Type *T);
  /// \p V with one quiet NaN in place of any.
  llvm::Value *settle(llvm::Value *V);

  /// Makes \p V part of the result.
  void observe(llvm::Value *V);
  /// Offers \p V to later statements, and usually observes it.
  void define(llvm::Value *V);
  /// The same for a result of floating-point arithmetic.
  void defineNumber(llvm::Value *V);
  /// @}

  /// \name Objects
  /// @{
  /// A new name for a global, often one that PTX can't spell.
  std::string symbol();
  llvm::GlobalVariable *table(llvm::Constant *Contents);
  llvm::AllocaInst *local(llvm::Type *T, unsigned InSpace = Generic);
  /// Writable memory with unknown contents, in one of \p Spaces.
  llvm::Value *object(llvm::Type *T, llvm::Align Alignment,
                      std::initializer_list<unsigned> Spaces);
  /// @}

  /// \name Threads
  /// @{
  Launch Grid = TeamGrid;
  /// Whether the kernel runs on that grid. Objects are then private to a
  /// thread, indices differ between threads, and observations are hashed.
  bool IsTeam = false;
  llvm::Value *threadInBlock();
  llvm::Value *threadInGrid();
  /// The word \p Index of the part of `out` that the grid's \p Thread has.
  llvm::Value *wordOf(llvm::Value *Thread, unsigned Index);
  /// @}

  /// \name Structure
  /// @{
  void statement();
  /// A few statements, unless the kernel is long enough.
  void statements();
  /// Forgets the values that \p Body defines, as they won't dominate the rest.
  void scope(llvm::function_ref<void()> Body);
  llvm::BasicBlock *block();
  /// Emits a function that takes `out`, `in` and then \p Parameters.
  llvm::Function *function(llvm::Type *Result,
                           llvm::ArrayRef<llvm::Type *> Parameters,
                           llvm::function_ref<void(llvm::Function &)> Body,
                           bool IsVarArg = false);
  /// Whether the code being built may be reached through a function pointer, or
  /// from another module.
  bool StaysACall = false;
  /// Calls what function() made.
  llvm::CallInst *call(llvm::FunctionCallee Callee,
                       llvm::ArrayRef<llvm::Value *> Arguments);
  /// @}

private:
  struct Known {
    llvm::Value *V;
    bool HasExactBits;
  };

  llvm::APInt randomBits(unsigned Width);
  llvm::APInt integerBits(unsigned Width);
  llvm::APFloat floatValue(const llvm::fltSemantics &Semantics);
  llvm::Type *earlierType(llvm::function_ref<bool(llvm::Type *)> Fits);
  Known find(llvm::Type *T);
  void hash(llvm::Value *V);
  llvm::Argument *parameter(unsigned Index) {
    return GetInsertBlock()->getParent()->getArg(Index);
  }

  uint64_t Seed;
  std::mt19937_64 Random;
  std::vector<Known> Values;
  uint64_t OutBytes = 0;
  unsigned Hashes = 0;
  unsigned Symbols = 0;
  unsigned Statements = 0;
};

/// Each emits one statement of its kind.
void emitInteger(Emitter &E);
void emitFloat(Emitter &E);
void emitVector(Emitter &E);
void emitAggregate(Emitter &E);
void emitMemory(Emitter &E);
void emitAtomic(Emitter &E);
void emitControlFlow(Emitter &E);
void emitCall(Emitter &E);
void emitVolatile(Emitter &E);
void emitOwnLibc(Emitter &E);
/// All threads of a block must reach this one together.
void emitTeamwork(Emitter &E);
/// A statement under tests of the thread's index, as of bounds.
void emitBounded(Emitter &E);

/// Gives the module's definitions their parts and linkages; see Parts.h.
void spreadOverModules(Emitter &E);

/// Bytes with known contents, aligned to 16, in one of a list of spaces.
struct Buffer {
  Buffer(Emitter &E, unsigned MinSize, std::initializer_list<unsigned> Spaces);

  /// A place for \p Bytes bytes, which often depends on the input.
  llvm::Value *place(unsigned Bytes, llvm::Align Alignment) const;
  void observe() const;

  Emitter &E;
  unsigned Size;
  llvm::Value *Start;
};

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_GENERATOR_EMITTER_H
