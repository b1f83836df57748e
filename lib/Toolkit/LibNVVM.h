//===- LibNVVM.h - NVIDIA's optimizer and code generator ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TOOLKIT_LIBNVVM_H
#define NVVMIFY_LIB_TOOLKIT_LIBNVVM_H

#include "Toolkit/Library.h"
#include "nvvmify/Toolkit.h"

#include <mutex>

namespace nvvmify {

struct NVVMModule {
  llvm::StringRef Name;
  llvm::StringRef Data;
  bool Lazy = false;
};

struct NVVMVersion {
  /// As in "13.0", or "unknown".
  std::string Release;
  /// Times ten.
  unsigned PTX = 0;
};

class LibNVVM : public Library {
public:
  static llvm::Expected<const LibNVVM &> get(const Options &Opts) {
    return load<LibNVVM>(Piece::NVVM, Opts);
  }

  /// The bitcode that goes with it, which is read once and then kept.
  static llvm::Expected<llvm::StringRef> libDevice(const Options &Opts);

  static constexpr int InvalidOption = 7;

  static std::string archFlag(Arch Target);

  const NVVMIRVersions &irVersions() const { return IRVersions; }

  /// libNVVM has no call that tells these, so it is given a module to compile.
  const NVVMVersion &version() const;
  std::vector<Arch> archs() const;

  /// Gives PTX or, if \p Flags has -gen-lto, LTO-IR.
  Reply compile(llvm::ArrayRef<NVVMModule> Modules,
                llvm::ArrayRef<std::string> Flags) const;

  Reply verify(llvm::ArrayRef<NVVMModule> Modules,
               llvm::ArrayRef<std::string> Flags) const;

  llvm::StringRef statusName(int Status) const { return ErrorString(Status); }

private:
  friend Library;
  llvm::Error bind();

  using Action = int(void *, int, const char **);
  Reply run(Action *Run, llvm::ArrayRef<NVVMModule> Modules,
            llvm::ArrayRef<std::string> Flags) const;

  using Adder = int(void *, const char *, size_t, const char *);
  int (*Create)(void **) = nullptr;
  int (*Destroy)(void **) = nullptr;
  const char *(*ErrorString)(int) = nullptr;
  Adder *Add = nullptr, *AddLazily = nullptr;
  Action *Compile = nullptr, *Verify = nullptr;
  Getter Result, Log;

  NVVMIRVersions IRVersions;

  mutable std::once_flag Probed;
  mutable NVVMVersion Version;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_TOOLKIT_LIBNVVM_H
