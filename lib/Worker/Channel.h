//===- Channel.h - Messages between a worker and its parent ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_WORKER_CHANNEL_H
#define NVVMIFY_LIB_WORKER_CHANNEL_H

#include "llvm/ADT/StringRef.h"

#include <chrono>
#include <optional>
#include <string>

namespace nvvmify {

/// The descriptor on which a worker finds its end of the socket.
inline constexpr int WorkerSocket = 3;

struct Message {
  /// A worker says Hello, with its version. It then answers each Request with
  /// any number of Progress messages and one Result or Failure.
  enum Type : char { Hello, Request, Progress, Result, Failure } What;
  std::string Body;
};

/// No value means never.
using Deadline = std::optional<std::chrono::steady_clock::time_point>;

/// These fail when the other side has gone, or the deadline has passed.
bool sendMessage(int Socket, Message::Type What, llvm::StringRef Body,
                 Deadline Limit = std::nullopt);
std::optional<Message> receiveMessage(int Socket,
                                      Deadline Limit = std::nullopt);

} // namespace nvvmify

#endif // NVVMIFY_LIB_WORKER_CHANNEL_H
