//===- LinkOptions.h - Options, as each linker spells them ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BACKEND_LINKOPTIONS_H
#define NVVMIFY_LIB_BACKEND_LINKOPTIONS_H

#include "Job/Step.h"
#include "Toolkit/DriverLinker.h"

namespace nvvmify {

class NVJitLink;

/// The first flag is the arch.
std::vector<std::string> nvJitLinkFlags(const Options &Opts,
                                        const NVJitLink &JIT, Arch Target,
                                        bool LTO);

/// Warns of options that come too late for the inputs of nvJitLink.
void warnOfIdleOptions(Step &S, bool LTO);

/// Fails if the job has an option that the driver's linker lacks.
llvm::Expected<DriverLinkOptions> driverLinkOptions(const Job &J, Arch Target);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BACKEND_LINKOPTIONS_H
