//===- Exit.cpp - Living with a host that exits ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// exit() destroys the static variables of LLVM and of NVIDIA's compilers while
// other threads run on, and a compile that is still under way would crash. So
// before any destructor runs, each compile gets a moment to end its step. One
// that needs longer can't be interrupted, and its threads are put to sleep for
// good.
//
// A signal does that, but only where it finds the thread in a compiler's own
// code. Elsewhere, as in malloc, the thread may hold a lock that the rest of
// the exit needs, and it is signalled again a moment later.
//
// A compiler's own destructors take its own locks. A stopped thread that holds
// one which is wanted therefore runs on, just until it has released that.
//
//===----------------------------------------------------------------------===//

#include "Support/Exit.h"
#include "Support/Files.h"
#include "Support/Fork.h"
#include "Support/Imports.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <atomic>
#include <csignal>
#include <cxxabi.h>
#include <link.h>
#include <mutex>
#include <poll.h>
#include <sys/syscall.h>
#include <thread>
#include <ucontext.h>
#include <unistd.h>

using namespace llvm;
using namespace nvvmify;
using namespace std::chrono;

/// Our threads don't block this one, as the kernel raises it for a fault.
static constexpr int StopSignal = SIGSYS;

namespace {
struct CodeRange {
  std::atomic<uintptr_t> Start, End;

  bool contains(uintptr_t Address) const {
    return Start <= Address && Address < End;
  }
};
} // namespace

static CodeRange Stoppable[64];
static std::atomic<size_t> NumStoppable;
static std::atomic<void *> Compilers[64];
static std::atomic<pthread_mutex_t *> WantedLocks[64];
/// Keeps a wanted lock from being freed while a sleeper looks at it.
static std::mutex Looking;
static std::atomic<int> Guards;
static std::atomic<pid_t> ExitingThread;
static std::atomic<bool> HaveAllStopped;

Uninterruptible::Uninterruptible() { ++Guards; }
Uninterruptible::~Uninterruptible() { --Guards; }
void Uninterruptible::forgetOtherThreads() { Guards = 0; }

bool nvvmify::isExiting() { return ExitingThread != 0; }

/// Lets a thread be stopped in the code of the object that holds \p Address.
static void allowStopsIn(const void *Address) {
  auto Visit = [](dl_phdr_info *Object, size_t, void *Wanted) -> int {
    for (const auto &Segment :
         ArrayRef(Object->dlpi_phdr, Object->dlpi_phnum)) {
      uintptr_t Start = Object->dlpi_addr + Segment.p_vaddr;
      CodeRange Range{{Start}, {Start + Segment.p_memsz}};
      if (Segment.p_type != PT_LOAD ||
          !Range.contains(reinterpret_cast<uintptr_t>(Wanted)))
        continue;
      // A program may have its allocator linked in.
      if (Range.contains(reinterpret_cast<uintptr_t>(&std::malloc)))
        return true;
      if (size_t Index = NumStoppable++; Index < std::size(Stoppable)) {
        Stoppable[Index].Start = Start;
        Stoppable[Index].End = Range.End.load();
      }
      return true;
    }
    return false;
  };
  dl_iterate_phdr(Visit, const_cast<void *>(Address));
}

static void sleepUnlessNeeded() {
  auto IsOurs = [Self = syscall(SYS_gettid)](const pthread_mutex_t *Lock) {
    return Lock && Lock->__data.__owner == Self;
  };
  // Until the exit goes on, a thread that woke would look as if still at work.
  while (!HaveAllStopped)
    poll(nullptr, 0, /*timeout=*/10);
  auto IsNeeded = [&] {
    std::lock_guard Guard(Looking);
    return any_of(WantedLocks, IsOurs);
  };
  while (!IsNeeded())
    poll(nullptr, 0, /*timeout=*/1);
}

/// Puts \p Value in a free place of \p Table, and gives that place.
template <typename T, size_t Size>
static std::atomic<T *> *enter(std::atomic<T *> (&Table)[Size], T *Value) {
  for (std::atomic<T *> &Place : Table)
    if (T *Free = nullptr; Place.compare_exchange_strong(Free, Value))
      return &Place;
  return nullptr;
}

static int lockDuringExit(pthread_mutex_t *Lock) {
  std::atomic<pthread_mutex_t *> *Place = enter(WantedLocks, Lock);
  int Status = pthread_mutex_lock(Lock);
  if (std::lock_guard Guard(Looking); Place)
    *Place = nullptr;
  return Status;
}

