//===- StandIn.h - A libNVVM that reads modern IR -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// API.cpp has the functions of NVIDIA's nvvm.h, and Compile.cpp carries them
// out with nvvmify's C API.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_ADAPTERS_LIBNVVM_STANDIN_H
#define NVVMIFY_ADAPTERS_LIBNVVM_STANDIN_H

#include "nvvmify/Toolkit.h"

#include <string>
#include <vector>

namespace nvvmify::standin {

/// nvvmResult.
enum class Status : int {
  Success,
  OutOfMemory,
  ProgramCreationFailure,
  IRVersionMismatch,
  InvalidInput,
  InvalidProgram,
  InvalidIR,
  InvalidOption,
  NoModuleInProgram,
  Compilation,
  Cancelled,
};

struct Source {
  std::string Name, Data;
  bool IsLazy = false;
};

struct Answer {
  Status Is = Status::Success;
  std::string Log = {};
  /// The bytes that nvvmGetCompiledResult gives, with any final NUL.
  std::string Output = {'\0'};
};

Answer compile(llvm::ArrayRef<Source> Sources,
               llvm::ArrayRef<std::string> Flags);
Answer verify(llvm::ArrayRef<Source> Sources,
              llvm::ArrayRef<std::string> Flags);

/// What NVIDIA's libNVVM says to \p Flags.
Answer checkFlags(llvm::ArrayRef<std::string> Flags);

NVVMIRVersions irVersions();

} // namespace nvvmify::standin

#endif // NVVMIFY_ADAPTERS_LIBNVVM_STANDIN_H
