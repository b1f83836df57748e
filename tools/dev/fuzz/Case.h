//===- Case.h - Modules whose kernels can be run and compared -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A case is a module of kernels `(ptr out, ptr in)`. `in` holds 64 words and
// `out` starts as zeros; a kernel's result is what it leaves there. Comments in
// a case's text may say more:
//
//     ; BLOCKS: 2                  the grid's size, which is 1 otherwise
//     ; THREADS: 32                the block's size, which is 1 otherwise
//     ; EXPECT: 0000002a 00000001  the result for the words 1 to 64
//
// Attributes may spread it over several modules; see Parts.h.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_CASE_H
#define NVVMIFY_TOOLS_DEV_FUZZ_CASE_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <optional>
#include <vector>

namespace fuzz {

using Words = std::vector<uint32_t>;

inline constexpr unsigned InWords = 64;
inline constexpr unsigned OutWords = 2048;

/// The kernel that nvvmify adds for what must happen when a module is loaded.
inline constexpr llvm::StringLiteral InitKernel = "__nvvmify_init";

struct Launch {
  unsigned Blocks = 1;
  unsigned Threads = 1;
  /// How many of those blocks one of the kernel's does the work of.
  unsigned Merged = 1;
};

struct Case {
  std::unique_ptr<llvm::Module> M;
  Launch Grid = {};
  std::optional<Words> Expected = {};
};

/// Prints \p C as parseCase reads it.
llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Case &C);

/// Reads and verifies text or bitcode.
llvm::Expected<Case> parseCase(llvm::MemoryBufferRef Buffer,
                               llvm::LLVMContext &C);
llvm::Expected<Case> readCase(llvm::StringRef Path, llvm::LLVMContext &C);

std::vector<llvm::Function *> kernelsOf(llvm::Module &M);

/// The words 1 to 64 in round 0, and fixed random ones in each later round.
Words inputWords(unsigned Round);

/// As on an EXPECT line, which leaves off the zeros at the end.
std::string formatWords(llvm::ArrayRef<uint32_t> Result);

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_CASE_H
