//===- NVRTC.h - NVIDIA's compiler for CUDA C++ ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TOOLKIT_NVRTC_H
#define NVVMIFY_LIB_TOOLKIT_NVRTC_H

#include "Support/Errata.h"
#include "Toolkit/Library.h"
#include "nvvmify/Artifact.h"

namespace nvvmify {

class NVRTC : public Library {
public:
  static llvm::Expected<const NVRTC &> get(const Options &Opts) {
    return load<NVRTC>(Piece::NVRTC, Opts);
  }

  static constexpr int InvalidOption = 5;

  unsigned release() const { return Release; }

  /// Gives PTX or, if \p Flags has -dlto, LTO-IR.
  Reply compile(const Input &Source, llvm::ArrayRef<std::string> Flags,
                Errata Workarounds) const;

private:
  friend Library;
  llvm::Error bind();

  unsigned Release = 0;
  int (*Create)(void **, const char *, const char *, int, const char **,
                const char **) = nullptr;
  int (*Destroy)(void **) = nullptr;
  int (*Compile)(void *, int, const char **) = nullptr;
  Getter PTX, LTOIR, Log;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_TOOLKIT_NVRTC_H
