//===- FrontEnd.h - From IR inputs to what libNVVM reads ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FRONTEND_FRONTEND_H
#define NVVMIFY_LIB_FRONTEND_FRONTEND_H

#include "Job/Step.h"

namespace nvvmify {

/// The input of one run of libNVVM.
struct NVVMUnit {
  /// What messages call it.
  std::string Name;
  /// Our bitcode or, with the raw option, nothing: the job's IR stands instead.
  std::string Data;
  /// The symbols of the kernels that must come out.
  std::vector<std::string> Kernels;
  /// What the parameters of OpenCL kernels point to, by the names that PTX
  /// gives them: ".ptr .shared .align 4".
  std::map<std::string, std::string> ParameterSpaces;
  bool IsEmpty = false;
  bool NeedsLibDevice = true;
  bool FlushesDenormals = false;
  unsigned NeededPTXVersion = 0;
  std::string NeedsPTXVersion;
};

/// Parses, links, legalizes and writes the job's IR inputs. If the job's output
/// is LLVM text, that is the data. With \p MaySplit, independent kernels of a
/// large module go to several units.
llvm::Expected<std::vector<NVVMUnit>> runFrontEnd(Step &S, Arch Target,
                                                  bool ForLTO, bool MaySplit);

/// A module with a kernel for each key of \p Callees, which calls those
/// external functions in turn, and with a variable called \p Mark.
std::string callingNVVMModule(
    const std::map<std::string, std::vector<std::string>> &Callees,
    llvm::StringRef Mark);

/// A module with nothing in it but this module-level PTX.
std::string emptyNVVMModule(llvm::StringRef PTX = "");

} // namespace nvvmify

#endif // NVVMIFY_LIB_FRONTEND_FRONTEND_H
