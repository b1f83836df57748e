//===- Campaign.cpp - Comparing many cases at once ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Worker processes take jobs from a counter in shared memory. Making a CUDA
// context is slow, so a worker lives until it crashes or a kernel's fault
// spoils its context; then another takes its place.
//
//===----------------------------------------------------------------------===//

#include "Campaign.h"
#include "Reduce.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <atomic>
#include <chrono>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace fuzz;

static constexpr unsigned MaxRoutes = 32, MaxProcesses = 256;
static constexpr StringLiteral OutcomeNames[] = {"passed", "failed",
                                                 "undefined", "skipped"};

namespace {

using Clock = std::chrono::steady_clock;

/// What all processes share.
struct Board {
  std::atomic<size_t> NextJob;
  std::atomic<size_t> CurrentJob[MaxProcesses];
  std::atomic<unsigned> Kernels[MaxRoutes][std::size(OutcomeNames)];
};

class Runner {
public:
  Runner(const Campaign &Plan, Board &Shared) : Plan(Plan), Shared(Shared) {}

  Error runWorkers();
  unsigned printTable() const;

private:
  bool isLate() const {
    return Plan.Seconds &&
           Clock::now() - Start > std::chrono::seconds(Plan.Seconds);
  }
  void work(unsigned Slot);
  void runJob(const Job &J);
  void record(const Job &J, const Verdict &V);
  void save(const Job &J, const Verdict &V, const Case &C) const;

  const Campaign &Plan;
  Board &Shared;
  const Clock::time_point Start = Clock::now();
};

} // namespace

void Runner::record(const Job &J, const Verdict &V) {
  ++Shared.Kernels[J.RouteIndex][unsigned(V.Result)];
  if (V.Result == Outcome::Passed)
    return;
  // One write, so that the lines of different workers don't mix.
  outs() << formatv("{0}: {1} @{2} on {3}: {4}\n",
                    OutcomeNames[unsigned(V.Result)], J.Name, V.Kernel,
                    Plan.Routes[J.RouteIndex].Name, StringRef(V.Reason).trim())
                .str();
  outs().flush();
}

void Runner::save(const Job &J, const Verdict &V, const Case &C) const {
  StringRef RouteName = Plan.Routes[J.RouteIndex].Name;
  std::string Path = formatv("{0}/{1}.{2}.{3}.ll", Plan.SaveTo,
                             sys::path::stem(J.Name), V.Kernel, RouteName);
  logAllUnhandledErrors(
      writeToOutput(Path,
                    [&](raw_ostream &OS) {
                      OS << "; Fails on " << RouteName << ":\n";
                      for (StringRef Line :
                           split(StringRef(V.Reason).trim(), '\n'))
                        OS << ";   " << Line << '\n';
                      OS << C;
                      return Error::success();
                    }),
      errs());
}

void Runner::runJob(const Job &J) {
  LLVMContext Context;
  Expected<Case> C = J.Load(Context);
  if (!C)
    return record(J, {"", Outcome::Undefined, toString(C.takeError())});
  const Route &R = Plan.Routes[J.RouteIndex];
  for (Verdict &V : compare(*C, R)) {
    if (V.Result == Outcome::Failed && !Plan.SaveTo.empty()) {
      Case Small = isLate() ? extractKernels(*C, C->M->getFunction(V.Kernel))
                            : reduce(*C, R, V);
      save(J, V, Small);
    }
    record(J, V);
  }
}

void Runner::work(unsigned Slot) {
  while (!isLate() && !isGPULost()) {
    size_t Index = Shared.NextJob++;
    if (Index >= Plan.Jobs.size())
      return;
    Shared.CurrentJob[Slot] = Index;
    runJob(Plan.Jobs[Index]);
  }
}

Error Runner::runWorkers() {
  std::map<pid_t, unsigned> Slots;
  std::vector<unsigned> Free(seq(Plan.Processes).begin(),
                             seq(Plan.Processes).end());
  Free.resize(std::min(Free.size(), Plan.Jobs.size()));
  while (true) {
    for (; !Free.empty() && !isLate() && Shared.NextJob < Plan.Jobs.size();
         Free.pop_back()) {
      pid_t Child = fork();
      if (Child < 0)
        return errorCodeToError(errnoAsErrorCode());
      if (Child == 0) {
        work(Free.back());
        _exit(0);
      }
      Slots[Child] = Free.back();
    }
    if (Slots.empty())
      return Error::success();

    int Status;
    auto Ended = Slots.find(wait(&Status));
    if (Ended == Slots.end())
      continue;
    if (Status != 0)
      record(
          Plan.Jobs[Shared.CurrentJob[Ended->second]],
          {"", Outcome::Failed,
           WIFSIGNALED(Status)
               ? formatv("the process died: {0}", strsignal(WTERMSIG(Status)))
                     .str()
               : formatv("the process exited with {0}", WEXITSTATUS(Status))
                     .str()});
    Free.push_back(Ended->second);
    Slots.erase(Ended);
  }
}

unsigned Runner::printTable() const {
  unsigned Failures = 0;
  for (auto [R, Counts] : zip_first(Plan.Routes, Shared.Kernels)) {
    ListSeparator Comma;
    outs() << R.Name << ": ";
    for (auto [Name, Count] : zip_equal(OutcomeNames, Counts))
      outs() << Comma << Count << ' ' << Name;
    outs() << '\n';
    Failures += Counts[unsigned(Outcome::Failed)];
  }
  return Failures;
}

Expected<unsigned> Campaign::run() const {
  if (Routes.size() > MaxRoutes || Processes > MaxProcesses)
    return createStringError(formatv("the limits are {0} routes and {1} jobs",
                                     MaxRoutes, MaxProcesses));
  if (!SaveTo.empty())
    if (std::error_code Code = sys::fs::create_directories(SaveTo))
      return createFileError(SaveTo, Code);
  void *Page = mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Page == MAP_FAILED)
    return errorCodeToError(errnoAsErrorCode());
  scope_exit Unmap([&] { munmap(Page, sizeof(Board)); });

  Runner R(*this, *new (Page) Board());
  if (Error E = R.runWorkers())
    return E;
  return R.printTable();
}