static int unlockDuringExit(pthread_mutex_t *Lock) {
  int Status = pthread_mutex_unlock(Lock);
  char Name[16] = {};
  pthread_getname_np(pthread_self(), Name, sizeof(Name));
  if (StringRef(Name) == HelperThreadName &&
      syscall(SYS_gettid) != ExitingThread)
    sleepUnlessNeeded();
  return Status;
}

static void stopIfSafe(int, siginfo_t *, void *Context) {
  const mcontext_t &Registers = static_cast<ucontext_t *>(Context)->uc_mcontext;
#ifdef __aarch64__
  uintptr_t Address = Registers.pc;
#else
  uintptr_t Address = Registers.gregs[REG_RIP];
#endif
  if (Guards <= 0 && any_of(Stoppable, [&](const CodeRange &Range) {
        return Range.contains(Address);
      }))
    sleepUnlessNeeded();
}

/// Signals each of our threads that is at work, and says if there was any.
static bool signalRunningHelpers() {
  bool Found = false;
  std::error_code EC;
  for (sys::fs::directory_iterator It("/proc/self/task", EC), End;
       !EC && It != End; It.increment(EC)) {
    // It starts "1234 (name) R", where S is for sleeping.
    std::string Status;
    pid_t Thread = 0;
    if (readFile(It->path() + "/stat", /*Limit=*/4096, Status) ||
        !to_integer(sys::path::filename(It->path()), Thread) ||
        Thread == ExitingThread)
      continue;
    StringRef Rest = StringRef(Status).split('(').second;
    if (Rest.consume_front(HelperThreadName) && !Rest.starts_with(") S"))
      Found |= !syscall(SYS_tgkill, getpid(), Thread, StopSignal);
  }
  return Found;
}

static bool compilesEndSoon() {
  for (auto Limit = steady_clock::now() + milliseconds(500);
       CompilerInUse::byAnyThread();
       std::this_thread::sleep_for(milliseconds(1)))
    if (steady_clock::now() > Limit)
      return false;
  return true;
}

static void stopCompiles() {
  if (pid_t None = 0;
      !ExitingThread.compare_exchange_strong(None, syscall(SYS_gettid)) ||
      compilesEndSoon())
    return;
  allowStopsIn(reinterpret_cast<const void *>(&stopCompiles));
  allowStopsIn(reinterpret_cast<const void *>(&sys::fs::getMainExecutable));

  struct sigaction Stop = {}, Before = {};
  Stop.sa_sigaction = stopIfSafe;
  Stop.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(StopSignal, &Stop, &Before);
  // A thread may sleep for a moment, so it takes several looks to be sure.
  constexpr unsigned QuietLooks = 10;
  auto Limit = steady_clock::now() + seconds(5);
  for (unsigned Quiet = 0; Quiet < QuietLooks && steady_clock::now() < Limit;) {
    Quiet = signalRunningHelpers() ? 0 : Quiet + 1;
    std::this_thread::sleep_for(microseconds(200));
  }
  for (void *Handle : Compilers) {
    if (!Handle)
      break;
    redirectImport(Handle, "pthread_mutex_unlock",
                   reinterpret_cast<void *>(unlockDuringExit));
    redirectImport(Handle, "pthread_mutex_lock",
                   reinterpret_cast<void *>(lockDuringExit));
  }
  // Ignoring a signal discards it where it is still pending.
  signal(StopSignal, SIG_IGN);
  sigaction(StopSignal, &Before, nullptr);
  HaveAllStopped = true;
}

/// A compiler registers some destructors only when it first runs.
static int registerDestructor(void (*Destroy)(void *), void *Object,
                              void *Library) {
  Uninterruptible NotStopped;
  int Status = abi::__cxa_atexit(Destroy, Object, Library);
  std::atexit(stopCompiles);
  return Status;
}

void nvvmify::shieldFromExit(void *Handle, const void *Function) {
  enter(Compilers, Handle);
  allowStopsIn(Function);
  redirectImport(Handle, "__cxa_atexit",
                 reinterpret_cast<void *>(registerDestructor));
}

void nvvmify::watchMainThread() {
  // exit() destroys its thread's own variables before any other. The main
  // thread's are destroyed at no other time.
  struct EarlyNotice {
    ~EarlyNotice() { stopCompiles(); }
  };
  static thread_local bool HasLooked = false;
  if (std::exchange(HasLooked, true) || syscall(SYS_gettid) != getpid())
    return;
  [[maybe_unused]] static thread_local EarlyNotice Notice;
}

void nvvmify::watchForExit() {
  std::atexit(stopCompiles);
  watchMainThread();
}

// The main thread may never call us, but is the likeliest to load us.
[[maybe_unused]] static const bool IsWatching = (watchForExit(), true);
