//===- Guard.cpp - The launches that a variant is right for ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Adapt/Guard.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;

/// No access is wider than this many bytes, or elements.
static constexpr int64_t GreatestMultiple = 16;

Guard Guard::of(const Profile &P, const Observation &Launch) {
  Guard G{{}, Launch.Block, Launch.Grid, Launch.AreApart};
  G.Constants = Launch.Constants;
  for (auto [Slot, Value] : zip_equal(P.Slots, Launch.Values)) {
    Bound &B = G.Bounds.emplace_back();
    B.Multiple = MinAlign(Value, GreatestMultiple);
    B.IsAddress = Slot.IsPointer;
    if (!B.IsAddress)
      B.Least = B.Most = Value;
    else if (B.Multiple != GreatestMultiple)
      B.Multiple = 1;
  }
  return G;
}

bool Guard::admits(const Observation &Launch) const {
  if (Block != Launch.Block || (Grid && *Grid != Launch.Grid) ||
      AreApart != Launch.AreApart ||
      (Constants != Launch.Constants && (Constants || !IsWidened)))
    return false;
  for (auto [B, Value] : zip_equal(Bounds, Launch.Values))
    if (Value < B.Least || Value > B.Most || (Value & (B.Multiple - 1)) ||
        (B.IsAddress && B.Multiple == 1 && Value % GreatestMultiple == 0))
      return false;
  return true;
}

bool Guard::isKinOf(const Guard &Other) const {
  for (auto [Own, Others] : zip_equal(Bounds, Other.Bounds))
    if (Own.IsAddress && Own.Multiple != Others.Multiple)
      return false;
  return Block == Other.Block && AreApart == Other.AreApart;
}

void Guard::widen(const Guard &Other) {
  IsWidened = true;
  if (Grid != Other.Grid)
    Grid.reset();
  if (Constants != Other.Constants)
    Constants = 0;
  for (auto [Own, Others] : zip_equal(Bounds, Other.Bounds)) {
    Own.Multiple = std::min(Own.Multiple, Others.Multiple);
    int64_t Least = std::min(Own.Least, Others.Least),
            Most = std::max(Own.Most, Others.Most);
    if (Least == Most)
      continue;
    bool IsSmall = Least >= 0 && Most <= INT32_MAX;
    Own.Least = IsSmall ? 0 : INT64_MIN;
    Own.Most = IsSmall ? INT32_MAX : INT64_MAX;
  }
}

Specialization Guard::facts(const Profile &P, const Recipe &R) const {
  Specialization S;
  S.Block = Block;
  if (R.UsesIntegers)
    S.Grid = Grid;
  for (auto [Slot, B] : zip_equal(P.Slots, Bounds)) {
    Specialization::Part Known;
    if (Slot.IsPointer) {
      Known.Alignment = B.Multiple > 1 ? B.Multiple : 0;
      Known.NoAlias = AreApart;
    } else if (R.UsesIntegers && B.Least == B.Most) {
      Known.Value = itostr(B.Least);
    } else if (R.UsesIntegers) {
      Known.Multiple = B.Multiple > 1 ? B.Multiple : 0;
      if (B.Least >= 0)
        Known.Range = {B.Least, std::min(B.Most, maxIntN(8 * Slot.Size))};
    }
    addFacts(S, Slot.At, Slot.IsField, Known);
  }
  if (R.How.Threads > 1)
    S.Vector = R.How.Threads;
  if (R.How.Blocks > R.How.Threads)
    extent(S.Coarsen.emplace(), R.How.Axis) = R.How.Blocks;
  if (R.Unroll)
    S.Unroll = R.Unroll;
  if (R.Registers)
    S.Registers = R.Registers;
  return S;
}
