//===- Process.h - Starting and ending a worker ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_WORKER_PROCESS_H
#define NVVMIFY_LIB_WORKER_PROCESS_H

#include "llvm/Support/Error.h"

#include <memory>
#include <sys/types.h>

namespace nvvmify {

/// The program to start as a worker.
llvm::Expected<std::string> findWorker();
inline bool hasWorker() { return !errorToBool(findWorker().takeError()); }

class WorkerProcess {
public:
  static llvm::Expected<std::unique_ptr<WorkerProcess>>
  start(const std::string &Program);

  WorkerProcess() = default;
  WorkerProcess(const WorkerProcess &) = delete;
  WorkerProcess &operator=(const WorkerProcess &) = delete;
  ~WorkerProcess();

  int socket() const { return Socket; }

  /// Whether it waits for a request from this process, and not, say, from the
  /// one that this was forked from.
  bool isReady() const;

  /// What it has printed since the last call.
  std::string takeOutput();

  /// Ends it, and says how it ended, as in "exited with status 1".
  std::string stop();

private:
  pid_t Parent = 0, Child = 0;
  int Socket = -1, Output = -1;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_WORKER_PROCESS_H
