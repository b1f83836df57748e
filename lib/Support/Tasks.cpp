//===- Tasks.cpp - Running tasks on threads with deep stacks --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's thread pool can't set the size of a stack, and llvm::thread aborts if
// no thread can be had. Here the work then falls to the threads that exist.
//
// libNVVM and nvJitLink leak about a kilobyte for each thread that calls them,
// so threads are kept for the next job.
//
//===----------------------------------------------------------------------===//

#include "Support/Tasks.h"
#include "Support/Fork.h"
#include "Support/OwnFile.h"
#include "Support/ThreadState.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/TimeProfiler.h"

#include <atomic>
#include <cstdlib>
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>

using namespace llvm;
using namespace nvvmify;

namespace {
/// A thread that runs one body after another, and never ends. It holds no lock
/// that its caller needs, since an exit may stop it anywhere.
class Helper {
public:
  /// An idle or a new thread, or null if there is neither.
  static Helper *take();

  void start(std::function<void()> Work, bool IsAwaited = true);

  /// Waits for the body to end. Returns false if \p ShouldLeave ended the wait.
  bool finish(function_ref<bool()> ShouldLeave = nullptr);

private:
  static Helper *create();
  [[noreturn]] void serve();

  void makeIdle();

  sem_t Started, Ended;
  std::function<void()> Body;
  /// Set by whichever comes first: the end of the body, or the caller's leave.
  std::atomic<bool> IsSettled = false;
  Helper *NextIdle = nullptr;
};
} // namespace

/// Under SharedState::Helpers.
static Helper *FirstIdle;

// The child of a fork has none of the threads.
[[maybe_unused]] static const int Registered =
    pthread_atfork(nullptr, nullptr, [] { FirstIdle = nullptr; });

/// glibc gives freed memory back to the system beyond twice the largest block
/// that it has seen freed. NVIDIA's compilers use megabytes in small blocks,
/// and would fault them all in again for each compile. This touches no page,
/// and does nothing where the user has set glibc's thresholds.
static void keepHeapBetweenJobs() {
  void *volatile Large = std::malloc(16 << 20);
  std::free(Large);
}

Helper *Helper::create() {
  keepHeapBetweenJobs();
  // The thread's code must stay, and clang unloads its plugins as it exits.
  dlopen(ownFile().c_str(), RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  // Only the pages that get used take memory.
  constexpr size_t StackSize = 32 << 20;
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, StackSize);
  pthread_attr_setdetachstate(&Attributes, PTHREAD_CREATE_DETACHED);
  auto New = std::make_unique<Helper>();
  sem_init(&New->Started, /*pshared=*/0, /*value=*/0);
  sem_init(&New->Ended, /*pshared=*/0, /*value=*/0);
  pthread_t Thread{};
  SignalsBlocked ForNewThread;
  int Failed = pthread_create(
      &Thread, &Attributes,
      [](void *Self) -> void * { static_cast<Helper *>(Self)->serve(); },
      New.get());
  pthread_attr_destroy(&Attributes);
  return Failed ? nullptr : New.release();
}

void Helper::serve() {
  pthread_setname_np(pthread_self(), HelperThreadName);
  for (;;) {
    sys::RetryAfterSignal(-1, sem_wait, &Started);
    {
      DefaultNumerics Numerics;
      std::exchange(Body, nullptr)();
    }
    Uninterruptible NotStopped;
    if (IsSettled.exchange(true))
      makeIdle();
    else
      sem_post(&Ended);
  }
}

Helper *Helper::take() {
  if (ProcessLock Guard(SharedState::Helpers); FirstIdle)
    return std::exchange(FirstIdle, FirstIdle->NextIdle);
  return create();
}

void Helper::start(std::function<void()> Work, bool IsAwaited) {
  Body = std::move(Work);
  IsSettled = !IsAwaited;
  sem_post(&Started);
}

static bool waitBriefly(sem_t &Event) {
  std::chrono::nanoseconds Then =
      (std::chrono::system_clock::now() + PollInterval).time_since_epoch();
  timespec Until{Then.count() / std::nano::den, Then.count() % std::nano::den};
  return !sem_timedwait(&Event, &Until);
}

bool Helper::finish(function_ref<bool()> ShouldLeave) {
  while (!waitBriefly(Ended))
    if (ShouldLeave && ShouldLeave() && !IsSettled.exchange(true))
      return false;
  makeIdle();
  return true;
}

void Helper::makeIdle() {
  ProcessLock Guard(SharedState::Helpers);
  NextIdle = std::exchange(FirstIdle, this);
}

bool nvvmify::runOrLeave(std::function<void()> Body,
                         function_ref<bool()> ShouldLeave) {
  if (Helper *H = Helper::take()) {
    H->start(std::move(Body));
    return H->finish(ShouldLeave);
  }
  DefaultNumerics Numerics;
  Body();
  return true;
}

bool nvvmify::runInBackground(std::function<void()> Body) {
  Helper *H = Helper::take();
  if (H)
    H->start(std::move(Body), /*IsAwaited=*/false);
  return H;
}

void nvvmify::runOnDeepStack(function_ref<void()> Body) {
  runOrLeave(Body, /*ShouldLeave=*/nullptr);
}

void nvvmify::runTasks(size_t Count, unsigned Threads,
                       function_ref<void(size_t)> Task) {
  std::atomic<size_t> Next = 0;
  auto Drain = [&] {
    for (size_t I = 0; (I = Next++) < Count;)
      Task(I);
  };
  auto Help = [&, IsTraced = timeTraceProfilerEnabled()] {
    if (IsTraced)
      timeTraceProfilerInitialize(/*TimeTraceGranularity=*/0, "nvvmify");
    Drain();
    if (IsTraced)
      timeTraceProfilerFinishThread();
  };

  if (!Threads)
    Threads = hardware_concurrency().compute_thread_count();
  SmallVector<Helper *> Helpers;
  for (size_t I = 1; I < std::min<size_t>(Count, Threads); ++I)
    if (Helper *H = Helper::take())
      Helpers.emplace_back(H)->start(Help);
  Drain();
  for (Helper *H : Helpers)
    H->finish();
}
