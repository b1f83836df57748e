//===- LaunchChecks.h - What a launch must agree with ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_RUNTIME_LAUNCHCHECKS_H
#define NVVMIFY_LIB_RUNTIME_LAUNCHCHECKS_H

#include "Support/Facts.h"
#include "nvvmify/Runtime.h"

#include "llvm/ADT/APInt.h"

namespace nvvmify {

/// What a kernel was specialized for.
class LaunchFacts {
public:
  /// Reads the text of a kernel's FactsPrefix variable.
  static llvm::Expected<LaunchFacts> parse(llvm::StringRef KernelName,
                                           llvm::StringRef Text,
                                           const KernelInfo *Signature);

  llvm::Error check(const LaunchConfig &Config,
                    llvm::ArrayRef<KernelArg> Args) const;

  Merging merging() const { return Merging::of(Facts); }

private:
  struct FixedValue {
    unsigned Index;
    llvm::APInt Bits;
    /// The width of an integer parameter, above which bits don't count; or 0.
    unsigned Width;
  };

  llvm::Error checkValues(llvm::ArrayRef<KernelArg> Args) const;
  llvm::Error checkPointers(llvm::ArrayRef<KernelArg> Args) const;
  llvm::Error checkParts(llvm::ArrayRef<KernelArg> Args) const;
  llvm::Error refuse(const llvm::Twine &Fact, const llvm::Twine &Found) const;

  Specialization Facts;
  std::vector<FixedValue> Values;
  /// The parameters that are known to be pointers, whatever is passed to them.
  std::set<unsigned> Pointers;
  /// In bytes, for each of the Parts.
  std::vector<unsigned> PartSizes;
  unsigned MinArguments = 0;
};

/// The \p Size bytes at a place in \p Args, if those reach so far.
std::optional<uint64_t> bitsAt(llvm::ArrayRef<KernelArg> Args, Place At,
                               unsigned Size);

} // namespace nvvmify

#endif // NVVMIFY_LIB_RUNTIME_LAUNCHCHECKS_H
