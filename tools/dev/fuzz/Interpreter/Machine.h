//===- Machine.h - The interpreter's state --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_INTERPRETER_MACHINE_H
#define NVVMIFY_TOOLS_DEV_FUZZ_INTERPRETER_MACHINE_H

#include "Interpreter/Interpreter.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

#include <map>
#include <random>

namespace fuzz {

/// A scalar of any type.
struct Lane {
  llvm::APInt Bits;
  bool Poison = false;
};

/// A value, as its scalars in order. Vectors and aggregates are flattened.
using Lanes = llvm::SmallVector<Lane, 1>;

unsigned countLanes(llvm::Type *T);

/// Keeps the first fault of a run, and makes the run's choices. After a fault,
/// operations give arbitrary values of the right shape until the run stops.
class Referee {
public:
  explicit Referee(uint64_t Choices) : Random(Choices) {}

  llvm::APInt arbitrary(unsigned Width);

  void undefined(const llvm::Twine &What) { stop(Fault::Undefined, What); }
  void unsupported(const llvm::Twine &What) { stop(Fault::Unsupported, What); }
  bool stopped() const { return First.has_value(); }
  llvm::Error takeFault();

  /// The bits of a lane that must not be poison, such as an address.
  const llvm::APInt &defined(const Lane &L, llvm::StringRef Use);

  /// The instruction that a fault is blamed on.
  const llvm::Instruction *Current = nullptr;

private:
  void stop(Fault::Cause Why, const llvm::Twine &What);

  std::mt19937_64 Random;
  std::optional<Fault> First;
};

/// A place that is read or written, with what the code claims about it.
struct Address {
  Lane Pointer;
  unsigned Space = 0;
  llvm::Align Alignment;

  Address operator+(uint64_t Offset) const {
    return {{Pointer.Bits + Offset, Pointer.Poison},
            Space,
            llvm::commonAlignment(Alignment, Offset)};
  }
};

/// All address spaces, as one range of addresses that fit 32 bits.
class Memory {
public:
  Memory(const llvm::DataLayout &DL, Referee &Ref) : DL(DL), Ref(Ref) {}

  /// A block with arbitrary contents, aligned as asked and no better.
  uint64_t allocate(uint64_t Size, llvm::Align Alignment, unsigned Space);
  void release(uint64_t Base) { Blocks.erase(Base); }
  void makeConstant(uint64_t Base) { Blocks[Base].IsConstant = true; }

  Lanes load(llvm::Type *T, const Address &From);
  void store(llvm::Type *T, llvm::ArrayRef<Lane> V, const Address &To);
  void copy(const Address &To, const Address &From, uint64_t Size);

private:
  struct Byte {
    uint8_t Bits;
    uint8_t PoisonBits;
  };
  struct Block {
    std::vector<Byte> Bytes;
    unsigned Space = 0;
    bool IsConstant = false;
  };

  /// The bytes at a place, or none after a fault.
  llvm::MutableArrayRef<Byte> access(const Address &At, uint64_t Size,
                                     bool IsWrite);
  void decode(llvm::Type *T, llvm::ArrayRef<Byte> Bytes, Lanes &V);
  void encode(llvm::Type *T, llvm::ArrayRef<Lane> &V,
              llvm::MutableArrayRef<Byte> Bytes);

  const llvm::DataLayout &DL;
  Referee &Ref;
  std::map<uint64_t, Block> Blocks;
  uint64_t End = 1 << 16;
};

/// The same bits, cut into lanes of another width.
Lanes regroup(llvm::ArrayRef<Lane> V, unsigned Width);

/// A scalar operation: an instruction or intrinsic with its types and flags.
struct Operation {
  unsigned Opcode = llvm::Instruction::Call;
  llvm::Intrinsic::ID Intrinsic = llvm::Intrinsic::not_intrinsic;
  /// The scalar type of the first operand, and of the (first) result.
  llvm::Type *From = nullptr;
  llvm::Type *To = nullptr;
  unsigned ToWidth = 0;
  /// Where the predicate and flags are, if there are any.
  const llvm::Operator *Source = nullptr;
};

/// The one or two results of \p Op, or none if it is not known.
Lanes compute(const Operation &Op, llvm::ArrayRef<Lane> Operands, Referee &Ref);
llvm::SmallVector<llvm::APInt, 2>
computeFloat(const Operation &Op, llvm::ArrayRef<llvm::APInt> Operands,
             bool &Poison, Referee &Ref);

/// An instruction or intrinsic that treats each lane alike.
Lanes computeLanewise(const llvm::Operator &Op, llvm::ArrayRef<Lanes> Operands,
                      const llvm::DataLayout &DL, Referee &Ref);

/// The new value that an atomicrmw stores.
Lanes computeAtomic(const llvm::AtomicRMWInst &RMW, llvm::ArrayRef<Lane> Old,
                    llvm::ArrayRef<Lane> Operand, Referee &Ref);

/// Runs \p Call if it is an intrinsic that works across lanes or on memory.
std::optional<Lanes> runIntrinsic(const llvm::CallInst &Call,
                                  llvm::ArrayRef<Lanes> Operands, Memory &Mem,
                                  Referee &Ref);

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_INTERPRETER_MACHINE_H
