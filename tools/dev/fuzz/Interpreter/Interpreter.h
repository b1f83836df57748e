//===- Interpreter.h - A reference interpreter for LLVM IR ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The oracle of the hunt. It computes with APInt and APFloat, under the
// module's own data layout, so it depends on no back end. It also tracks poison
// and checks each access, so it finds undefined behaviour that a run on
// hardware would get away with.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_INTERPRETER_INTERPRETER_H
#define NVVMIFY_TOOLS_DEV_FUZZ_INTERPRETER_INTERPRETER_H

#include "Case.h"

namespace fuzz {

/// Why a kernel has no result.
class Fault : public llvm::ErrorInfo<Fault> {
public:
  enum Cause { Undefined, Unsupported };
  static char ID;

  Fault(Cause Why, std::string Message)
      : Why(Why), Message(std::move(Message)) {}

  Cause cause() const { return Why; }
  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

private:
  Cause Why;
  std::string Message;
};

/// Runs \p Kernel in a freshly loaded module, and returns its result or a
/// Fault. Blocks run one after another, and a block's threads take turns.
///
/// \p Choices seeds all that the language leaves open: undef, frozen poison,
/// fresh memory, padding, the bits of a NaN, and the order and length of turns.
/// A well-defined kernel has the same result for any seed.
llvm::Expected<Words> interpret(const llvm::Function &Kernel, Launch Grid,
                                const Words &In, uint64_t Choices);

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_INTERPRETER_INTERPRETER_H
