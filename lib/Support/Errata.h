//===- Errata.h - Others' faults that we work around ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_ERRATA_H
#define NVVMIFY_LIB_SUPPORT_ERRATA_H

#include "nvvmify/Options.h"

#include <bitset>

namespace nvvmify {

/// Errata.def describes each.
enum class Erratum {
#define NVVMIFY_ERRATUM(ID, ...) ID,
#include "Support/Errata.def"
  Count
};

/// The errata that a compile works around. That is all of them, but in the
/// tests that turn one off to show its fault.
class Errata {
public:
  Errata() = default;
  explicit Errata(const Options &Opts);

  bool has(Erratum E) const { return !Disabled[static_cast<size_t>(E)]; }
  bool hasAll() const { return Disabled.none(); }

private:
  std::bitset<static_cast<size_t>(Erratum::Count)> Disabled;
};

std::optional<Erratum> findErratum(llvm::StringRef Name);

/// Whether \p Release, such as "12.4", is known to be free of \p E.
bool isMendedIn(Erratum E, llvm::StringRef Release);

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_ERRATA_H
