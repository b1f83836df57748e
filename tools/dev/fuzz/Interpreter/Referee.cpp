//===- Referee.cpp - Faults and open choices ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interpreter/Machine.h"

using namespace llvm;
using namespace fuzz;

char Fault::ID;

void Fault::log(raw_ostream &OS) const {
  OS << (Why == Undefined ? "undefined behaviour: " : "unsupported: ")
     << Message;
}

APInt Referee::arbitrary(unsigned Width) {
  SmallVector<uint64_t> Parts(APInt::getNumWords(Width));
  for (uint64_t &Part : Parts)
    Part = Random();
  return APInt(Width, Parts);
}

const APInt &Referee::defined(const Lane &L, StringRef Use) {
  if (L.Poison)
    undefined(Use + " is poison");
  return L.Bits;
}

void Referee::stop(Fault::Cause Why, const Twine &What) {
  if (First)
    return;
  std::string Message = What.str();
  raw_string_ostream OS(Message);
  if (Current)
    OS << " in @" << Current->getFunction()->getName() << ":" << *Current;
  First.emplace(Why, Message);
}

Error Referee::takeFault() {
  return First ? make_error<Fault>(std::move(*First)) : Error::success();
}
