//===- NVFatbin.h - NVIDIA's writer of fatbins ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TOOLKIT_NVFATBIN_H
#define NVVMIFY_LIB_TOOLKIT_NVFATBIN_H

#include "Toolkit/Library.h"

namespace nvvmify {

struct FatbinImage {
  Arch Target;
  bool IsPTX;
  std::string Data;
};

class NVFatbin : public Library {
public:
  static llvm::Expected<const NVFatbin &> get(const Options &Opts) {
    return load<NVFatbin>(Piece::NVFatbin, Opts);
  }

  unsigned release() const { return Release; }

  llvm::Expected<std::string> pack(llvm::ArrayRef<FatbinImage> Images,
                                   const Options &Opts) const;

private:
  friend Library;
  llvm::Error bind();

  unsigned Release = 0;
  int (*Create)(void **, const char **, size_t) = nullptr;
  int (*Destroy)(void **) = nullptr;
  const char *(*ErrorString)(int) = nullptr;
  int (*AddPTX)(void *, const char *, size_t, const char *, const char *,
                const char *) = nullptr;
  int (*AddCubin)(void *, const void *, size_t, const char *,
                  const char *) = nullptr;
  Getter Result;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_TOOLKIT_NVFATBIN_H
