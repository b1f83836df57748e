//===- DriverLinker.h - The linker in the CUDA driver ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TOOLKIT_DRIVERLINKER_H
#define NVVMIFY_LIB_TOOLKIT_DRIVERLINKER_H

#include "Toolkit/Library.h"
#include "nvvmify/Artifact.h"

namespace nvvmify {

struct DriverLinkOptions {
  Arch Target;
  unsigned OptLevel = 3;
  std::optional<unsigned> MaxRegisters = std::nullopt;
  bool Debug = false;
  bool LineInfo = false;
  bool Verbose = false;
  bool Time = false;
};

/// Links anything but LTO-IR to a cubin. The log has errors first. \p Rejected
/// is set to the input that was refused, if one was.
llvm::Expected<Reply> runDriverLinker(llvm::ArrayRef<const Input *> Inputs,
                                      const DriverLinkOptions &Opts,
                                      const Input *&Rejected);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TOOLKIT_DRIVERLINKER_H
