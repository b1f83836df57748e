//===- Signature.cpp - What a call passes ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Signature.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;

bool Signature::canCall(const Signature &Callee) const {
  return IsVariadic == Callee.IsVariadic &&
         (!Result || Result == Callee.Result) &&
         equal(ArrayRef(Parameters).take_front(Callee.Parameters.size()),
               Callee.Parameters);
}

std::string Signature::str() const {
  auto Sizes =
      map_to_vector(Parameters, [](uint64_t Size) { return utostr(Size); });
  if (IsVariadic)
    Sizes.push_back("...");
  return "(" + join(Sizes, ", ") + ")" +
         (Result ? " -> " + utostr(Result) : "");
}
