//===- Volatile.cpp - Counting volatile accesses in PTX -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Volatile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace fuzz;

/// The bytes of a \p T, without padding.
static uint64_t bytesOf(Type *T, const DataLayout &DL) {
  if (!T->isAggregateType())
    return DL.getTypeStoreSize(T);
  uint64_t Sum = 0;
  for (Type *Member : T->subtypes())
    Sum += bytesOf(Member, DL);
  return Sum * (T->isArrayTy() ? T->getArrayNumElements() : 1);
}

static uint64_t bytesInIR(const Function &Kernel, unsigned Opcode) {
  uint64_t Sum = 0;
  for (const Instruction &I : Kernel.getEntryBlock())
    if (I.getOpcode() == Opcode && I.isVolatile() &&
        isa<GlobalVariable>(
            getUnderlyingObject(getLoadStorePointerOperand(&I))))
      Sum += bytesOf(getLoadStoreType(&I), Kernel.getDataLayout());
  return Sum;
}

/// Reads instructions such as ld.volatile.global.v2.u32.
static uint64_t bytesInPTX(StringRef Code, StringRef Opcode) {
  SmallVector<StringRef> Words;
  SplitString(Code, Words, " \t\n;{}");
  uint64_t Sum = 0;
  for (StringRef Word : Words) {
    SmallVector<StringRef> Parts(split(Word, '.'));
    unsigned Bits = 0;
    if (Parts[0] == Opcode &&
        (is_contained(Parts, "volatile") || is_contained(Parts, "mmio")) &&
        to_integer(Parts.back().drop_until(isDigit), Bits))
      Sum += uint64_t{Bits} / 8 *
             (is_contained(Parts, "v8")   ? 8
              : is_contained(Parts, "v4") ? 4
              : is_contained(Parts, "v2") ? 2
                                          : 1);
  }
  return Sum;
}

Error fuzz::checkVolatileAccesses(const Function &Kernel, StringRef PTX) {
  StringRef Code = PTX.split((".entry " + Kernel.getName() + "(").str())
                       .second.split("\n}\n")
                       .first;
  for (auto [Opcode, Name] :
       {std::pair(Instruction::Load, "ld"), {Instruction::Store, "st"}})
    if (uint64_t Wanted = bytesInIR(Kernel, Opcode),
        Got = bytesInPTX(Code, Name);
        Got < Wanted)
      return createStringError(
          formatv("the PTX has a volatile {0} of {1} bytes in all, not {2}",
                  Name, Got, Wanted));
  return Error::success();
}
