//===- Fatbin.h - Reading fatbins -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FORMATS_FATBIN_H
#define NVVMIFY_LIB_FORMATS_FATBIN_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace nvvmify {

inline constexpr llvm::StringLiteral FatbinMagic = "\x50\xED\x55\xBA\x01";

struct FatbinEntry {
  enum : uint16_t { Cubin = 2, LTOIR = 8 };
  uint16_t Kind;
  llvm::StringRef Header;
  /// It may be compressed.
  llvm::StringRef Payload;
};

/// The entries of the fatbin that \p Data starts with, if it is whole.
std::optional<llvm::SmallVector<FatbinEntry>>
fatbinEntries(llvm::StringRef Data);

/// Whether any fatbin within \p Data, which may be a host object, has LTO-IR.
bool embedsLTOIR(llvm::StringRef Data);

/// Whether \p Fatbin has a cubin that has been through a link.
bool isLinkedFatbin(llvm::StringRef Fatbin);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FORMATS_FATBIN_H
