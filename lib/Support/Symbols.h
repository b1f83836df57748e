//===- Symbols.h - Names in the output ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_SYMBOLS_H
#define NVVMIFY_LIB_SUPPORT_SYMBOLS_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace nvvmify {

/// The name under which PTX has the symbol \p Name. It depends on nothing else,
/// so separately compiled modules agree, and a loader needs no table. A name
/// that PTX can spell stays as it is.
std::string ptxName(llvm::StringRef Name);

/// The inverse of ptxName.
std::string sourceName(llvm::StringRef Symbol);

/// The source name, demangled, for messages.
std::string displayName(llvm::StringRef Symbol);

/// Kernels that a loader launches with one thread, after loading a module and
/// before unloading it, if the module has them.
inline constexpr llvm::StringLiteral InitKernel = "__nvvmify_init";
inline constexpr llvm::StringLiteral FiniKernel = "__nvvmify_fini";

/// Those kernels call a function for each priority. It is named after the
/// kernel, the priority and its module: `__nvvmify_init_65535_9f3a`. A link
/// drops a function that nothing calls, so a variable with this suffix to that
/// name announces it.
inline constexpr llvm::StringLiteral AnnouncementSuffix = "_exists";

/// A specialized kernel has a variable with this prefix to its symbol. It holds
/// Specialization::str() for the kernel "v1", where each value is the bytes of
/// the argument as a hexadecimal number, and a final NUL. With facts that
/// version 1 lacks, the kernel is "v2", and the size in bytes of each of the
/// Parts follows, after a space.
inline constexpr llvm::StringLiteral FactsPrefix = "__nvvmify_facts_";

/// A kernel that was compiled to adapt has one with this prefix. It holds a
/// Profile as JSON, a NUL, and the bitcode that variants are compiled from.
inline constexpr llvm::StringLiteral ProfilePrefix = "__nvvmify_adapt_";

/// In a variant, one with this prefix holds the address of a variable of the
/// plain module. Its index in the Profile follows.
inline constexpr llvm::StringLiteral AddressPrefix = "__nvvmify_address_";

/// A variable of this name and the same number gives a variant the contents of
/// such a variable, which it may then count on.
inline constexpr llvm::StringLiteral ContentsPrefix = "__nvvmify_contents_";

/// In a variant, this holds four 64-bit numbers for each pointer whose accesses
/// are bounded: its parameter, its offset there, and its Reach.
inline constexpr llvm::StringLiteral ReachVariable = "__nvvmify_reach";

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_SYMBOLS_H
