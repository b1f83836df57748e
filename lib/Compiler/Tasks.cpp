//===- Tasks.cpp - Running tasks on threads with deep stacks --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's thread pool can't set the size of a stack, and llvm::thread aborts if
// no thread can be had. Here the work then falls to the threads that exist.
//
//===----------------------------------------------------------------------===//

#include "Compiler/Tasks.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/TimeProfiler.h"

#include <atomic>
#include <optional>
#include <pthread.h>

using namespace llvm;
using namespace nvvmify;

static std::optional<pthread_t> start(function_ref<void()> &Body) {
  // Only the pages that get used take memory.
  constexpr size_t StackSize = 32 << 20;
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, StackSize);
  pthread_t Thread{};
  int Failed = pthread_create(
      &Thread, &Attributes,
      [](void *Argument) -> void * {
        (*static_cast<function_ref<void()> *>(Argument))();
        return nullptr;
      },
      &Body);
  pthread_attr_destroy(&Attributes);
  return Failed ? std::nullopt : std::optional(Thread);
}

void nvvmify::runOnDeepStack(function_ref<void()> Body) {
  if (std::optional<pthread_t> Thread = start(Body))
    pthread_join(*Thread, nullptr);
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
  function_ref<void()> Body = Help;
  SmallVector<pthread_t> Helpers;
  for (size_t I = 1; I < std::min<size_t>(Count, Threads); ++I)
    if (std::optional<pthread_t> Thread = start(Body))
      Helpers.push_back(*Thread);
  Drain();
  for (pthread_t Thread : Helpers)
    pthread_join(Thread, nullptr);
}
