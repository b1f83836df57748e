//===- OlderPTX.h - PTX for an older driver -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BACKEND_OLDERPTX_H
#define NVVMIFY_LIB_BACKEND_OLDERPTX_H

#include "Job/Step.h"

namespace nvvmify {

/// Gives \p PTX the version that the option `ptx-version` asks for, or says
/// what in it needs a newer one.
llvm::Error limitPTXVersion(Step &S, std::string &PTX, Arch Target);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BACKEND_OLDERPTX_H
