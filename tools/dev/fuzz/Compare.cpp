//===- Compare.cpp - Comparing a compiled case with its original ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compare.h"
#include "Interpreter/Interpreter.h"
#include "Reduce.h"
#include "Volatile.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace fuzz;

Expected<std::vector<Words>>
fuzz::referenceResults(const Function &Kernel, Launch Grid, unsigned Trials) {
  std::vector<Words> Results;
  for (unsigned Round : seq(InputRounds))
    for (unsigned Trial : seq(Trials)) {
      auto Result = interpret(Kernel, Grid, inputWords(Round), Trial);
      if (!Result)
        return Result.takeError();
      if (Trial == 0)
        Results.push_back(*Result);
      else if (*Result != Results.back())
        return make_error<Fault>(Fault::Undefined,
                                 "the result depends on unspecified bits");
    }
  return Results;
}

/// Undefined behaviour means \p IfUndefined: only the original may have any.
static Verdict verdictOf(Error E, StringRef Kernel, Outcome IfUndefined) {
  Verdict V{Kernel.str(), Outcome::Failed, ""};
  handleAllErrors(
      std::move(E),
      [&](const Fault &F) {
        V.Result =
            F.cause() == Fault::Undefined ? IfUndefined : Outcome::Skipped;
        V.Reason = F.message();
      },
      [&](const ErrorInfoBase &Other) { V.Reason = Other.message(); });
  return V;
}

static Error findDifference(ArrayRef<Words> Got, ArrayRef<Words> Wanted) {
  for (auto [Round, A, B] : enumerate(Got, Wanted))
    if (auto [Wrong, Right] = mismatch(A, B); Wrong != A.end())
      return createStringError(
          formatv("for input {0}, the word at byte {1} is {2:x-8}, not {3:x-8}",
                  Round, 4 * (Wrong - A.begin()), *Wrong, *Right));
  return Error::success();
}

static Verdict compareKernel(const Case &C, const Function &Kernel,
                             const Executable &Compiled) {
  StringRef Name = Kernel.getName();
  std::vector<Words> Wanted;
  if (C.Expected)
    Wanted = {*C.Expected};
  else if (Error E = referenceResults(Kernel, C.Grid, 1).moveInto(Wanted))
    return verdictOf(std::move(E), Name, Outcome::Undefined);

  auto Got = Compiled.run(Name, C.Grid, Wanted.size());
  Error Problem = Got ? findDifference(*Got, Wanted) : Got.takeError();
  if (!Problem)
    return {Name.str(), Outcome::Passed, ""};
  Verdict V = verdictOf(std::move(Problem), Name, Outcome::Failed);

  // Before the compiler is blamed, the original must have just one result.
  constexpr unsigned Trials = 4;
  if (V.Result == Outcome::Failed && !C.Expected)
    if (Error E = referenceResults(Kernel, C.Grid, Trials).takeError())
      return verdictOf(std::move(E), Name, Outcome::Undefined);
  return V;
}

static Verdict countVolatile(const Function &Kernel,
                             const Executable &Compiled) {
  if (Error E = checkVolatileAccesses(Kernel, Compiled.ptx()))
    return verdictOf(std::move(E), Kernel.getName(), Outcome::Failed);
  return {Kernel.getName().str(), Outcome::Passed, ""};
}

std::vector<Verdict> fuzz::compare(const Case &C, const Route &R) {
  std::vector<Function *> Kernels = kernelsOf(*C.M);
  if (Kernels.empty())
    return {{"", Outcome::Undefined, "the module has no kernel"}};

  std::vector<Verdict> Verdicts;
  auto Compiled = Executable::build(*C.M, C.Grid, R);
  if (!Compiled) {
    Verdict Whole =
        verdictOf(Compiled.takeError(), Kernels[0]->getName(), Outcome::Failed);
    if (Kernels.size() == 1 || isGPULost())
      return {Whole};
    // Find the kernels at fault, and let the others run.
    size_t Middle = Kernels.size() / 2;
    for (auto Half : {ArrayRef(Kernels).take_front(Middle),
                      ArrayRef(Kernels).drop_front(Middle)})
      append_range(Verdicts, compare(extractKernels(C, Half), R));
    if (all_of(Verdicts, [](auto &V) { return V.Result == Outcome::Passed; }))
      Verdicts[0] = Whole;
    return Verdicts;
  }

  for (Function *Kernel : Kernels) {
    if (R.Where == Route::Cubin)
      Verdicts.push_back({Kernel->getName().str(), Outcome::Passed, ""});
    else if (R.Where == Route::PTX)
      Verdicts.push_back(countVolatile(*Kernel, *Compiled));
    else
      Verdicts.push_back(compareKernel(C, *Kernel, *Compiled));
    if (Verdicts.back().Result != Outcome::Passed && isGPULost())
      break;
  }
  return Verdicts;
}
