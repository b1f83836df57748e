//===- Parts.h - Spreading a case over several modules --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A case stays one module, so that it can be interpreted and reduced, and
// attributes say how to spread it. A definition with `"part"="1"` is in the
// second module, and a kernel is in the first. Each module has its own copy of
// the local definitions that it uses. `"elsewhere"` says what the other modules
// have under the name, if not a declaration:
//
//     copy       the same definition, with the same linkage
//     available  the same definition, as available_externally
//     weak       a wrong definition that is weak, and so must lose
//     linkonce   the same, but linkonce
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_PARTS_H
#define NVVMIFY_TOOLS_DEV_FUZZ_PARTS_H

#include "llvm/IR/Module.h"

namespace fuzz {

inline constexpr llvm::StringLiteral PartAttribute = "part",
                                     ElsewhereAttribute = "elsewhere";

/// The modules of \p M, which is just a copy unless it has those attributes.
std::vector<std::unique_ptr<llvm::Module>>
splitIntoParts(const llvm::Module &M);

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_PARTS_H
