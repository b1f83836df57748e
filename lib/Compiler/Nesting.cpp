//===- Nesting.cpp - Measuring how deeply IR nests ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Nesting.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace nvvmify;

bool nvvmify::bracketsNestDeeperThan(StringRef Text, unsigned Limit) {
  unsigned Depth = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    auto SkipTo = [&](StringRef End) {
      I = std::min(Text.find(End, I + 1), Text.size());
    };
    switch (Text[I]) {
    case '"':
      SkipTo("\"");
      break;
    case ';':
      SkipTo("\n");
      break;
    case '/':
      if (Text.substr(I).starts_with("/*"))
        SkipTo("*/");
      break;
    case '(':
    case '[':
    case '{':
    case '<':
      if (++Depth > Limit)
        return true;
      break;
    case ')':
    case ']':
    case '}':
    case '>':
      Depth -= Depth > 0;
      break;
    default:
      break;
    }
  }
  return false;
}

namespace {
class DepthGauge {
public:
  explicit DepthGauge(unsigned Limit) : Limit(Limit) {}

  bool TooDeep = false;

  unsigned measure(const Type *T, unsigned Above = 0) {
    return T->subtypes().empty() ? 0 : measure(T, T->subtypes(), Above);
  }

  unsigned measure(const Value *V, unsigned Above = 0) {
    if (!V)
      return 0;
    measure(V->getType());
    if (const auto *GEP = dyn_cast<GEPOperator>(V))
      measure(GEP->getSourceElementType());
    if (!isa<ConstantExpr, ConstantAggregate>(V))
      return 0;
    return measure(V, cast<User>(V)->operand_values(), Above);
  }

  void measure(AttributeList Attributes) {
    for (AttributeSet Set : Attributes)
      for (Attribute A : Set)
        if (A.isTypeAttribute() && A.getValueAsType())
          measure(A.getValueAsType());
  }

private:
  template <typename Range>
  unsigned measure(const void *Node, Range Children, unsigned Above) {
    unsigned Depth = Depths.lookup(Node);
    TooDeep |= Above + std::max(Depth, 1U) > Limit;
    if (Depth || TooDeep)
      return Depth;
    for (const auto *Child : Children)
      Depth = std::max(Depth, measure(Child, Above + 1));
    return Depths[Node] = Depth + 1;
  }

  unsigned Limit;
  DenseMap<const void *, unsigned> Depths;
};
} // namespace

bool nvvmify::nestsDeeperThan(const Module &M, unsigned Limit) {
  DepthGauge Gauge(Limit);
  for (const GlobalValue &GV : M.global_values()) {
    Gauge.measure(GV.getValueType());
    for (const Value *Operand : GV.operand_values())
      Gauge.measure(Operand);
  }
  for (const Function &F : M) {
    Gauge.measure(F.getAttributes());
    for (const Instruction &I : instructions(F)) {
      Gauge.measure(&I);
      for (const Value *Operand : I.operand_values())
        Gauge.measure(Operand);
      if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
        Gauge.measure(Alloca->getAllocatedType());
      else if (const auto *Call = dyn_cast<CallBase>(&I))
        Gauge.measure(Call->getAttributes());
    }
  }
  return Gauge.TooDeep;
}
