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

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/TimeProfiler.h"

#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <pthread.h>

using namespace llvm;
using namespace nvvmify;

namespace {
/// A thread that runs one body after another, and never ends.
class Helper {
public:
  /// Starts \p Body on an idle or a new thread. Gives null if there is neither.
  static Helper *start(function_ref<void()> Body);

  /// Waits for the body to end, and gives the thread back.
  void finish();

private:
  struct IdleList {
    std::mutex Lock;
    SmallVector<Helper *> Helpers;
  };

  static IdleList &idle();
  static Helper *create();
  [[noreturn]] void serve();

  std::mutex Lock;
  std::condition_variable Changed;
  function_ref<void()> Body;
};
} // namespace

/// glibc gives freed memory back to the system beyond twice the largest block
/// that it has seen freed. NVIDIA's compilers use megabytes in small blocks,
/// and would fault them all in again for each compile. This touches no page,
/// and does nothing where the user has set glibc's thresholds.
static void keepHeapBetweenJobs() {
  void *volatile Large = std::malloc(16 << 20);
  std::free(Large);
}

Helper::IdleList &Helper::idle() {
  static IdleList *List = [] {
    keepHeapBetweenJobs();
    // The child of a fork has none of the threads.
    pthread_atfork(nullptr, nullptr, [] { new (List) IdleList; });
    return new IdleList;
  }();
  return *List;
}

Helper *Helper::create() {
  // Only the pages that get used take memory.
  constexpr size_t StackSize = 32 << 20;
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, StackSize);
  pthread_attr_setdetachstate(&Attributes, PTHREAD_CREATE_DETACHED);
  auto New = std::make_unique<Helper>();
  pthread_t Thread{};
  int Failed = pthread_create(
      &Thread, &Attributes,
      [](void *Self) -> void * { static_cast<Helper *>(Self)->serve(); },
      New.get());
  pthread_attr_destroy(&Attributes);
  return Failed ? nullptr : New.release();
}

void Helper::serve() {
  for (std::unique_lock Guard(Lock);;) {
    Changed.wait(Guard, [&] { return bool(Body); });
    Guard.unlock();
    Body();
    Guard.lock();
    Body = nullptr;
    Changed.notify_all();
  }
}

Helper *Helper::start(function_ref<void()> Body) {
  Helper *H = nullptr;
  if (std::lock_guard Guard(idle().Lock); !idle().Helpers.empty())
    H = idle().Helpers.pop_back_val();
  if (!H && !(H = create()))
    return nullptr;
  std::lock_guard Guard(H->Lock);
  H->Body = Body;
  H->Changed.notify_all();
  return H;
}

void Helper::finish() {
  {
    std::unique_lock Guard(Lock);
    Changed.wait(Guard, [&] { return !Body; });
  }
  std::lock_guard Guard(idle().Lock);
  idle().Helpers.push_back(this);
}

void nvvmify::runOnDeepStack(function_ref<void()> Body) {
  if (Helper *H = Helper::start(Body))
    H->finish();
  else
    Body();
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
    if (Helper *H = Helper::start(Help))
      Helpers.push_back(H);
  Drain();
  for (Helper *H : Helpers)
    H->finish();
}
