//===- PolicyTest.cpp - The policy, on scripted launches and times --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The kernel takes a pointer and an integer. The arguments are a script:
//
//   us=T           a plain launch takes so many microseconds
//   FACTS/R        a variant whose facts end so takes R of that; others take 1
//   FACTS/fail     it doesn't compile
//   noise=R        times vary by up to this share
//   drift=R        each launch is slower than the one before by this share
//   n=V step=V     the integer, and what each launch adds to it
//   grid=N  address=N  apart=0|1
//   compile=S      a compile takes so many seconds
//   launch=N       so many launches
//   restart        only the record is left
//   report
//   limit          prints the time limit of the next compile
//
//===----------------------------------------------------------------------===//

#include "Adapt/Record.h"
#include "Adapt/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

#include <random>

using namespace llvm;
using namespace nvvmify;

static Policy freshPolicy() {
  Profile P;
  P.Slots = {{{0, 0}, 8, false, /*IsPointer=*/true}, {{1, 0}, 4}};
  return Policy(P, {/*Multiprocessors=*/100, /*Registers=*/44});
}

namespace {
struct Script {
  void launch();
  void run(StringRef Word);

  /// Negative for one that fails.
  double ratio(const Case &C, unsigned Index) const {
    std::string Facts =
        C.When.facts(Learned.profile(), C.Variants[Index].How).str();
    for (const auto &[Ending, Ratio] : Ratios)
      if (Index && StringRef(Facts).ends_with(Ending))
        return Ratio;
    return 1;
  }

  Policy Learned = freshPolicy();
  StringMap<double> Set = {{"us", 100},      {"n", 1000},  {"grid", 4000},
                           {"address", 256}, {"apart", 1}, {"compile", 0.1}};
  std::vector<std::pair<std::string, double>> Ratios;
  std::minstd_rand Noise{1}; // NOLINT(bugprone-random-generator-seed)
  unsigned Compiles = 0, Timed = 0, OfVariants = 0;
};
} // namespace

void Script::launch() {
  Observation Launch{unsigned(Set["grid"]),
                     256,
                     {int64_t(Set["address"]), int64_t(Set["n"])},
                     Set["apart"] != 0};
  Set["n"] += Set["step"];
  Set["us"] *= 1 + Set["drift"];
  std::shared_ptr<Case> C = Learned.find(Launch, /*MayAdd=*/true);
  if (!C)
    return;
  if (std::optional<unsigned> Index =
          Learned.startCompile(*C, /*Urgent=*/false)) {
    ++Compiles;
    C->CompileSeconds += Set["compile"];
    Variant &V = C->Variants[*Index];
    V.Is = ratio(*C, *Index) < 0 ? Variant::Failed : Variant::Ready;
    V.Failure = V.Is == Variant::Failed ? "refused" : "";
    V.UsedRegisters = 44;
    Learned.update(*C, *Index);
  }
  Policy::Choice Made = Learned.choose(*C, /*MayTime=*/true);
  OfVariants += Made.Index != 0;
  Timed += Made.IsTimed;
  double Error = Set["noise"] * (Noise() % 2001 / 1000.0 - 1);
  if (Made.IsTimed)
    Learned.answer(*C, Made,
                   Set["us"] * ratio(*C, Made.Index) * (1 + Error) / 1e6,
                   Launch.Grid.X);
}

void Script::run(StringRef Word) {
  auto [Key, Value] = Word.split('=');
  if (auto [Ending, Text] = Word.split('/'); !Text.empty()) {
    to_float(Text, Ratios.emplace_back(Ending, -1).second);
  } else if (Word == "report") {
    outs() << reportOn("k", Learned, {})
           << formatv("{0} compiles, {1} timed, {2} of variants\n",
                      std::exchange(Compiles, 0), std::exchange(Timed, 0),
                      std::exchange(OfVariants, 0));
  } else if (Word == "limit") {
    outs() << Policy::timeLimit(*Learned.cases().back()) << " s\n";
  } else if (Word == "restart") {
    std::string Text = formatv("{0}", writeRecord(Learned));
    readRecord(cantFail(json::parse(Text)), Learned = freshPolicy());
  } else if (to_float(Value, Set[Key]) && Key == "launch") {
    for (unsigned Left = Set[Key]; Left; --Left)
      launch();
  }
}

int main(int Count, char **Words) {
  Script S;
  for (const char *Word : ArrayRef(Words, Count).drop_front())
    S.run(Word);
}
