//===- Profile.h - What a kernel could gain from its launches -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The compiler works this out and stores it beside the kernel, so that the
// runtime needs no IR in order to watch launches.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_PROFILE_H
#define NVVMIFY_LIB_SUPPORT_PROFILE_H

#include "Support/Facts.h"

namespace nvvmify {

/// The bytes that a launch may access through a pointer, as offsets from it.
struct Reach {
  static constexpr int64_t Unbounded = int64_t(1) << 60;
  int64_t Begin = -Unbounded, End = Unbounded;
};

struct Profile {
  /// An integer that feeds a branch, a divisor or an address, or a pointer that
  /// the kernel accesses memory through.
  struct Slot {
    Place At;
    unsigned Size = 8;
    bool IsField = false;
    bool IsPointer = false;
    bool IsWritten = false;
    /// Whether some access is at or after the pointer, as long as no integer is
    /// negative. It is then not the end of an array.
    bool LooksAhead = false;
  };
  static constexpr unsigned MaxSlots = 48;
  std::vector<Slot> Slots;
  std::vector<unsigned> ParameterSizes;

  /// Each of these is empty, or the reason why something is not possible: to
  /// have variants at all, to use that buffers don't overlap, to merge blocks
  /// or threads, and to run the kernel on copies of its buffers.
  std::string NoVariants, NoSeparation, NoMerging, NoVectors, NoTrials;
  bool HasLoops = false;
  /// The symbols of the plain module's variables that a variant uses.
  std::vector<std::string> Variables;
  std::string DataLayout;
  /// The options that variants are compiled with.
  std::vector<std::string> Settings;

  std::string encode() const;
  static llvm::Expected<Profile> decode(llvm::StringRef Text);
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_PROFILE_H
