//===- Stream.cpp - Streams and events in C -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A stream's handle is the CUstream itself. Launches and copies take that as a
// `void *`, so a handle of another kind would pass the C compiler unnoticed.
//
//===----------------------------------------------------------------------===//

#include "Handles.h"
#include "nvvmify/Runtime.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::capi;

namespace {
struct EventObject {
  using Handle = nvvmify_event;
  static constexpr StringLiteral Noun = "event";

  explicit EventObject(Event E) : Value(std::move(E)), Info{Value.handle()} {}

  const Event Value;
  const nvvmify_event_info Info;
};

using Events = Handles<EventObject>;
} // namespace

static std::unordered_map<void *, Stream> &ownStreams(const ProcessLock &) {
  static auto &All = *new std::unordered_map<void *, Stream>;
  return All;
}

static Expected<Stream> findOrBorrow(void *Handle) {
  if (ProcessLock Lock(SharedState::Handles); ownStreams(Lock).count(Handle))
    return ownStreams(Lock).at(Handle);
  return Stream::borrow(static_cast<CUstream_st *>(Handle));
}

template <typename Fn> static nvvmify_status withStream(void *Handle, Fn Use) {
  return guard([&] {
    Expected<Stream> S = findOrBorrow(Handle);
    return S ? Use(*S) : S.takeError();
  });
}

nvvmify_status nvvmify_stream_create(unsigned Flags, void **Out) {
  return guard([&]() -> Error {
    if (!Out)
      return nullArgument("place for the new stream");
    *Out = nullptr;
    if (Error E = checkFlags(Flags, NVVMIFY_NON_BLOCKING))
      return E;
    Expected<Stream> New = Stream::create(Flags & NVVMIFY_NON_BLOCKING);
    if (!New)
      return New.takeError();
    ownStreams(ProcessLock(SharedState::Handles)).emplace(New->handle(), *New);
    *Out = New->handle();
    return Error::success();
  });
}

nvvmify_status nvvmify_stream_synchronize(void *Handle) {
  return withStream(Handle, [](const Stream &S) { return S.synchronize(); });
}

nvvmify_status nvvmify_stream_is_done(void *Handle, int *Out) {
  return withStream(Handle,
                    [&](const Stream &S) { return give(Out, S.isDone()); });
}

nvvmify_status nvvmify_stream_wait(void *Handle, nvvmify_event For) {
  return withStream(Handle, [&](const Stream &S) {
    return Events::with(For, [&](EventObject &E) { return S.wait(E.Value); });
  });
}

nvvmify_status nvvmify_stream_destroy(void *Handle) {
  return guard([&]() -> Error {
    // The stream goes once the lock is released.
    auto Taken = ownStreams(ProcessLock(SharedState::Handles)).extract(Handle);
    if (!Taken)
      return fail(
          FailureKind::Usage,
          "the stream was destroyed, or is not from nvvmify_stream_create");
    return Error::success();
  });
}

nvvmify_status nvvmify_event_create(nvvmify_event *Out) {
  return Events::create(Out, Event::create);
}

nvvmify_status nvvmify_event_get_info(nvvmify_event Handle,
                                      const nvvmify_event_info **Out) {
  return Events::getInfo(Handle, Out);
}

nvvmify_status nvvmify_event_record(nvvmify_event Handle, void *On) {
  return Events::call(Handle, [&](EventObject &E) {
    return E.Value.record(static_cast<CUstream_st *>(On));
  });
}

nvvmify_status nvvmify_event_synchronize(nvvmify_event Handle) {
  return Events::call(Handle,
                      [](EventObject &E) { return E.Value.synchronize(); });
}

nvvmify_status nvvmify_event_is_done(nvvmify_event Handle, int *Out) {
  return Events::call(
      Handle, [&](EventObject &E) { return give(Out, E.Value.isDone()); });
}

nvvmify_status nvvmify_event_seconds_since(nvvmify_event Handle,
                                           nvvmify_event Start, double *Out) {
  return Events::call(Handle, [&](EventObject &End) {
    return Events::with(Start, [&](EventObject &E) {
      return give(Out, End.Value.secondsSince(E.Value));
    });
  });
}

nvvmify_status nvvmify_event_destroy(nvvmify_event Handle) {
  return Events::destroy(Handle);
}
