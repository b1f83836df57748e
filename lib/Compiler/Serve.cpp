//===- Serve.cpp - The worker's side of an isolated compile ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Execute.h"
#include "Job/Encoding.h"
#include "Support/OptionTable.h"
#include "Support/Tasks.h"
#include "Toolkit/Roots.h"
#include "Worker/Channel.h"
#include "nvvmify/Isolation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace nvvmify;

/// Ends the worker when its parent has gone, even in the middle of a hang. The
/// socket alone doesn't tell, since the parent's forked children hold it too.
static void watchParent(pid_t Parent) {
  // This is not the parent if a script stands between the two.
  ucred Host = {};
  socklen_t Size = sizeof(Host);
  getsockopt(WorkerSocket, SOL_SOCKET, SO_PEERCRED, &Host, &Size);
  auto HostIsGone = [&] {
    return Host.pid > 0 && kill(Host.pid, 0) && errno == ESRCH;
  };

  constexpr int Milliseconds = 250;
  pollfd Wait{WorkerSocket, POLLRDHUP, 0};
  while (poll(&Wait, 1, Milliseconds) <= 0 && getppid() == Parent &&
         !HostIsGone())
    ;
  _exit(0);
}

static Expected<Outcome> run(const Job &J) {
  auto Progress = [](unsigned Done, unsigned Total) {
    sendMessage(WorkerSocket, Message::Progress,
                utostr(Done) + " " + utostr(Total));
  };
  // The parent keeps the time too, but it may have been suspended.
  alarm(timeLimit(J.Opts));
  std::optional<Expected<Outcome>> Made;
  runOnDeepStack([&] { Made.emplace(execute(J, {Progress, nullptr})); });
  alarm(0);
  return std::move(*Made);
}

static bool serve(StringRef Request) {
  Expected<Job> J = decodeJob(Request);
  Expected<Outcome> Made = J ? run(*J) : J.takeError();
  // The parent reads what the libraries printed as soon as it has the answer.
  std::fflush(nullptr);
  if (Made)
    return sendMessage(WorkerSocket, Message::Toolkit, Made->Toolkit) &&
           sendMessage(WorkerSocket, Message::Result, encode(Made->Result));
  return sendMessage(WorkerSocket, Message::Failure,
                     encode(Failure::take(Made.takeError())));
}

/// A worker lives long, and must not hold its parent's pipes open. posix_spawn
/// could close them only from glibc 2.34 on.
static void closeInherited() {
  for (const std::string &Path : listFolder("/proc/self/fd", ""))
    if (int FD = 0; to_integer(sys::path::filename(Path), FD) &&
                    FD > WorkerSocket && fcntl(FD, F_GETFD) == 0)
      close(FD);
}

int nvvmify::runWorker() {
  closeInherited();
  if (!sendMessage(WorkerSocket, Message::Hello, NVVMIFY_VERSION))
    return 2;
  fcntl(WorkerSocket, F_SETFD, FD_CLOEXEC);
  // A crash leaves a reproducer, which is smaller and quicker than a core.
  rlimit NoCore = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  std::signal(SIGALRM, SIG_DFL);
  std::thread(watchParent, getppid()).detach();

  while (std::optional<Message> Request = receiveMessage(WorkerSocket))
    if (!serve(Request->Body))
      break;
  return 0;
}
