//===- NVJitLink.h - NVIDIA's assembler and linker ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TOOLKIT_NVJITLINK_H
#define NVVMIFY_LIB_TOOLKIT_NVJITLINK_H

#include "Support/Errata.h"
#include "Toolkit/Library.h"
#include "nvvmify/Artifact.h"

namespace nvvmify {

class NVJitLink : public Library {
public:
  static llvm::Expected<const NVJitLink &> get(const Options &Opts) {
    return load<NVJitLink>(Piece::NVJitLink, Opts);
  }

  static constexpr int UnrecognizedOption = 1;

  unsigned release() const { return Release; }

  /// Whether this version takes all of \p Flags, which must include -arch.
  bool accepts(llvm::ArrayRef<std::string> Flags) const;

  /// Gives a cubin or, if \p Flags has -ptx, PTX. The log has errors first.
  /// \p Rejected is set to the input that was refused, if one was.
  Reply link(llvm::ArrayRef<const Input *> Inputs,
             llvm::ArrayRef<std::string> Flags,
             const Input **Rejected = nullptr, Errata Workarounds = {}) const;

private:
  /// Gives null if the flags are refused.
  void *create(llvm::ArrayRef<std::string> Flags, Reply &R,
               Errata Workarounds = {}) const;

  friend Library;
  llvm::Error bind();

  unsigned Release = 0;
  int (*Create)(void **, uint32_t, const char **) = nullptr;
  int (*Destroy)(void **) = nullptr;
  int (*AddData)(void *, int, const void *, size_t, const char *) = nullptr;
  int (*Complete)(void *) = nullptr;
  Getter Cubin, PTX, ErrorLog, InfoLog;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_TOOLKIT_NVJITLINK_H
