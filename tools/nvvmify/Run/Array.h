//===- Array.h - Typed values on the host ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_NVVMIFY_RUN_ARRAY_H
#define NVVMIFY_TOOLS_NVVMIFY_RUN_ARRAY_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace nvvmify::tool {

struct ElementType {
  /// Hex is unsigned, and prints in hexadecimal.
  enum Family { Bool, Signed, Unsigned, Hex, Float, BFloat };

  Family Kind = Unsigned;
  /// In bytes.
  unsigned Size = 1;

  /// Reads "i32", "u8", "x64", "f16", "bf16" and so on.
  static std::optional<ElementType> parse(llvm::StringRef Name);
  std::string str() const;

  bool isFloat() const { return Kind == Float || Kind == BFloat; }

  /// The bytes of the value that \p Text spells. It must fit the type.
  llvm::Expected<std::string> encode(llvm::StringRef Text) const;

  /// Text that encodes to \p Bytes again, but for the payload of a NaN.
  std::string format(llvm::StringRef Bytes) const;

  /// The bytes of \p Count values that count up from the value \p First.
  std::string countUp(llvm::StringRef First, uint64_t Count) const;
};

/// An array in row-major order.
struct HostArray {
  ElementType Type;
  std::vector<uint64_t> Shape;
  std::string Data;
};

/// The bytes in such an array, or nothing if no address space holds them.
std::optional<uint64_t> arraySize(ElementType Type,
                                  llvm::ArrayRef<uint64_t> Shape);

} // namespace nvvmify::tool

#endif // NVVMIFY_TOOLS_NVVMIFY_RUN_ARRAY_H
