//===- Artifact.h - What goes into and comes out of a compile -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_ARTIFACT_H
#define NVVMIFY_ARTIFACT_H

#include "nvvmify/Diagnostic.h"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace nvvmify {

enum class InputKind {
  /// Told by content. CUDA C++ is also told by a name that ends in ".cu".
  Auto,
  /// LLVM IR, as text or bitcode.
  IR,
  CUDA,
  PTX,
  Cubin,
  Fatbin,
  LTOIR,
  /// A host object or archive that holds relocatable device code.
  Object,
  Archive,
};

struct Input {
  /// What messages call the input. CUDA C++ finds headers beside this path.
  std::string Name;
  std::string Data;
  InputKind Kind = InputKind::Auto;
  /// Link only what other inputs use. This is for IR.
  bool Lazy = false;

  static llvm::Expected<Input> fromFile(llvm::StringRef Path);
};

enum class OutputKind {
  /// The legal module, as LLVM 22 text.
  LLVM,
  /// The bitcode that libNVVM gets.
  NVVM,
  PTX,
  LTOIR,
  Cubin,
  /// A cubin for each arch, and PTX for the newest.
  Fatbin,
};

/// Reads "llvm", "nvvm", "ptx", "ltoir", "cubin" or "fatbin", and the first two
/// also by their file extensions, "ll" and "bc".
llvm::Expected<OutputKind> parseOutputKind(llvm::StringRef Name);

enum class ParameterKind { Pointer, Integer, Float, Aggregate };

/// A kernel parameter's place in the parameter buffer, in bytes.
struct Parameter {
  ParameterKind Kind = ParameterKind::Aggregate;
  /// The type as the IR spells it. Other inputs tell none, nor a kind.
  std::string Type;
  uint64_t Offset = 0;
  uint64_t Size = 0;
  uint64_t Alignment = 1;
};

/// A kernel that came from IR or PTX, or from CUDA C++ by way of PTX.
struct KernelInfo {
  /// The name in the input.
  std::string Name;
  /// The name in the output.
  std::string Symbol;
  std::vector<Parameter> Parameters;
  /// Above 1, a block does the work of that many along an axis, 0 for x. For E
  /// blocks on that axis, the driver gets E / MergedBlocks + E % MergedBlocks,
  /// and E as one more argument, of 32 bits. Kernel::launch does that itself.
  unsigned MergedBlocks = 1;
  unsigned MergedAxis = 0;
};

/// What ptxas gave a kernel. Sizes are in bytes.
struct KernelStats {
  std::string Symbol;
  std::string Arch;
  uint64_t Registers = 0;
  uint64_t StackFrame = 0;
  uint64_t SpillStores = 0;
  uint64_t SpillLoads = 0;
  uint64_t SharedMemory = 0;
};

struct StageTime {
  std::string Stage;
  double Seconds = 0;
};

/// Told after each step of a compile, from any thread but one call at a time.
/// The total may grow on the way.
using ProgressCallback = std::function<void(unsigned Done, unsigned Total)>;

/// Asked on the thread that called for a compile, at its start and then every
/// few milliseconds. Once it says yes, the call fails with
/// FailureKind::Cancelled.
using CancelCallback = std::function<bool()>;

/// The result of a compile or a link.
struct Artifact {
  OutputKind Kind = OutputKind::Cubin;
  std::string Data;
  std::vector<KernelInfo> Kernels;
  /// The output's name for each external symbol that PTX could not spell.
  std::map<std::string, std::string> Renames;
  /// Warnings and notes.
  std::vector<Diagnostic> Diagnostics;
  /// What NVIDIA's libraries logged.
  std::string Log;
  /// With the stats option.
  std::vector<KernelStats> Stats;
  /// With the time option.
  std::vector<StageTime> Times;
  bool FromCache = false;
  /// The linker's part of Log, with its two kinds apart.
  LinkerLogs Linker = {};

  /// Writes Data to a file, atomically: a failure leaves the old file as it
  /// was. "-" is standard output.
  llvm::Error save(llvm::StringRef Path) const;

  /// Everything but Data, as a JSON object.
  std::string report() const;

  /// Everything but FromCache, as bytes that any later release reads back.
  std::string serialize() const;
  static llvm::Expected<Artifact> deserialize(llvm::StringRef Bytes);
};

} // namespace nvvmify

#endif // NVVMIFY_ARTIFACT_H
