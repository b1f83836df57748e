//===- Rewrite.h - Replacing instructions ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_UTILS_REWRITE_H
#define NVVMIFY_LIB_TRANSFORMS_UTILS_REWRITE_H

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"

namespace nvvmify {

/// Builds the replacement for an instruction and returns it, or returns null to
/// keep the instruction. The builder inserts before the instruction, with its
/// source location and fast-math flags.
using Rewriter = llvm::function_ref<llvm::Value *(llvm::Instruction &,
                                                  llvm::IRBuilderBase &)>;

/// Offers every instruction to \p Rewrite, those that it builds included.
void rewrite(llvm::Module &M, Rewriter Rewrite);

/// What a Rewriter returns to delete an instruction and put nothing there.
llvm::Value *nothing(llvm::Instruction &I);

/// The intrinsic that \p I calls, if any.
llvm::Intrinsic::ID intrinsicOf(const llvm::Instruction &I);

/// The width of an integer value.
inline unsigned widthOf(const llvm::Value *V) {
  return V->getType()->getIntegerBitWidth();
}

/// The operands of \p I, without the callee of a call.
llvm::SmallVector<llvm::Value *> argumentsOf(llvm::Instruction &I);

/// Builds the operation of \p I again, on other types.
llvm::Value *rebuild(llvm::IRBuilderBase &B, llvm::Instruction &I,
                     llvm::Type *Result,
                     llvm::ArrayRef<llvm::Value *> Arguments);

/// Builds an elementwise vector operation from pieces of \p Width elements.
llvm::Value *splitElementwise(llvm::IRBuilderBase &B, llvm::Instruction &I,
                              unsigned Width = 1);

/// An element of a vector, taken from where it was inserted if that is known.
llvm::Value *elementOf(llvm::IRBuilderBase &B, llvm::Value *Vector,
                       unsigned Index);

/// All elements of a vector, in linear time.
llvm::SmallVector<llvm::Value *> elementsOf(llvm::IRBuilderBase &B,
                                            llvm::Value *Vector);

/// The element types of a struct or an array.
llvm::SmallVector<llvm::Type *> membersOf(llvm::Type *Aggregate);

/// Turns the constant expressions that satisfy \p Needs into instructions,
/// wherever a function uses them.
void expandConstants(
    llvm::Module &M,
    llvm::function_ref<bool(const llvm::ConstantExpr &)> Needs);

/// Moves all before \p I to a new block that branches to the rest, and returns
/// it. Moving the rest instead would take quadratic time for a run of splits.
llvm::BasicBlock *splitOffHead(llvm::Instruction &I,
                               const llvm::Twine &TailName);

/// Puts an empty if and else before \p I in the same way, and returns their
/// terminators.
std::pair<llvm::Instruction *, llvm::Instruction *>
branchBefore(llvm::Instruction &I, llvm::Value *Condition);

/// Builds `for (I = First; I < End; I += Step) Body(I)`, and moves on past it.
void buildLoop(llvm::IRBuilderBase &B, llvm::Value *First, llvm::Value *End,
               llvm::Value *Step, llvm::function_ref<void(llvm::Value *)> Body);

/// Builds `Condition ? Then() : Otherwise`, and moves on past it. Without
/// \p Otherwise there is no result.
llvm::Value *buildIf(llvm::IRBuilderBase &B, llvm::Value *Condition,
                     llvm::function_ref<llvm::Value *()> Then,
                     llvm::Value *Otherwise = nullptr);

/// Calls a function of libdevice, such as "__nv_sinf".
llvm::Value *callLibdevice(llvm::IRBuilderBase &B, const llvm::Twine &Name,
                           llvm::Type *Result,
                           llvm::ArrayRef<llvm::Value *> Arguments);

/// An alloca in the entry block of the function that \p B is in.
llvm::AllocaInst *temporary(llvm::IRBuilderBase &B, llvm::Type *T);

/// The text of a type, for messages.
std::string typeName(const llvm::Type *T);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_UTILS_REWRITE_H
