//===- ThreadState.h - Keeping the host's thread settings out -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_THREADSTATE_H
#define NVVMIFY_LIB_SUPPORT_THREADSTATE_H

#include <cfenv>
#include <clocale>
#include <csignal>

namespace nvvmify {

/// Compilers fold constants with the processor's arithmetic, and read them with
/// the C library. This gives the thread the default floating-point mode and the
/// C locale, until the scope ends.
class DefaultNumerics {
public:
  DefaultNumerics()
      : CLocale(newlocale(LC_ALL_MASK, "C", nullptr)),
        Locale(uselocale(CLocale)) {
    std::fegetenv(&Mode);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultNumerics(const DefaultNumerics &) = delete;
  DefaultNumerics &operator=(const DefaultNumerics &) = delete;
  ~DefaultNumerics() {
    std::fesetenv(&Mode);
    uselocale(Locale);
    if (CLocale)
      freelocale(CLocale);
  }

private:
  locale_t CLocale, Locale;
  std::fenv_t Mode{};
};

/// Threads that start in this scope leave the process's signals to the host's
/// threads. They still get those that report their own faults.
class SignalsBlocked {
public:
  SignalsBlocked() {
    sigset_t Blocked;
    sigfillset(&Blocked);
    for (int Fault :
         {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP})
      sigdelset(&Blocked, Fault);
    // The driver may start from such a thread, and cuda-gdb talks to it so.
    sigdelset(&Blocked, SIGURG);
    pthread_sigmask(SIG_SETMASK, &Blocked, &Before);
  }
  SignalsBlocked(const SignalsBlocked &) = delete;
  SignalsBlocked &operator=(const SignalsBlocked &) = delete;
  ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &Before, nullptr); }

private:
  sigset_t Before{};
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_THREADSTATE_H
