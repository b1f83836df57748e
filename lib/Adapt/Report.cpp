//===- Report.cpp - What a kernel has tried, for people -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Adapt/Report.h"
#include "Support/Errors.h"
#include "Support/Symbols.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvvmify;

static std::string nameOf(const Recipe &R) {
  Specialization S = Guard().facts(Profile(), R);
  S.Block.reset();
  return (R.UsesIntegers ? "facts" : "facts without integers") + S.str();
}

static void write(raw_ostream &OS, const Case &C, const Profile &P) {
  OS << "  " << StringRef(C.When.facts(P, {}).str()).drop_front()
     << (C.When.Constants ? ", and the contents of constant memory" : "")
     << '\n'
     << "    " << C.Launches << (C.Launches == 1 ? " launch" : " launches");
  if (C.PlainSeconds)
    OS << formatv(" of {0:f1} us", C.PlainSeconds * 1e6);
  OS << (C.Is == Case::Watching  ? ", watching"
         : C.Is == Case::Settled ? ", settled"
                                 : ", trying variants");
  if (C.Champion)
    OS << formatv(", now at {0:f2} of that time", C.Variants[C.Champion].Ratio);
  else if (C.Is == Case::Settled)
    OS << " on the plain kernel";
  OS << '\n';
  for (auto [Slot, Bytes] : zip(P.Slots, C.Reaches))
    if (Slot.IsPointer && Bytes.End != Reach::Unbounded)
      OS << "    argument " << placeName(Slot.At, Slot.IsField)
         << " reaches from byte " << Bytes.Begin << " to " << Bytes.End << '\n';
  for (auto [Index, V] : drop_begin(enumerate(C.Variants))) {
    OS << "    " << (Index == C.Champion ? "* " : "  ") << nameOf(V.How)
       << ": ";
    if (V.Is == Variant::Failed)
      OS << printable(V.Failure);
    else if (V.Ratio)
      OS << formatv("{0:f2}, {1} registers", V.Ratio, V.UsedRegisters);
    else
      OS << (V.Is == Variant::Ready ? "not timed yet" : "not compiled yet");
    OS << '\n';
  }
}

std::string nvvmify::reportOn(StringRef Kernel, const Policy &Learned,
                              ArrayRef<std::string> Notes) {
  const Profile &P = Learned.profile();
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "kernel " << quote(displayName(Kernel)) << '\n';
  auto Explain = [&](StringRef What, StringRef Why) {
    if (!Why.empty())
      OS << "  " << What << ": " << Why << '\n';
  };
  Explain("left alone", P.NoVariants);
  if (!P.NoVariants.empty())
    return Text;
  Explain("no use of noalias", P.NoSeparation);
  Explain("no merging of blocks", P.NoMerging);
  Explain("no merging of threads", P.NoMerging.empty() ? P.NoVectors : "");
  for (const std::string &Note : Notes)
    OS << "  " << Note << '\n';
  for (const std::shared_ptr<Case> &C : Learned.cases())
    write(OS, *C, P);
  return Text;
}
