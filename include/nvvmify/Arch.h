//===- Arch.h - A GPU architecture ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_ARCH_H
#define NVVMIFY_ARCH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace nvvmify {

/// An NVIDIA GPU architecture, such as sm_80, sm_90a or sm_100f.
class Arch {
public:
  /// Reads "sm_90", and also "90", "9.0", "sm90", "SM_90" and "compute_90". It
  /// takes a later member of a known family too, such as "sm_107".
  static llvm::Expected<Arch> parse(llvm::StringRef Text);

  /// Every architecture that nvvmify knows, oldest first. No one CUDA toolkit
  /// has them all.
  static llvm::ArrayRef<Arch> all();

  /// The compute capability times ten: 90 for both sm_90 and sm_90a.
  unsigned number() const { return Number; }

  /// "a" for architecture-specific features, "f" for a family's, or "".
  llvm::StringRef suffix() const { return Suffix; }

  /// The name, as in "sm_90a".
  std::string str() const;

  friend bool operator==(Arch A, Arch B) {
    return A.Number == B.Number && A.suffix() == B.suffix();
  }
  friend bool operator!=(Arch A, Arch B) { return !(A == B); }

private:
  constexpr Arch(unsigned Number, const char *Suffix = "")
      : Number(Number), Suffix(Suffix) {}

  unsigned Number;
  const char *Suffix;
};

} // namespace nvvmify

#endif // NVVMIFY_ARCH_H
