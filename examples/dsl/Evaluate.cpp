//===- Evaluate.cpp - The reference on the CPU ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formula.h"

#include <cmath>

using namespace llvm;
using namespace dsl;

float Formula::identity() const {
  if (Reduce == Reduction::Sum)
    return 0;
  return Reduce == Reduction::Min ? INFINITY : -INFINITY;
}

static float element(const Formula &F, ArrayRef<std::vector<float>> Arrays,
                     size_t Index) {
  SmallVector<float> Stack;
  auto Binary = [&](auto Apply) {
    float Right = Stack.pop_back_val();
    Stack.back() = Apply(Stack.back(), Right);
  };
  for (const Step &S : F.Steps) {
    switch (S.Does) {
    case Operation::Number:
      Stack.push_back(S.Number);
      break;
    case Operation::Array:
      Stack.push_back(Arrays[S.Array][Index]);
      break;
    case Operation::Add:
      Binary(std::plus<>());
      break;
    case Operation::Subtract:
      Binary(std::minus<>());
      break;
    case Operation::Multiply:
      Binary(std::multiplies<>());
      break;
    case Operation::Divide:
      Binary(std::divides<>());
      break;
    case Operation::Negate:
      Stack.back() = -Stack.back();
      break;
    case Operation::Call:
      Stack.back() = S.Callee->OnHost(Stack.back());
      break;
    }
  }
  return Stack.back();
}

Reference dsl::evaluate(const Formula &F, size_t Count,
                        ArrayRef<std::vector<float>> Arrays) {
  Reference R = {F.identity(), 0};
  for (size_t I = 0; I < Count; ++I) {
    double V = element(F, Arrays, I);
    if (F.Reduce == Reduction::Sum)
      R = {R.Value + V, R.Scale + std::fabs(V)};
    else
      R = {F.Reduce == Reduction::Min ? std::fmin(R.Value, V)
                                      : std::fmax(R.Value, V),
           std::fmax(R.Scale, std::fabs(V))};
  }
  return R;
}
