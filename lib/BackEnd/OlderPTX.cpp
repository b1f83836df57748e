//===- OlderPTX.cpp - PTX for an older driver -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM and NVRTC always claim their own version, though little code needs
// it. The assembler knows what each version has, so it judges the claim of an
// older.
//
//===----------------------------------------------------------------------===//

#include "BackEnd/OlderPTX.h"
#include "Formats/PTX.h"
#include "Support/Errors.h"
#include "Support/OptionTable.h"
#include "Toolkit/NVJitLink.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;

Error nvvmify::limitPTXVersion(Step &S, std::string &PTX, Arch Target) {
  unsigned Wanted = wantedPTXVersion(S.Opts);
  if (!Wanted || ptxVersion(PTX) <= Wanted)
    return Error::success();
  Step::Timer Timer(S, "PTX version");
  Expected<const NVJitLink &> JIT = NVJitLink::get(S.Opts);
  if (!JIT)
    return JIT.takeError();
  SmallVector<StringRef, 2> Directive;
  forEachWord(PTX, [&](StringRef Word) {
    if (Directive.empty() ? Word == ".version" : Directive.size() == 1)
      Directive.push_back(Word);
  });
  size_t At = Directive.back().data() - PTX.data();
  PTX.replace(At, PTX.find_first_not_of("0123456789.", At) - At,
              formatPTXVersion(Wanted));

  // The link may well fail, for a symbol that a later one supplies.
  Input Claimed{"PTX", PTX, InputKind::PTX};
  const Input *Rejected = nullptr;
  Reply R = JIT->link(&Claimed, {"-arch=" + Target.str(), "-O0", "-no-cache"},
                      &Rejected);
  SetVector<StringRef> Causes;
  for (StringRef Line : split(R.Log, '\n'))
    if (Line.contains_insensitive("version") || Line.contains("PTX ISA"))
      Causes.insert(Line.rsplit(" : ").second.trim());
  Causes.remove("");
  if (!Rejected && Causes.empty())
    return Error::success();
  return fail(
      FailureKind::Input,
      "the code can't be given as PTX " + formatPTXVersion(Wanted) + ": " +
          (Causes.empty() ? StringRef(R.Log).trim().str() : join(Causes, "; ")),
      "ask for a newer version, or for a cubin, which any driver of "
      "the toolkit's major version loads");
}
