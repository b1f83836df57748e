//===- Argument.h - Kernel arguments as text ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_NVVMIFY_RUN_ARGUMENT_H
#define NVVMIFY_TOOLS_NVVMIFY_RUN_ARGUMENT_H

#include "Run/Array.h"
#include "nvvmify/Artifact.h"

namespace nvvmify::tool {

/// How to make a buffer, and what to do with it after the launch.
struct BufferSpec {
  /// A .npy file, which then gives the type, the shape and the contents.
  std::string File;
  ElementType Type;
  /// Absent if the user gave neither a shape nor a list of values.
  std::optional<std::vector<uint64_t>> Shape;
  /// The bytes of values to repeat, or of the one to count up from.
  std::string Pattern;
  bool CountUp = false;

  bool Print = false;
  bool Managed = false;
  /// The kernel takes the address as an integer.
  bool AsInteger = false;
  std::string SavePath;

  /// Where the address goes in the argument.
  size_t Offset = 0;

  /// The first contents of a buffer of \p Size bytes that has a pattern.
  std::string expandPattern(uint64_t Size) const;
};

struct RunArgument {
  ParameterKind Kind = ParameterKind::Aggregate;
  /// The type, if this is a single number.
  std::optional<ElementType> Scalar;
  /// The value, with zeros for the addresses of the buffers.
  std::string Bytes;
  std::vector<BufferSpec> Buffers;
};

/// Whether \p Text is surely an argument, and not the name of an input.
bool looksLikeRunArgument(llvm::StringRef Text);

/// Reads "f32:1024=1.5:print", "data.npy:save=out.npy" and so on.
llvm::Expected<BufferSpec> parseBufferSpec(llvm::StringRef Text);

/// Reads a buffer, "null", a scalar such as "i32=5", or fields joined by "+".
/// This opens no file.
llvm::Expected<RunArgument> parseRunArgument(llvm::StringRef Text);

} // namespace nvvmify::tool

#endif // NVVMIFY_TOOLS_NVVMIFY_RUN_ARGUMENT_H
