//===- Record.h - Cases as they are stored --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each form is JSON, and has a version.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_ADAPT_RECORD_H
#define NVVMIFY_LIB_ADAPT_RECORD_H

#include "Adapt/Policy.h"

#include "llvm/Support/JSON.h"

namespace nvvmify {

llvm::json::Value writeRecord(const Policy &From);

/// Adds the cases of \p Record. One that is damaged, or newer, adds none.
void readRecord(const llvm::json::Value &Record, Policy &Into);

/// The records in a file of choices, by the kernel's key.
llvm::Expected<llvm::json::Object> readChoices(const std::string &Path);

/// Puts \p Records into such a file, and keeps the others that it has.
llvm::Error addChoices(const std::string &Path, llvm::json::Object Records);

} // namespace nvvmify

#endif // NVVMIFY_LIB_ADAPT_RECORD_H
