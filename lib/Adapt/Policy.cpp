//===- Policy.cpp - Which variant to compile, time and launch -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Adapt/Policy.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <cmath>

using namespace llvm;
using namespace nvvmify;

std::shared_ptr<Case> Policy::find(const Observation &Launch, bool MayAdd) {
  auto Known =
      find_if(Cases, [&](const auto &C) { return C->When.admits(Launch); });
  std::shared_ptr<Case> C = Known != Cases.end() ? *Known
                            : MayAdd             ? add(Launch)
                                                 : nullptr;
  if (C) {
    C->Grid = Launch.Grid;
    ++C->Launches;
    ++C->LaunchesHere;
  }
  return C;
}

bool Policy::staysApart(const Observation &Launch) const {
  auto Known = find_if(Cases, [&](const auto &C) {
    return !C->Reaches.empty() && C->When.admits(Launch);
  });
  if (Known == Cases.end())
    return false;
  ArrayRef<Reach> Reaches = (*Known)->Reaches;
  for (auto [Own, Slot] : enumerate(P.Slots))
    for (unsigned Other = 0; Slot.IsWritten && Other != P.Slots.size();
         ++Other) {
      int64_t Distance = uint64_t(Launch.Values[Other]) - Launch.Values[Own];
      if (Other != Own && P.Slots[Other].IsPointer && Launch.Values[Own] &&
          Launch.Values[Other] &&
          Distance < Reaches[Own].End - Reaches[Other].Begin &&
          Distance > Reaches[Own].Begin - Reaches[Other].End)
        return false;
    }
  return true;
}

std::shared_ptr<Case> Policy::add(const Observation &Launch) {
  auto New = std::make_shared<Case>(Case{Guard::of(P, Launch), Launch.Grid});
  // A value that keeps changing, such as a time step, must not breed variants.
  auto Kin = filter_to_vector(Cases, [&](const auto &C) {
    return (C->LaunchesHere || C->Is == Case::Watching) &&
           C->When.isKinOf(New->When);
  });
  if (Kin.size() >= MaxExactCases ||
      any_of(Kin, [](const auto &C) { return C->When.IsWidened; }))
    for (const std::shared_ptr<Case> &C : Kin) {
      New->When.widen(C->When);
      if (C->Is != Case::Watching)
        continue;
      New->Launches += C->Launches;
      New->LaunchesHere += C->LaunchesHere;
      erase(Cases, C);
    }
  if (Cases.size() == MaxCases) {
    auto Unused =
        find_if(Cases, [](const auto &C) { return !C->LaunchesHere; });
    if (Unused == Cases.end())
      return nullptr;
    Cases.erase(Unused);
  }
  return Cases.emplace_back(std::move(New));
}

void Policy::remember(Case C) {
  auto Facts = [&](const Case &Of) {
    return std::pair(Of.When.facts(P, {}).str(), Of.When.Constants);
  };
  if (Cases.size() == MaxCases || any_of(Cases, [&](const auto &Other) {
        return Facts(*Other) == Facts(C);
      }))
    return;
  if (C.Is == Case::Settled && any_of(C.Variants, [](const Variant &V) {
        return V.Is == Variant::Wanted;
      })) {
    // With no winner to build on, its second round was made for nothing.
    C.Is = C.Champion ? Case::SecondRound : Case::Watching;
    if (!C.Champion)
      C.Variants.resize(1);
  }
  Cases.push_back(std::make_shared<Case>(std::move(C)));
}

void Policy::propose(Case &C, Recipe R) const {
  Merging How = R.How;
  // Merging gains nothing once some multiprocessors go idle.
  if (How.Blocks > 1 &&
      (!P.NoMerging.empty() || How.Blocks > MaxMergedBlocks / 2 ||
       extent(C.Grid, How.Axis) < How.Blocks ||
       volume(How.shrink(C.Grid)) < GPU.Multiprocessors))
    return;
  if (How.Threads > 1 && (!P.NoVectors.empty() || C.When.Block.X % How.Threads))
    return;
  std::string Facts = C.When.facts(P, R).str();
  if (none_of(drop_begin(C.Variants), [&](const Variant &V) {
        return C.When.facts(P, V.How).str() == Facts;
      }))
    C.Variants.push_back({R});
}

