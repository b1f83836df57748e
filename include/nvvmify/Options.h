//===- Options.h - How to compile and link --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_OPTIONS_H
#define NVVMIFY_OPTIONS_H

#include "nvvmify/Arch.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace nvvmify {

/// The extent of a grid, a cluster or a block.
struct Dim3 {
  unsigned X, Y, Z;

  Dim3(unsigned X = 1, unsigned Y = 1, unsigned Z = 1) : X(X), Y(Y), Z(Z) {}

  /// Reads "256", "16x16" or "8,8,4".
  static llvm::Expected<Dim3> parse(llvm::StringRef Text);
  std::string str() const;

  friend bool operator==(Dim3 A, Dim3 B) {
    return A.X == B.X && A.Y == B.Y && A.Z == B.Z;
  }
  friend bool operator!=(Dim3 A, Dim3 B) { return !(A == B); }
};

/// Facts that hold for every launch of a kernel, and how to compile it for
/// them. Parameters count from 0.
struct Specialization {
  std::string Kernel;
  /// Values of scalar parameters, such as "1024" or "0.5".
  std::map<unsigned, std::string> Values;
  /// Alignments of pointer parameters, in bytes.
  std::map<unsigned, unsigned> Alignments;
  /// Pointer parameters that are as good as `restrict`.
  std::set<unsigned> NoAlias;
  std::optional<Dim3> Block;
  std::optional<Dim3> Grid;

  /// What is known of one number or pointer. Zero or empty means nothing.
  struct Part {
    std::string Value = {};
    /// The least and the greatest value of an integer, read as signed.
    std::optional<std::pair<int64_t, int64_t>> Range = {};
    uint64_t Multiple = 0;
    unsigned Alignment = 0;
    bool NoAlias = false;
  };
  /// By parameter, and by the offset in bytes of a field of a struct. A scalar
  /// parameter is its own field at offset 0.
  std::map<std::pair<unsigned, unsigned>, Part> Parts = {};

  /// A block does the work of this many, along one axis. The kernel is then
  /// launched otherwise: see KernelInfo::MergedBlocks.
  std::optional<Dim3> Coarsen = {};
  /// A thread does the work of this many neighbours along x. It needs Block,
  /// and merges as many blocks, or the multiple of that which Coarsen gives.
  std::optional<unsigned> Vector = {};
  /// How often to unroll the innermost loops that don't say.
  std::optional<unsigned> Unroll = {};
  std::optional<unsigned> Registers = {};

  /// Reads, for example, "saxpy:arg0=1024:block=256:align2=16:noalias2".
  static llvm::Expected<Specialization> parse(llvm::StringRef Text);
  std::string str() const;
};

enum class LinkerBackend { Auto, NVJitLink, Driver };

/// All options, as fields. Options.def describes each.
struct Options {
#define NVVMIFY_OPTION(Group, Type, Field, Name, Value, Help) Type Field{};
#include "nvvmify/Options.def"

  /// Sets an option from text: "arch=sm_90", "fma", "no-fma" or "fma=false".
  /// A repeatable option gains one more value.
  llvm::Error set(llvm::StringRef Setting);
};

} // namespace nvvmify

#endif // NVVMIFY_OPTIONS_H
