//===- Execution.h - One launch in the interpreter ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_INTERPRETER_EXECUTION_H
#define NVVMIFY_TOOLS_DEV_FUZZ_INTERPRETER_EXECUTION_H

#include "Interpreter/Machine.h"

#include <deque>

namespace fuzz {

class Interpreter {
public:
  Interpreter(const llvm::Module &M, uint64_t Choices);
  llvm::Expected<Words> launch(const llvm::Function &Kernel, Launch Size,
                               const Words &In);

private:
  enum Space : unsigned { Generic = 0, Global = 1, Shared = 3, Local = 5 };

  struct Frame {
    /// The instruction to run next, or the call that is running.
    llvm::BasicBlock::const_iterator At;
    llvm::DenseMap<const llvm::Value *, Lanes> Values;
    std::vector<uint64_t> Allocations;
    /// The buffer of variadic arguments, each at its natural alignment.
    uint64_t VarArgs = 0;
  };

  struct Thread {
    unsigned Index = 0;
    /// Empty once the thread has ended.
    std::deque<Frame> Stack;
    /// Whether it is at a barrier or a warp operation.
    bool IsWaiting = false;
  };

  // Values.cpp
  Lanes evaluate(const llvm::Value *V);
  Lanes evaluateConstant(const llvm::Constant *C);
  Lanes evaluateOperator(const llvm::Operator &Op);
  Lanes evaluateGEP(const llvm::GEPOperator &GEP);
  Lanes arbitrary(llvm::Type *T, bool Poison);

  // Interpreter.cpp
  void step();
  /// Gives the current instruction its value, and moves past it.
  void finish(Lanes V);
  void enter(const llvm::Function &F, Frame New,
             llvm::ArrayRef<Lanes> Arguments);
  void call(const llvm::CallInst &Call);
  void leave(const llvm::ReturnInst &Return);
  void branch(const llvm::Instruction &Terminator);
  Lanes execute(const llvm::Instruction &I);
  Lanes executeIntrinsic(const llvm::CallInst &Call);
  const llvm::BasicBlock *successor(const llvm::Instruction &Terminator);

  // Threads.cpp
  void runBlock(const llvm::Function &Kernel, unsigned Count,
                llvm::ArrayRef<Lanes> Arguments);
  static bool isRendezvous(const llvm::CallInst &Call);
  bool meet(llvm::MutableArrayRef<Thread> Party, bool IsWarp);

  Frame &top() { return Running->Stack.back(); }
  uint64_t allocateLocal(Frame &Owner, uint64_t Size, llvm::Align Alignment) {
    return Owner.Allocations.emplace_back(Mem.allocate(Size, Alignment, Local));
  }
  Lane pointer(uint64_t Address, unsigned Space = Generic) const {
    return {llvm::APInt(DL.getPointerSizeInBits(Space), Address)};
  }
  Address at(uint64_t Address) const { return {pointer(Address), Generic, {}}; }
  Address at(const llvm::Value *Pointer, llvm::Align Alignment) {
    return {evaluate(Pointer)[0], Pointer->getType()->getPointerAddressSpace(),
            Alignment};
  }

  static constexpr unsigned MaxSteps = 1 << 22, MaxDepth = 100;

  const llvm::DataLayout &DL;
  Referee Ref;
  Memory Mem;
  llvm::DenseMap<const llvm::GlobalValue *, uint64_t> Addresses;
  llvm::DenseMap<uint64_t, const llvm::Function *> Functions;
  Launch Grid;
  Thread *Running = nullptr;
  unsigned Block = 0, Steps = 0;
};

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_INTERPRETER_EXECUTION_H