void Policy::startRound(Case &C) const {
  if (C.Is == Case::FirstRound) {
    // The likeliest to win come first.
    for (Merging How : {Merging{4, 0, 1},
                        {4, 0, 4},
                        {1, 0, 1},
                        {2, 0, 1},
                        {4, 1, 1},
                        {8, 0, 1}})
      propose(C, {How});
    return;
  }
  const Recipe Best = C.Variants[C.Champion].How;
  unsigned Used =
      C.Champion ? C.Variants[C.Champion].UsedRegisters : GPU.Registers;
  auto Vary = [&](auto Change) {
    Recipe R = Best;
    Change(R);
    propose(C, R);
  };
  if (Best.How.Blocks > 1)
    Vary([](Recipe &R) { R.How.Blocks *= 2; });
  if (Best.How.Threads > 1)
    Vary([](Recipe &R) { R.How.Blocks = R.How.Threads *= 2; });
  if (P.HasLoops)
    for (unsigned Count : {16, 2})
      Vary([&](Recipe &R) { R.Unroll = Count; });
  // These are the most that leave room for one more step of warps.
  static constexpr unsigned Steps[] = {32, 40, 48, 64, 80, 96, 128, 168};
  const unsigned *Step = lower_bound(Steps, Used);
  for (unsigned Down = 0; Down != 2 && Step != std::begin(Steps); ++Down)
    Vary([Cap = *--Step](Recipe &R) { R.Registers = Cap; });
  Vary([](Recipe &R) { R.UsesIntegers = false; });
}

static double quantile(std::vector<double> Samples, double Share) {
  sort(Samples);
  return Samples[std::lround((Samples.size() - 1) * Share)];
}

static double median(const Variant &V) { return quantile(V.Samples, 0.5); }

/// How many more samples \p Index needs. One that is far behind needs none.
static int missing(const Case &C, unsigned Index) {
  constexpr double FarBehind = 1.15;
  auto IsOut = [&, &Champion = C.Variants[C.Champion]](unsigned Other) {
    const Variant &V = C.Variants[Other];
    return Other != C.Champion && V.Samples.size() >= 3 &&
           Champion.Samples.size() >= 3 &&
           quantile(V.Samples, 0) > FarBehind * median(Champion);
  };
  bool IsOver =
      Index == C.Champion ? all_of(drop_begin(C.Heat), IsOut) : IsOut(Index);
  return IsOver ? 0
                : int(Policy::SamplesInHeat) -
                      int(C.Variants[Index].Samples.size());
}

static void endHeat(Case &C) {
  for (unsigned Index : std::exchange(C.Heat, {})) {
    C.Variants[Index].Samples.clear();
    C.Variants[Index].Unanswered = 0;
  }
  ++C.Heats;
}

static void decide(Case &C) {
  const Variant &Old = C.Variants[C.Champion];
  unsigned Winner = C.Champion;
  for (unsigned Index : drop_begin(C.Heat)) {
    Variant &V = C.Variants[Index];
    V.Ratio = Old.Ratio * median(V) / median(Old);
    if (median(V) < Policy::ClearWin * median(Old) &&
        quantile(V.Samples, 0.75) < quantile(Old.Samples, 0.25) &&
        V.Ratio < C.Variants[Winner].Ratio)
      Winner = Index;
  }
  for (unsigned Index : C.Heat)
    if (Index && Index != Winner) {
      C.Variants[Index].Is = Variant::Beaten;
      std::string().swap(C.Variants[Index].Code);
    }
  C.Champion = Winner;
  endHeat(C);
}

