//===- Files.cpp - Reading and writing whole files ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's streams end the process when an error goes unhandled, and its
// temporary files install signal handlers. A library may do neither.
//
//===----------------------------------------------------------------------===//

#include "Support/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <atomic>
#include <climits>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;
using namespace nvvmify;

/// Whether to repeat a call that has just failed. Waits if \p FD would block.
static bool shouldRetry(int FD, short Event) {
  pollfd Wait{FD, Event, 0};
  return errno == EINTR || (errno == EAGAIN && poll(&Wait, 1, -1) != 0);
}

std::error_code nvvmify::readAll(int FD, uint64_t Limit, std::string &Data) {
  struct stat Status = {};
  if (fstat(FD, &Status))
    return errnoAsErrorCode();
  auto TooLarge = std::make_error_code(std::errc::file_too_large);
  if (static_cast<uint64_t>(Status.st_size) > Limit)
    return TooLarge;

  // A stream's size is unknown. Chunks keep its memory within the limit.
  std::vector<std::string> Chunks;
  uint64_t Total = 0;
  for (size_t Wanted = Status.st_size + 1; Total <= Limit; Wanted = 1 << 16) {
    std::string &Chunk = Chunks.emplace_back(Wanted, '\0');
    size_t Filled = 0;
    while (Filled < Wanted) {
      ssize_t Count = read(FD, &Chunk[Filled], Wanted - Filled);
      if (Count == 0)
        break;
      if (Count > 0)
        Filled += Count;
      else if (!shouldRetry(FD, POLLIN))
        return errnoAsErrorCode();
    }
    Total += Filled;
    Chunk.resize(Filled);
    if (Filled < Wanted)
      break;
  }
  if (Total > Limit)
    return TooLarge;
  Data = std::move(Chunks.front());
  Data.reserve(Total);
  for (const std::string &Chunk : drop_begin(Chunks))
    Data += Chunk;
  return {};
}

std::error_code nvvmify::readFile(const std::string &Path, uint64_t Limit,
                                  std::string &Data) {
  int FD = -1;
  if (std::error_code EC = sys::fs::openFileForRead(Path, FD))
    return EC;
  scope_exit Close([&] { close(FD); });
  return readAll(FD, Limit, Data);
}

std::error_code nvvmify::writeAll(int FD, StringRef Data) {
  sigset_t Fatal, Before;
  sigemptyset(&Fatal);
  sigaddset(&Fatal, SIGPIPE);
  sigaddset(&Fatal, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &Fatal, &Before);

  std::error_code EC;
  while (!Data.empty() && !EC) {
    ssize_t Count = write(FD, Data.data(), Data.size());
    if (Count >= 0)
      Data = Data.drop_front(Count);
    else if (!shouldRetry(FD, POLLOUT))
      EC = errnoAsErrorCode();
  }
  timespec Now = {};
  if (EC)
    sigtimedwait(&Fatal, nullptr, &Now);
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
  return EC;
}

static std::error_code writeAndClose(int FD, StringRef Data) {
  std::error_code EC = writeAll(FD, Data);
  return close(FD) && !EC ? errnoAsErrorCode() : EC;
}

std::error_code nvvmify::replaceFile(const std::string &Path, StringRef Data,
                                     unsigned Mode, bool ExactMode) {
  static std::atomic<unsigned> Serial;
  SmallString<128> Temporary;
  int FD = -1;
  do {
    Temporary = sys::path::parent_path(Path);
    sys::path::append(Temporary, TemporaryPrefix + Twine(getpid()) + "-" +
                                     Twine(++Serial));
    FD = open(Temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, Mode);
  } while (FD < 0 && (errno == EEXIST || errno == EINTR));
  if (FD < 0)
    return errnoAsErrorCode();
  if (ExactMode)
    fchmod(FD, Mode);

  std::error_code EC = writeAndClose(FD, Data);
  if (!EC)
    EC = sys::fs::rename(Temporary, Path);
  if (EC)
    unlink(Temporary.c_str());
  return EC;
}

/// Where the links from \p Path end, even if nothing is there yet.
static std::string followLinks(std::string Path) {
  constexpr unsigned MaxLinks = 40;
  std::string Target(PATH_MAX, '\0');
  for (unsigned I = 0; I != MaxLinks; ++I) {
    ssize_t Size = readlink(Path.c_str(), Target.data(), Target.size());
    if (Size < 0)
      break;
    SmallString<128> Next(Target[0] == '/' ? "" : sys::path::parent_path(Path));
    sys::path::append(Next, StringRef(Target).take_front(Size));
    Path = std::string(Next);
  }
  return Path;
}

std::error_code nvvmify::writeFile(const std::string &Path, StringRef Data) {
  if (Path == "-" || Path == "/dev/stdout")
    return writeAll(STDOUT_FILENO, Data);
  struct stat Status = {};
  if (stat(Path.c_str(), &Status))
    return errno == ENOENT ? replaceFile(followLinks(Path), Data, 0666)
                           : errnoAsErrorCode();

  // A name for an open descriptor stands for that very file.
  if (S_ISREG(Status.st_mode) && !StringRef(Path).starts_with("/dev/fd/") &&
      !StringRef(Path).starts_with("/proc/") && Path != "/dev/stderr")
    return replaceFile(followLinks(Path), Data, Status.st_mode & 0777,
                       /*ExactMode=*/true);
  int FD = sys::RetryAfterSignal(-1, open, Path.c_str(),
                                 O_WRONLY | O_TRUNC | O_CLOEXEC);
  return FD < 0 ? errnoAsErrorCode() : writeAndClose(FD, Data);
}
