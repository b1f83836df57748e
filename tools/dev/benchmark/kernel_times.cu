//===- kernel_times.cu - Kernel times from CUPTI --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Times the kernels of an unchanged program. The driver loads this library from
// CUDA_INJECTION64_PATH. For each launch it appends the nanoseconds and the
// symbol to the file that NVVMIFY_KERNEL_TIMES names. A line that starts with
// "error" spoils the file, and the line "end" completes it.
//
//===----------------------------------------------------------------------===//

#include <cupti.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

// Later versions of the record keep the fields that are read here in place.
using KernelRecord = CUpti_ActivityKernel9;

constexpr size_t BufferSize = 8 << 20;
FILE *Times;

bool check(CUptiResult Result, const char *Call) {
  if (Result == CUPTI_SUCCESS)
    return true;
  const char *Text = "unknown";
  cuptiGetResultString(Result, &Text);
  std::fprintf(Times, "error %s from %s\n", Text, Call);
  std::fflush(Times);
  return false;
}

#define CHECK(Call) check(Call, #Call)

void CUPTIAPI giveBuffer(uint8_t **Buffer, size_t *Size, size_t *MaxRecords) {
  *Buffer = static_cast<uint8_t *>(std::malloc(BufferSize));
  *Size = *Buffer ? BufferSize : 0;
  *MaxRecords = 0;
}

void CUPTIAPI takeBuffer(CUcontext Context, uint32_t Stream, uint8_t *Buffer,
                         size_t, size_t Used) {
  CUpti_Activity *Record = nullptr;
  while (Used &&
         cuptiActivityGetNextRecord(Buffer, Used, &Record) == CUPTI_SUCCESS) {
    if (Record->kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)
      continue;
    const auto *Kernel = reinterpret_cast<const KernelRecord *>(Record);
    if (Kernel->start && Kernel->end >= Kernel->start)
      std::fprintf(Times, "%llu %s\n",
                   static_cast<unsigned long long>(Kernel->end - Kernel->start),
                   Kernel->name);
    else
      std::fprintf(Times, "error no time for %s\n", Kernel->name);
  }
  size_t Dropped = 0;
  cuptiActivityGetNumDroppedRecords(Context, Stream, &Dropped);
  if (Dropped)
    std::fprintf(Times, "error %zu records were dropped\n", Dropped);
  std::free(Buffer);
}

void CUPTIAPI flushBeforeReset(void *, CUpti_CallbackDomain, CUpti_CallbackId,
                               const void *Data) {
  if (static_cast<const CUpti_CallbackData *>(Data)->callbackSite ==
      CUPTI_API_ENTER)
    CHECK(cuptiActivityFlushAll(0));
}

void finish() {
  if (CHECK(cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED)))
    std::fputs("end\n", Times);
  std::fflush(Times);
}

} // namespace

extern "C" int InitializeInjection() {
  if (Times)
    return 1;
  const char *Path = std::getenv("NVVMIFY_KERNEL_TIMES");
  Times = Path ? std::fopen(Path, "a") : nullptr;
  CUpti_SubscriberHandle Subscriber;
  if (Times && CHECK(cuptiSubscribe(&Subscriber, flushBeforeReset, nullptr)) &&
      CHECK(cuptiEnableCallback(
          1, Subscriber, CUPTI_CB_DOMAIN_RUNTIME_API,
          CUPTI_RUNTIME_TRACE_CBID_cudaDeviceReset_v3020)) &&
      CHECK(cuptiActivityRegisterCallbacks(giveBuffer, takeBuffer)) &&
      CHECK(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)))
    std::atexit(finish);
  // The program runs on either way, and the file tells of a failure.
  return 1;
}
