//===- Process.cpp - Starting and ending a worker -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Worker/Process.h"
#include "Support/Errors.h"
#include "Support/Fork.h"
#include "Support/OwnFile.h"
#include "Worker/Channel.h"
#include "nvvmify/Isolation.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace nvvmify;

Expected<std::string> nvvmify::findWorker() {
  if (const char *Given = std::getenv("NVVMIFY_WORKER"); Given && *Given)
    return Given;
  const std::string &Folder = ownFolder();
  for (const char *Place :
       {"/nvvmify", "/../bin/nvvmify", "/../../bin/nvvmify"})
    if (!Folder.empty() && sys::fs::can_execute(Folder + Place))
      return Folder + Place;
  if (ErrorOr<std::string> OnPath = sys::findProgramByName("nvvmify"))
    return *OnPath;
  return fail(FailureKind::Usage,
              "an isolated compile needs the nvvmify command, which is neither "
              "near " +
                  quote(Folder) + " nor on PATH",
              "name it in NVVMIFY_WORKER, or turn option 'isolate' off");
}

/// Moves a descriptor above those that the worker's are copied to. It could be
/// one of them if this process has closed its standard streams.
static int moveUp(int FD) {
  if (FD < 0 || FD > WorkerSocket)
    return FD;
  int Copy = fcntl(FD, F_DUPFD_CLOEXEC, WorkerSocket + 1);
  close(FD);
  return Copy;
}

static int spawn(pid_t &Child, const std::string &Program, int Socket,
                 int Output) {
  posix_spawn_file_actions_t Files;
  posix_spawn_file_actions_init(&Files);
  posix_spawn_file_actions_addopen(&Files, STDIN_FILENO, "/dev/null", O_RDONLY,
                                   0);
  posix_spawn_file_actions_adddup2(&Files, Output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&Files, Output, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&Files, Socket, WorkerSocket);

  // In a group of its own, it outlives a Ctrl-C that its parent survives.
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  sigset_t None;
  sigemptyset(&None);
  posix_spawnattr_setsigmask(&Attributes, &None);
  posix_spawnattr_setflags(&Attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  std::string Name = "nvvmify", Argument = WorkerArgument.str();
  char *Arguments[] = {Name.data(), Argument.data(), nullptr};
  int Status = posix_spawn(&Child, Program.c_str(), &Files, &Attributes,
                           Arguments, environ);
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Files);
  return Status;
}

Expected<std::unique_ptr<WorkerProcess>>
WorkerProcess::start(const std::string &Program) {
  auto Failed = [&](int Cause) {
    return fail(FailureKind::Usage,
                "can't start the worker " + quote(Program) + ": " +
                    sys::StrError(Cause),
                "name the nvvmify command in NVVMIFY_WORKER, or turn option "
                "'isolate' off");
  };
  // A child that held the worker's end would hide the worker's death.
  ProcessLock NoFork(SharedState::Workers);
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends))
    return Failed(errno);
  auto W = std::make_unique<WorkerProcess>();
  W->Parent = getpid();
  W->Socket = moveUp(Ends[0]);
  int ChildEnd = moveUp(Ends[1]);
  scope_exit Close([&] { close(ChildEnd); });
  W->Output = moveUp(memfd_create("nvvmify-worker", MFD_CLOEXEC));
  if (W->Socket < 0 || ChildEnd < 0 || W->Output < 0 ||
      fcntl(W->Output, F_SETFL, O_APPEND))
    return Failed(errno);
  if (int Cause = spawn(W->Child, Program, ChildEnd, W->Output)) {
    W->Child = 0;
    return Failed(Cause);
  }
  return W;
}

WorkerProcess::~WorkerProcess() {
  if (Child && Parent == getpid())
    stop();
  close(Socket);
  close(Output);
}

bool WorkerProcess::isReady() const {
  pollfd Wait{Socket, POLLIN, 0};
  return Child && Parent == getpid() && poll(&Wait, 1, 0) == 0;
}

std::string WorkerProcess::takeOutput() {
  constexpr off_t MaxSize = 1 << 16;
  off_t End = std::max<off_t>(lseek(Output, 0, SEEK_END), 0);
  std::string Text(std::min(End, MaxSize), '\0');
  Text.resize(std::max<ssize_t>(
      pread(Output, Text.data(), Text.size(), End - Text.size()), 0));
  std::ignore = ftruncate(Output, 0);
  return Text;
}

std::string WorkerProcess::stop() {
  pid_t Process = std::exchange(Child, 0);
  int Status = 0;
  // If the host has collected its children itself, the number may be reused.
  pid_t Ended = waitpid(Process, &Status, WNOHANG);
  if (Ended == 0) {
    kill(Process, SIGKILL);
    Ended = sys::RetryAfterSignal(-1, waitpid, Process, &Status, 0);
  }
  if (Ended < 0)
    return "ended without an answer";
  if (WIFEXITED(Status))
    return "exited with status " + itostr(WEXITSTATUS(Status));
  if (WTERMSIG(Status) == SIGKILL)
    return "was killed, perhaps for lack of memory";
  return "crashed (" + std::string(strsignal(WTERMSIG(Status))) + ")";
}
