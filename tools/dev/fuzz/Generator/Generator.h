//===- Generator.h - Random, well-defined kernels -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_GENERATOR_GENERATOR_H
#define NVVMIFY_TOOLS_DEV_FUZZ_GENERATOR_GENERATOR_H

#include "Case.h"

namespace fuzz {

enum class Shape {
  /// One thread and one module.
  Plain,
  /// Several blocks of threads that work together.
  Threads,
  /// Several modules, with every linkage.
  Modules,
  /// More blocks, of threads that each keep to themselves.
  Blocks,
};

/// A case with a kernel for each of \p Count seeds. Each kernel is free of
/// undefined behaviour, and has one right result for any input.
///
/// A kernel is called k and then its seed; a lone one is just k. The first seed
/// also picks the data layout.
Case generate(uint64_t FirstSeed, unsigned Count, Shape Kind,
              llvm::LLVMContext &C);

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_GENERATOR_GENERATOR_H
