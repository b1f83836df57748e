//===- Context.h - What the passes share ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_CONTEXT_H
#define NVVMIFY_LIB_TRANSFORMS_CONTEXT_H

#include "Support/Errata.h"
#include "nvvmify/Artifact.h"
#include "nvvmify/Options.h"

#include "llvm/ADT/StringSet.h"

#include <functional>

namespace llvm {
class Module;
class Value;
} // namespace llvm

namespace nvvmify {

/// The state of one module's legalization: what was asked, and what was found.
class Context {
public:
  Context(const Options &Opts, Arch Target, bool ForLTO = false);

  /// With fast math spelled out.
  const Options Opts;
  const Arch Target;
  /// Whether the module will become LTO-IR.
  const bool ForLTO;
  const Errata Workarounds;

  /// Whether to work around \p E.
  bool has(Erratum E) const { return Workarounds.has(E); }

  /// Whether the module is one of several that are yet to be linked.
  bool BeforeLinking = false;

  /// The symbols that the link's other inputs are known to define.
  llvm::StringSet<> DefinedElsewhere;
  /// Whether the link has inputs other than IR, and any whose symbols can't be
  /// read.
  bool HasOtherInputs = false, HasOpaqueInputs = false;

  /// Called after each pass with its name, if set.
  std::function<void(llvm::StringRef, const llvm::Module &)> AfterPass;

  std::vector<Diagnostic> Diagnostics;
  std::vector<KernelInfo> Kernels;
  std::map<std::string, std::string> Renames;

  /// The newest PTX version, times ten, that an operation needs, and which one.
  /// Passes know no toolkit, so it is for their caller to compare.
  unsigned NeededPTXVersion;
  std::string NeedsPTXVersion;
  void requirePTX(unsigned Version, const llvm::Twine &Operation);

  /// Reports on an instruction, an argument or a global. A pass goes on after
  /// an error, so that one run finds them all.
  void report(Severity Level, const llvm::Value &Where,
              const llvm::Twine &Message, const llvm::Twine &Hint = "");
  void report(Severity Level, const llvm::Module &Where,
              const llvm::Twine &Message, const llvm::Twine &Hint = "");

  template <typename Place>
  void error(const Place &Where, const llvm::Twine &Message,
             const llvm::Twine &Hint) {
    report(Severity::Error, Where, Message, Hint);
  }

  /// Reports an error that is nvvmify's own, and not the input's.
  template <typename Place>
  void bug(const Place &Where, const llvm::Twine &Message,
           const llvm::Twine &Hint) {
    error(Where, Message, Hint);
    ++NumBugs;
  }

  bool hasErrors() const { return NumErrors > 0; }

  /// Repeats count, though only the first is kept.
  unsigned numErrors() const { return NumErrors; }

  /// A failure with all the diagnostics, if there is an error among them.
  llvm::Error toError() const;

  /// The attribute that tells which input a global of a linked module is from.
  static constexpr llvm::StringLiteral OriginAttribute = "nvvmify-module";

private:
  void add(Diagnostic D);

  llvm::StringSet<> Seen;
  unsigned NumErrors = 0, NumBugs = 0;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_CONTEXT_H