static bool isChallenger(const Case &C, unsigned Index) {
  return Index && Index != C.Champion && C.Variants[Index].Is == Variant::Ready;
}

void Policy::advance(Case &C) const {
  if (!C.Heat.empty() &&
      all_of(C.Heat, [&](unsigned Index) { return missing(C, Index) <= 0; }))
    decide(C);
  auto IsOpen = [&](unsigned Index) {
    return C.Variants[Index].Is < Variant::Ready || isChallenger(C, Index);
  };
  while (C.Is != Case::Watching && C.Is != Case::Settled &&
         none_of(seq<unsigned>(C.Variants.size()), IsOpen))
    if ((C.Is = Case::Stage(C.Is + 1)) != Case::Settled)
      startRound(C);
}

Policy::Choice Policy::choose(Case &C, bool MayTime) {
  if (C.Is == Case::Settled || !MayTime)
    return {C.Champion};
  // A time costs a few microseconds, so after the first ones few are taken.
  if (C.Is == Case::Watching)
    return {0,
            C.LaunchesHere <= 4 || C.LaunchesHere % 64 == 0 ||
                (!C.PlainSeconds && C.LaunchesHere <= 16),
            C.Heats};
  if (C.Heat.empty()) {
    C.Heat = {C.Champion};
    append_range(C.Heat, make_filter_range(seq<unsigned>(C.Variants.size()),
                                           [&](unsigned Index) {
                                             return isChallenger(C, Index);
                                           }));
    if (C.Heat.size() == 1) {
      C.Heat.clear();
      return {C.Champion};
    }
  }
  auto Need = [&](unsigned Index) {
    return missing(C, Index) - int(C.Variants[Index].Unanswered);
  };
  unsigned Next = *max_element(
      C.Heat, [&](unsigned A, unsigned B) { return Need(A) < Need(B); });
  if (Need(Next) <= 0)
    return {C.Champion};
  ++C.Variants[Next].Unanswered;
  return {Next, /*IsTimed=*/true, C.Heats};
}

void Policy::answer(Case &C, Choice Made, std::optional<double> Seconds,
                    uint64_t Blocks) {
  if (Seconds && !Made.Index && (!C.PlainSeconds || *Seconds < C.PlainSeconds))
    C.PlainSeconds = *Seconds;
  Variant &V = C.Variants[Made.Index];
  if (Made.Heat != C.Heats || !V.Unanswered)
    return;
  --V.Unanswered;
  if (Seconds)
    V.Samples.push_back(std::max(*Seconds, 1e-9) / Blocks);
  advance(C);
}

std::optional<unsigned> Policy::startCompile(Case &C, bool Urgent) {
  bool IsDue =
      C.Launches > 1 && C.Launches * C.PlainSeconds >=
                            std::max(FirstCompileSeconds, C.CompileSeconds);
  if (C.Is == Case::Settled || (!Urgent && !IsDue))
    return std::nullopt;
  if (C.Is == Case::Watching) {
    C.Is = Case::FirstRound;
    ++C.Heats;
    startRound(C);
  }
  advance(C);
  for (auto [Index, V] : enumerate(C.Variants))
    if (V.Is == Variant::Wanted) {
      V.Is = Variant::Compiling;
      return Index;
    }
  return std::nullopt;
}

unsigned Policy::timeLimit(const Case &C) {
  constexpr double Least = 2, Most = 60, TimesUsual = 10;
  size_t Done = count_if(drop_begin(C.Variants), [](const Variant &V) {
    return V.Is == Variant::Ready || V.Is == Variant::Beaten;
  });
  return Done ? std::clamp(TimesUsual * C.CompileSeconds / Done, Least, Most)
              : Most;
}

void Policy::update(Case &C, unsigned Index) {
  if (C.Variants[Index].Is == Variant::Failed) {
    if (is_contained(C.Heat, Index))
      endHeat(C);
    if (Index == C.Champion)
      C.Champion = 0;
  }
  advance(C);
}
