//===- Channel.h - Messages between a worker and its parent ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_WORKER_CHANNEL_H
#define NVVMIFY_LIB_WORKER_CHANNEL_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <chrono>
#include <optional>
#include <string>

namespace nvvmify {

/// The descriptor on which a worker finds its end of the socket.
inline constexpr int WorkerSocket = 3;

struct Message {
  /// A worker says Hello, with its version. It then answers each Request with
  /// any number of Progress messages, and then either a Failure, or the Toolkit
  /// that it used and a Result.
  enum Type : char { Hello, Request, Progress, Result, Failure, Toolkit } What;
  std::string Body;
};

/// When to give up on the other side. By default, never.
struct Patience {
  std::optional<std::chrono::steady_clock::time_point> Deadline = {};
  llvm::function_ref<bool()> ShouldCancel = {};
};

/// These fail when the other side has gone, or patience has run out.
bool sendMessage(int Socket, Message::Type What, llvm::StringRef Body,
                 Patience Limit = {});
std::optional<Message> receiveMessage(int Socket, Patience Limit = {});

} // namespace nvvmify

#endif // NVVMIFY_LIB_WORKER_CHANNEL_H
