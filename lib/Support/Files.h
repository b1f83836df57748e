//===- Files.h - Reading and writing whole files --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_FILES_H
#define NVVMIFY_LIB_SUPPORT_FILES_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <system_error>

namespace nvvmify {

/// The most that is read of any input, header or cache entry.
inline constexpr uint64_t MaxInputSize = 512 << 20;

/// Reads to the end, or fails with file_too_large past \p Limit bytes.
std::error_code readAll(int FD, uint64_t Limit, std::string &Data);
std::error_code readFile(const std::string &Path, uint64_t Limit,
                         std::string &Data);

/// Writes all of \p Data. A closed pipe is an error, and raises no signal.
std::error_code writeAll(int FD, llvm::StringRef Data);

/// What the name of a file that replaceFile has yet to finish starts with.
inline constexpr llvm::StringLiteral TemporaryPrefix = ".nvvmify-";

/// Puts a complete new file in the place of \p Path, or changes nothing.
/// \p Mode is subject to the umask, unless \p ExactMode.
std::error_code replaceFile(const std::string &Path, llvm::StringRef Data,
                            unsigned Mode, bool ExactMode = false);

/// Writes what a user named as an output. A regular file is replaced, behind
/// any symbolic links and with its permissions kept. Devices, pipes and "-" are
/// written to.
std::error_code writeFile(const std::string &Path, llvm::StringRef Data);

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_FILES_H
