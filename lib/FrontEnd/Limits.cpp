//===- Limits.cpp - Refusing IR that is too deep or too wide --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FrontEnd/Limits.h"
#include "Support/Errors.h"
#include "Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace nvvmify;

static constexpr unsigned MaxNesting = 1000;
static constexpr unsigned MaxMetadataNesting = 30'000;
/// Of an integer in bits, and of a vector in elements.
static constexpr unsigned MaxWidth = 65'536;
/// Of a type or a constant expression that is written out in full.
static constexpr uint64_t MaxParts = 10'000'000;

static Error tooDeep(StringRef Name, StringRef What, unsigned Limit) {
  return failIn(Name, What + " nest deeper than the limit of " + Twine(Limit),
                "flatten them");
}

/// Ignores those in strings and comments.
static bool bracketsNestTooDeep(StringRef Text) {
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
      if (++Depth > MaxNesting)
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

/// Follows references to numbered nodes that are defined further down.
static bool metadataNestsTooDeep(StringRef Text) {
  DenseMap<uint64_t, unsigned> Depths;
  while (!Text.empty()) {
    size_t Break = Text.rfind('\n');
    StringRef Line = Text.substr(Break + 1).ltrim();
    Text = Text.take_front(Break == StringRef::npos ? 0 : Break);
    unsigned Node = 0, Depth = 0;
    if (!Line.consume_front("!") || Line.consumeInteger(10, Node))
      continue;
    for (StringRef Piece : split(Line, '!'))
      if (unsigned Operand = 0; !Piece.consumeInteger(10, Operand))
        Depth = std::max(Depth, Depths.lookup(Operand));
    if ((Depths[Node] = Depth + 1) > MaxMetadataNesting)
      return true;
  }
  return false;
}

Error nvvmify::checkTextLimits(StringRef Name, StringRef Text) {
  if (bracketsNestTooDeep(Text))
    return tooDeep(Name, "brackets", MaxNesting);
  if (metadataNestsTooDeep(Text))
    return tooDeep(Name, "metadata nodes", MaxMetadataNesting);
  return Error::success();
}

namespace {
struct Extent {
  unsigned Depth = 0;
  uint64_t Parts = 1;
};

/// Visits each type and constant once, and recurses no deeper than the limit.
class Gauge {
public:
  bool TooDeep = false, TooWide = false, TooManyParts = false;

  Extent measure(const Type *T, unsigned Above = 0) {
    const auto *Vector = dyn_cast<FixedVectorType>(T);
    TooWide |= Vector ? Vector->getNumElements() > MaxWidth
                      : T->isIntegerTy() && T->getIntegerBitWidth() > MaxWidth;
    return T->subtypes().empty() ? Extent() : measure(T, T->subtypes(), Above);
  }

  Extent measure(const Value *V, unsigned Above = 0) {
    if (!V)
      return {};
    measure(V->getType());
    if (const auto *GEP = dyn_cast<GEPOperator>(V))
      measure(GEP->getSourceElementType());
    if (!isa<ConstantExpr, ConstantAggregate>(V))
      return {};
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
  Extent measure(const void *Node, Range Children, unsigned Above) {
    Extent Own = Known.lookup(Node);
    TooDeep |= Above + std::max(Own.Depth, 1U) > MaxNesting;
    if (Own.Depth || TooDeep)
      return Own;
    for (const auto *Child : Children) {
      Extent Part = measure(Child, Above + 1);
      Own.Depth = std::max(Own.Depth, Part.Depth);
      Own.Parts = SaturatingAdd(Own.Parts, Part.Parts);
    }
    ++Own.Depth;
    TooManyParts |= Own.Parts > MaxParts;
    return Known[Node] = Own;
  }

  DenseMap<const void *, Extent> Known;
};
} // namespace

/// PTX spells out each byte of an initializer, unless all are zero.
static Error checkInitializers(const Module &M) {
  for (const GlobalVariable &GV : M.globals())
    if (GV.hasInitializer() && GV.getValueType()->isSized() &&
        isa<ConstantAggregate>(GV.getInitializer()) &&
        M.getDataLayout()
                .getTypeAllocSize(GV.getValueType())
                .getKnownMinValue() > MaxInputSize)
      return failIn(M.getModuleIdentifier(),
                    "the initializer of " + quote(GV.getName()) +
                        " is larger than the limit of " +
                        Twine(MaxInputSize >> 20) + " MiB",
                    "make it all zeros, and fill it at run time");
  return Error::success();
}

Error nvvmify::checkModuleLimits(const Module &M) {
  Gauge G;
  for (const GlobalValue &GV : M.global_values()) {
    G.measure(GV.getValueType());
    for (const Value *Operand : GV.operand_values())
      G.measure(Operand);
  }
  for (const Function &F : M) {
    G.measure(F.getAttributes());
    for (const Instruction &I : instructions(F)) {
      G.measure(&I);
      for (const Value *Operand : I.operand_values())
        G.measure(Operand);
      if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
        G.measure(Alloca->getAllocatedType());
      else if (const auto *Call = dyn_cast<CallBase>(&I))
        G.measure(Call->getAttributes());
    }
  }

  StringRef Name = M.getModuleIdentifier();
  if (G.TooDeep)
    return tooDeep(Name, "types or constants", MaxNesting);
  if (G.TooWide)
    return failIn(Name,
                  "an integer or a vector is wider than the limit of " +
                      Twine(MaxWidth) + " bits or elements",
                  "keep such data in an array, and loop over it");
  if (G.TooManyParts)
    return failIn(Name,
                  "a type or a constant has more parts than the limit of " +
                      Twine(MaxParts),
                  "use arrays of numbers in place of nested structs");
  return checkInitializers(M);
}
