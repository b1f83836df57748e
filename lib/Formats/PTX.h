//===- PTX.h - Reading the outline of PTX ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FORMATS_PTX_H
#define NVVMIFY_LIB_FORMATS_PTX_H

#include "Formats/DeviceSymbol.h"
#include "Support/Signature.h"
#include "nvvmify/Artifact.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace nvvmify {

/// What \p PTX defines or declares external at its top level. Malformed text
/// gives fewer symbols, and is for the assembler to report.
std::vector<DeviceSymbol> ptxSymbols(llvm::StringRef PTX);

/// The kernels that \p PTX defines. It tells no types of parameters.
std::vector<KernelInfo> ptxKernels(llvm::StringRef PTX);

/// Reads a function's prototype, or that of an indirect call.
Signature ptxSignature(llvm::StringRef Prototype);

/// An instruction or a declaration in a function.
struct PTXStatement {
  llvm::StringRef Label;
  bool IsGuarded = false;
  llvm::StringRef Opcode = "";
  /// The words after the opcode, without signs and brackets.
  llvm::SmallVector<llvm::StringRef, 4> Operands = {};
  /// From the opcode to the semicolon.
  llvm::StringRef Text = "";
};

std::vector<PTXStatement> ptxStatements(llvm::StringRef Body);

/// Visits each name, directive, opcode and number in \p PTX, outside of
/// comments and strings. A word takes in its dots, as "add.s32" and "%tid.x"
/// do.
void forEachWord(llvm::StringRef PTX,
                 llvm::function_ref<void(llvm::StringRef)> Visit);

/// \p PTX with each word replaced by what \p Replace makes of it.
std::string
replaceWords(llvm::StringRef PTX,
             llvm::function_ref<std::string(llvm::StringRef)> Replace);

/// Whether \p PTX has the identifier \p Name outside of comments.
bool mentions(llvm::StringRef PTX, llvm::StringRef Name);

/// Erratum::TextBeyondASCII: ptxas refuses such bytes even in comments, and
/// also escaped quotes. This replaces them in comments, and writes them in
/// octal in strings.
void escapeForAssembler(std::string &PTX);

/// The .version times ten, or 0 if there is none.
unsigned ptxVersion(llvm::StringRef PTX);

/// The CUDA release that wrote \p PTX, as in "13.0", or nothing.
llvm::StringRef ptxRelease(llvm::StringRef PTX);

/// "8.4" for 84.
std::string formatPTXVersion(unsigned Version);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FORMATS_PTX_H
