//===- MendPTX.h - Workarounds that act on PTX ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BACKEND_MENDPTX_H
#define NVVMIFY_LIB_BACKEND_MENDPTX_H

#include <map>
#include <string>

namespace nvvmify {

/// Erratum::NegationInMinMax: spells out each negation that feeds a minimum or
/// maximum which in turn feeds another.
void spellOutNegations(std::string &PTX);

/// Erratum::BitTestInVote: where a vote takes `(x & 1) == 1`, it gets
/// `(x & 1) != 0`.
void compareBitsWithZero(std::string &PTX);

/// Erratum::ParameterSpace: puts what \p Spaces has for a parameter between its
/// type and its name.
void declareParameterSpaces(std::string &PTX,
                            const std::map<std::string, std::string> &Spaces);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BACKEND_MENDPTX_H
