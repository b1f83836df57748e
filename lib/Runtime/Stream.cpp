//===- Stream.cpp - Streams and events ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Toolkit/Driver.h"
#include "nvvmify/Runtime.h"

using namespace llvm;
using namespace nvvmify;
using cuda::Result;

static Expected<bool> isDone(const Driver &CUDA, Result R, StringRef What) {
  if (R != Result::Success && R != Result::NotReady)
    return CUDA.error(R, "query " + What);
  return R == Result::Success;
}

Expected<Stream> Stream::create(bool NonBlocking) {
  Expected<Device> GPU = Device::current();
  if (!GPU)
    return GPU.takeError();
  const Driver &CUDA = Driver::loaded();
  CUstream_st *Handle = nullptr;
  unsigned Flags = NonBlocking ? cuda::StreamNonBlocking : 0;
  if (Error E =
          CUDA.check(CUDA.StreamCreate(&Handle, Flags), "create a stream"))
    return E;
  auto Destroy = [Context = GPU->handle()](CUstream_st *S) {
    ContextScope(Context)->StreamDestroy(S);
  };
  return Stream(GPU->handle(), {Handle, Destroy});
}

Expected<Stream> Stream::borrow(CUstream_st *Handle) {
  Expected<Device> GPU = Device::current();
  if (!GPU)
    return GPU.takeError();
  return Stream(GPU->handle(), {Handle, [](CUstream_st *) {}});
}

Error Stream::synchronize() const {
  ContextScope CUDA(Context);
  return CUDA->check(CUDA->StreamSynchronize(handle()),
                     "finish a stream's work");
}

Expected<bool> Stream::isDone() const {
  ContextScope CUDA(Context);
  return ::isDone(*CUDA, CUDA->StreamQuery(handle()), "a stream");
}

Error Stream::wait(const Event &E) const {
  ContextScope CUDA(Context);
  return CUDA->check(CUDA->StreamWaitEvent(handle(), E.handle(), 0),
                     "make a stream wait for an event");
}

Expected<Event> Event::create() {
  Expected<Device> GPU = Device::current();
  if (!GPU)
    return GPU.takeError();
  const Driver &CUDA = Driver::loaded();
  CUevent_st *Handle = nullptr;
  if (Error E = CUDA.check(CUDA.EventCreate(&Handle, 0), "create an event"))
    return E;
  auto Destroy = [Context = GPU->handle()](CUevent_st *E) {
    ContextScope(Context)->EventDestroy(E);
  };
  return Event(GPU->handle(), {Handle, Destroy});
}

Error Event::record(CUstream_st *On) const {
  ContextScope CUDA(Context);
  return CUDA->check(CUDA->EventRecord(handle(), On), "record an event");
}

Error Event::synchronize() const {
  ContextScope CUDA(Context);
  return CUDA->check(CUDA->EventSynchronize(handle()), "wait for an event");
}

Expected<bool> Event::isDone() const {
  ContextScope CUDA(Context);
  return ::isDone(*CUDA, CUDA->EventQuery(handle()), "an event");
}

Expected<double> Event::secondsSince(const Event &Start) const {
  if (Error E = synchronize())
    return E;
  ContextScope CUDA(Context);
  float Milliseconds = 0;
  Result R = CUDA->EventElapsedTime(&Milliseconds, Start.handle(), handle());
  if (R != Result::Success)
    return CUDA->error(R, "time two events", "record both first");
  return Milliseconds / 1e3;
}
