//===- Fork.cpp - Living with a host that forks ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The child of a fork has one thread, and every lock as the others left it. Our
// own locks are held only briefly, so a fork takes them all first. It does not
// wait for a compile, which may take minutes. Instead the child learns that the
// compilers in its memory are unfit for use, and leaves its jobs to a worker.
//
//===----------------------------------------------------------------------===//

#include "Support/Fork.h"

#include "llvm/ADT/STLExtras.h"

#include <atomic>
#include <mutex>
#include <pthread.h>
#include <thread>

using namespace nvvmify;
using namespace std::chrono;

static std::mutex Locks[static_cast<size_t>(SharedState::Count)];
static std::atomic<int> Uses, AwaitedUses, WaitingForks;
static std::atomic<bool> ForkedDuringCompile;

ProcessLock::ProcessLock(SharedState Which) : Which(Which) {
  Locks[static_cast<size_t>(Which)].lock();
}

ProcessLock::~ProcessLock() { Locks[static_cast<size_t>(Which)].unlock(); }

CompilerInUse::CompilerInUse(bool HoldsOffFork) : HoldsOffFork(HoldsOffFork) {
  // A waiting fork goes first, or overlapping compiles could starve it.
  while (HoldsOffFork && WaitingForks)
    std::this_thread::sleep_for(milliseconds(1));
  AwaitedUses += HoldsOffFork;
  ++Uses;
}

CompilerInUse::~CompilerInUse() {
  --Uses;
  AwaitedUses -= HoldsOffFork;
}

bool CompilerInUse::byAnyThread() { return Uses > 0; }

bool nvvmify::wasForkedDuringCompile() { return ForkedDuringCompile; }

static void beforeFork() {
  ++WaitingForks;
  for (auto Limit = steady_clock::now() + seconds(30);
       AwaitedUses > 0 && steady_clock::now() < Limit;)
    std::this_thread::sleep_for(milliseconds(1));
  for (std::mutex &Lock : Locks)
    Lock.lock();
}

static void unlockAll() {
  for (std::mutex &Lock : llvm::reverse(Locks))
    Lock.unlock();
}

static void inParent() {
  unlockAll();
  --WaitingForks;
}

static void inChild() {
  if (Uses.exchange(0))
    ForkedDuringCompile = true;
  AwaitedUses = WaitingForks = 0;
  Uninterruptible::forgetOtherThreads();
  unlockAll();
}

// This can't wait for the first use, which a fork might interrupt.
[[maybe_unused]] static const int Registered =
    pthread_atfork(beforeFork, inParent, inChild);
