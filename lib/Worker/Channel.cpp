//===- Channel.cpp - Messages between a worker and its parent -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Worker/Channel.h"
#include "Support/Tasks.h"

#include "llvm/Support/Endian.h"

#include <climits>
#include <poll.h>
#include <sys/socket.h>

using namespace llvm;
using namespace nvvmify;
using namespace std::chrono;

/// The type, then the size of the body.
static constexpr size_t HeaderSize = 1 + 8;

static bool waitFor(int Socket, short Event, Patience Limit) {
  for (;;) {
    int64_t Left = -1;
    if (Limit.Deadline &&
        (Left = ceil<milliseconds>(*Limit.Deadline - steady_clock::now())
                    .count()) <= 0)
      return false;
    if (Limit.ShouldCancel) {
      if (Limit.ShouldCancel())
        return false;
      Left = PollInterval.count();
    }
    pollfd Wait{Socket, Event, 0};
    int Ready = poll(&Wait, 1, std::min<int64_t>(Left, INT_MAX));
    if (Ready > 0 || (Ready < 0 && errno != EINTR))
      return Ready > 0;
  }
}

static bool sendAll(int Socket, StringRef Bytes, Patience Limit) {
  while (!Bytes.empty()) {
    ssize_t Count =
        send(Socket, Bytes.data(), Bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (Count >= 0)
      Bytes = Bytes.drop_front(Count);
    else if (errno != EAGAIN || !waitFor(Socket, POLLOUT, Limit))
      return false;
  }
  return true;
}

/// Takes memory only as bytes arrive, since \p Size may be from a dying worker.
static bool receiveAll(int Socket, uint64_t Size, std::string &Bytes,
                       Patience Limit) {
  while (Bytes.size() < Size) {
    char Chunk[1 << 14];
    ssize_t Count = recv(Socket, Chunk,
                         std::min<uint64_t>(sizeof(Chunk), Size - Bytes.size()),
                         MSG_DONTWAIT);
    if (Count > 0)
      Bytes.append(Chunk, Count);
    else if (!Count || errno != EAGAIN || !waitFor(Socket, POLLIN, Limit))
      return false;
  }
  return true;
}

bool nvvmify::sendMessage(int Socket, Message::Type What, StringRef Body,
                          Patience Limit) {
  char Header[HeaderSize] = {What};
  support::endian::write64le(Header + 1, Body.size());
  return sendAll(Socket, {Header, HeaderSize}, Limit) &&
         sendAll(Socket, Body, Limit);
}

std::optional<Message> nvvmify::receiveMessage(int Socket, Patience Limit) {
  std::string Header, Body;
  if (!receiveAll(Socket, HeaderSize, Header, Limit) ||
      !receiveAll(Socket, support::endian::read64le(&Header[1]), Body, Limit))
    return std::nullopt;
  return Message{static_cast<Message::Type>(Header[0]), std::move(Body)};
}
