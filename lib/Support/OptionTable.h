//===- OptionTable.h - Options as text, and their defaults ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_OPTIONTABLE_H
#define NVVMIFY_LIB_SUPPORT_OPTIONTABLE_H

#include "nvvmify/Options.h"

namespace nvvmify {

/// The settings for Options::set that rebuild \p Opts. \p OutputOnly leaves out
/// those that can't change the output.
std::vector<std::string> toSettings(const Options &Opts,
                                    bool OutputOnly = false);

/// Checks values whose fields a caller may have set directly.
llvm::Error validate(const Options &Opts);

inline unsigned optLevel(const Options &Opts) {
  return Opts.OptLevel.value_or(Opts.Debug ? 0 : 3);
}

/// In seconds; 0 means none.
inline unsigned timeLimit(const Options &Opts) {
  return Opts.Timeout.value_or(600);
}

/// \p Opts with what FastMath implies spelled out, where nothing overrides it.
Options expandFastMath(Options Opts);

/// The option `ptx-version` times ten, or 0.
unsigned wantedPTXVersion(const Options &Opts);

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_OPTIONTABLE_H
