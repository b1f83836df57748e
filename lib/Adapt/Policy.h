//===- Policy.h - Which variant to compile, time and launch ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Launches that are alike form a case. A case is watched until it has used as
// much GPU time as a compile takes. Then its variants are compiled, in two
// rounds, of which the second builds on the winner of the first. They race in
// heats, taking turns with the champion so that a drift in time hits all alike.
//
// This knows nothing of CUDA, clocks or threads.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_ADAPT_POLICY_H
#define NVVMIFY_LIB_ADAPT_POLICY_H

#include "Adapt/Guard.h"

#include "llvm/ADT/Sequence.h"

#include <memory>

namespace nvvmify {

struct Variant {
  Recipe How = {};
  enum State { Wanted, Compiling, Ready, Beaten, Failed } Is = Wanted;
  /// The cubin, until it is beaten.
  std::string Code = {};
  unsigned UsedRegisters = 0;
  /// Seconds for each block, in the current heat.
  std::vector<double> Samples = {};
  /// Its time as a ratio to the plain kernel's, once it has raced.
  double Ratio = 0;
  std::string Failure = {};

  /// These hold for this process only.
  bool MayRetry = false;
  unsigned Unanswered = 0;
  void *Loaded = nullptr;
};

struct Case {
  Guard When;
  /// That of the latest launch.
  Dim3 Grid;
  /// The first is the plain kernel.
  std::vector<Variant> Variants = {
      {{}, Variant::Ready, "", 0, {}, /*Ratio=*/1}};
  unsigned Champion = 0;
  /// The variants that race now.
  std::vector<unsigned> Heat = {};
  enum Stage { Watching, FirstRound, SecondRound, Settled } Is = Watching;
  /// For each slot, once a variant has told. Only a case whose buffers may
  /// overlap has it, as that is how its launches may turn out to be apart.
  std::vector<Reach> Reaches = {};
  uint64_t Launches = 0;
  /// The shortest plain launch, and what compiles have taken.
  double PlainSeconds = 0, CompileSeconds = 0;

  /// These hold for this process only.
  uint64_t LaunchesHere = 0;
  unsigned Heats = 0;
  /// IR that defines the constants of the guard.
  std::string Contents = {};
};

struct Hardware {
  unsigned Multiprocessors = 0;
  /// What the plain kernel takes.
  unsigned Registers = 0;
};

class Policy {
public:
  static constexpr unsigned MaxCases = 8, MaxExactCases = 4, SamplesInHeat = 7;
  static constexpr double FirstCompileSeconds = 0.05, ClearWin = 0.97;

  Policy(Profile P, Hardware GPU) : P(std::move(P)), GPU(GPU) {}

  /// The case that \p Launch belongs to. It may be new if \p MayAdd, or null.
  std::shared_ptr<Case> find(const Observation &Launch, bool MayAdd);

  /// Whether no address that \p Launch may write through one pointer is within
  /// reach of another. Until a compile has told how far they reach, it is.
  bool staysApart(const Observation &Launch) const;

  struct Choice {
    unsigned Index = 0;
    /// If so, the caller owes an answer.
    bool IsTimed = false;
    unsigned Heat = 0;
  };

  /// What to launch next. Without \p MayTime, that is the champion.
  Choice choose(Case &C, bool MayTime);

  /// The time of a launch of so many blocks, or nothing if that was lost.
  void answer(Case &C, Choice Made, std::optional<double> Seconds,
              uint64_t Blocks);

  /// A variant to compile now. \p Urgent asks for it at any cost.
  std::optional<unsigned> startCompile(Case &C, bool Urgent);

  /// The seconds that a compile may take. libNVVM needs minutes for the odd
  /// variant, such as a chain of products unrolled, and a tuning run would
  /// wait.
  static unsigned timeLimit(const Case &C);

  /// Tells that a variant is now Ready, or that it has Failed at any point.
  void update(Case &C, unsigned Index);

  /// Adds a case of an earlier run, if there is room and none like it.
  void remember(Case C);

  const Profile &profile() const { return P; }
  llvm::ArrayRef<std::shared_ptr<Case>> cases() const { return Cases; }

private:
  std::shared_ptr<Case> add(const Observation &Launch);
  void propose(Case &C, Recipe R) const;
  void startRound(Case &C) const;
  void advance(Case &C) const;

  Profile P;
  Hardware GPU;
  std::vector<std::shared_ptr<Case>> Cases;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_ADAPT_POLICY_H
