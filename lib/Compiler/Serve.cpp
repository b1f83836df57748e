//===- Serve.cpp - The worker's side of an isolated compile ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Execute.h"
#include "Job/Encoding.h"
#include "Worker/Channel.h"
#include "nvvmify/Isolation.h"

#include "llvm/ADT/StringExtras.h"

#include <cstdio>
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace nvvmify;

/// Ends the worker when its parent has gone, even in the middle of a hang.
static void watchParent() {
  pollfd Wait{WorkerSocket, POLLRDHUP, 0};
  while (poll(&Wait, 1, -1) <= 0)
    ;
  _exit(0);
}

static bool serve(StringRef Request) {
  Expected<Job> J = decodeJob(Request);
  auto Progress = [](unsigned Done, unsigned Total) {
    sendMessage(WorkerSocket, Message::Progress,
                utostr(Done) + " " + utostr(Total));
  };
  Expected<Artifact> Result = J ? execute(*J, Progress) : J.takeError();
  // The parent reads what the libraries printed as soon as it has the answer.
  std::fflush(nullptr);
  if (Result)
    return sendMessage(WorkerSocket, Message::Result, encode(*Result));
  return sendMessage(WorkerSocket, Message::Failure,
                     encode(Failure::take(Result.takeError())));
}

int nvvmify::runWorker() {
  if (!sendMessage(WorkerSocket, Message::Hello, NVVMIFY_VERSION))
    return 2;
  fcntl(WorkerSocket, F_SETFD, FD_CLOEXEC);
  // A crash leaves a reproducer, which is smaller and quicker than a core.
  rlimit NoCore = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  std::thread(watchParent).detach();

  while (std::optional<Message> Request = receiveMessage(WorkerSocket))
    if (!serve(Request->Body))
      break;
  return 0;
}
