//===- Formula.h - The example language -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A formula reduces an elementwise expression of float arrays to one number:
//
//   formula = ("sum" | "min" | "max") "(" sum ")"
//   sum     = product { ("+" | "-") product }
//   product = factor { ("*" | "/") factor }
//   factor  = number | array | "-" factor | [ function ] "(" sum ")"
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_EXAMPLES_DSL_FORMULA_H
#define NVVMIFY_EXAMPLES_DSL_FORMULA_H

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace dsl {

enum class Reduction { Sum, Min, Max };

enum class Operation {
  Number,
  Array,
  Add,
  Subtract,
  Multiply,
  Divide,
  Negate,
  Call
};

struct MathFunction {
  llvm::StringLiteral Name;
  float (*OnHost)(float);
};

/// One step of an expression in postfix order: it takes its operands from a
/// stack, and leaves its result there.
struct Step {
  Operation Does;
  unsigned Column;
  float Number = 0;
  size_t Array = 0;
  const MathFunction *Callee = nullptr;
};

struct Formula {
  Reduction Reduce = Reduction::Sum;
  std::vector<Step> Steps;
  std::vector<std::string> Arrays;

  /// The result for no elements.
  float identity() const;
};

llvm::Expected<Formula> parse(llvm::StringRef Text);

/// Adds the kernel `formula(i64 count, ptr result, ptr array...)` to \p M. It
/// combines into `*result`, which must start as the identity.
llvm::Error emitKernel(const Formula &F, llvm::Module &M);

inline constexpr unsigned BlockSize = 256;

struct Reference {
  double Value;
  /// The same reduction over magnitudes, which is what rounding errors follow.
  double Scale;
};

/// Computes the formula on the CPU.
Reference evaluate(const Formula &F, size_t Count,
                   llvm::ArrayRef<std::vector<float>> Arrays);

} // namespace dsl

#endif // NVVMIFY_EXAMPLES_DSL_FORMULA_H
