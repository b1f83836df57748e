//===- LaunchMemory.h - Where a launch's pointers lead --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_RUNTIME_LAUNCHMEMORY_H
#define NVVMIFY_LIB_RUNTIME_LAUNCHMEMORY_H

#include "Adapt/Guard.h"
#include "Toolkit/Driver.h"

namespace nvvmify {

/// Two slots whose buffers may overlap, of which one is written.
std::optional<std::pair<unsigned, unsigned>>
findOverlap(const Profile &P, const Observation &Launch);

/// Whether no memory that \p Launch may write has a second address.
bool writesOneAddress(const Profile &P, const Observation &Launch);

/// Whether \p Address is host memory that the driver knows nothing of.
bool isPageable(const void *Address);

/// Copies between the host and a GPU, without waiting for the user's streams.
cuda::Result copyAside(uint64_t To, uint64_t From, size_t Bytes);

/// Copies of the allocations that a launch may write to. Trials run on these,
/// so that the user's own memory is only ever read.
class StandInMemory {
public:
  /// Fails with the reason if the kernel can't be run so.
  static llvm::Expected<std::unique_ptr<StandInMemory>>
  create(const Profile &P, const Observation &Launch);
  ~StandInMemory();

  /// Queues bringing the copies back to what the originals hold.
  cuda::Result refresh(CUstream_st *On) const;

  /// What stands for \p Address in a trial.
  uint64_t translate(uint64_t Address) const;

private:
  /// Allocations that touch stay together, since the end of one may be passed
  /// for it, and is the start of the next.
  struct Span {
    uint64_t Base = 0, End = 0, Copy = 0, Owned = 0;
  };
  std::map<uint64_t, uint64_t> Sizes;
  std::vector<Span> Spans;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_RUNTIME_LAUNCHMEMORY_H
