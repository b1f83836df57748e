//===- Tokens.h - IR text that can be edited ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_VERSIONS_TOKENS_H
#define NVVMIFY_LIB_VERSIONS_TOKENS_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/StringSaver.h"

#include <vector>

namespace nvvmify {

/// LLVM's own lexer stops at the first token that it doesn't know. This one
/// only tells where each ends. An index past the end is an empty token.
class Tokens {
public:
  explicit Tokens(llvm::StringRef Text);

  size_t size() const { return All.size(); }
  llvm::StringRef operator[](size_t I) const {
    return I < size() ? All[I].Text : "";
  }

  /// The index after token \p I or, if that opens a bracket, after its mate.
  size_t skip(size_t I) const {
    return I < size() ? std::max<size_t>(I, All[I].Mate) + 1 : I + 1;
  }

  /// The index after the type that starts at \p I.
  size_t skipType(size_t I) const;

  /// The first token of the list's item that \p I is in.
  size_t itemStart(size_t I) const;

  /// The tokens from \p Begin up to \p End, on one line.
  std::string join(size_t Begin, size_t End) const;

  void replace(size_t Begin, size_t End, const llvm::Twine &With);
  void replace(size_t I, const llvm::Twine &With) { replace(I, I + 1, With); }

  std::string str() const;

private:
  struct Token {
    /// White space and comments, which are kept.
    llvm::StringRef Before, Text;
    unsigned Mate = 0;
  };
  std::vector<Token> All;
  llvm::BumpPtrAllocator Memory;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_VERSIONS_TOKENS_H
