//===- ExpandVideoInstructions.cpp - Lanes in a word ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// clang's headers spell `__vsubss4`, `__vcmpeq4` and their kin with PTX's video
// instructions, which only Kepler had. ptxas emulates them lane by lane, in 15
// to 50 instructions. nvcc works on all lanes of the word at once, in about
// five, and so does this pass:
//
//   %r = call i32 asm "vsub4.u32.u32.u32.sat $0,$1,$2,$3;" ... (%a, %b, 0)
//
// becomes `(a - b) & ~(a < b)`, with no borrow from one lane to the next.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace nvvmify;

namespace {
/// Arithmetic on the two or four lanes of a word. A *flag* is a word of which
/// only the top bit of each lane counts.
class Lanes {
public:
  Lanes(IRBuilderBase &B, unsigned Count, bool IsSigned, Arch Target)
      : B(B), Width(32 / Count), IsSigned(IsSigned),
        HasPairs(Count == 2 && Target.number() >= 90),
        Top(APInt::getSplat(32, APInt::getSignMask(Width))) {}

  Value *build(StringRef Operation, StringRef Mode, Instruction &I);

private:
  Value *add(Value *X, Value *Y) {
    return B.CreateXor(B.CreateAdd(B.CreateAnd(X, ~Top), B.CreateAnd(Y, ~Top)),
                       B.CreateAnd(B.CreateXor(X, Y), Top));
  }
  /// The flag is clear where the other bits of \p X are below those of \p Y.
  Value *subtractLow(Value *X, Value *Y) {
    return B.CreateSub(B.CreateOr(X, Top), B.CreateAnd(Y, ~Top));
  }
  Value *subtract(Value *X, Value *Y) {
    return B.CreateXor(subtractLow(X, Y),
                       B.CreateAnd(B.CreateNot(B.CreateXor(X, Y)), Top));
  }
  Value *blend(Value *Mask, Value *Set, Value *Clear) {
    return B.CreateXor(Clear, B.CreateAnd(B.CreateXor(Set, Clear), Mask));
  }
  Value *less(Value *X, Value *Y) {
    return blend(B.CreateXor(X, Y), IsSigned ? X : Y,
                 B.CreateNot(subtractLow(X, Y)));
  }
  Value *differ(Value *X, Value *Y) {
    Value *Bits = B.CreateXor(X, Y);
    return B.CreateOr(B.CreateAdd(B.CreateAnd(Bits, ~Top), B.getInt(~Top)),
                      Bits);
  }
  /// Fills each lane with its flag.
  Value *spread(Value *Flag) {
    return B.CreateIntrinsic(
        Intrinsic::nvvm_prmt,
        {Flag, B.getInt32(0), B.getInt32(Width == 8 ? 0xba98 : 0xbb99)});
  }
  Value *asOne(Value *Flag) {
    return B.CreateLShr(B.CreateAnd(Flag, Top), Width - 1);
  }

  Value *compare(StringRef Predicate, Instruction &I);
  Value *extreme(bool IsMax, Value *X, Value *Y);
  Value *saturate(bool Adds, Value *X, Value *Y);
  Value *average(Value *X, Value *Y);
  Value *distance(StringRef Mode, Value *X, Value *Y, Value *Z);

  IRBuilderBase &B;
  unsigned Width;
  bool IsSigned, HasPairs;
  APInt Top;
};
} // namespace

Value *Lanes::compare(StringRef Predicate, Instruction &I) {
  if (!is_contained({"eq", "ne", "lt", "ge", "gt", "le"}, Predicate))
    return nullptr;
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  if (Predicate == "gt" || Predicate == "le")
    std::swap(X, Y);
  Value *Flag =
      Predicate == "eq" || Predicate == "ne" ? differ(X, Y) : less(X, Y);
  if (is_contained({"eq", "ge", "le"}, Predicate))
    Flag = B.CreateNot(Flag);
  // The headers make a mask of the ones in this way.
  for (User *U : I.users())
    if (match(U, m_Sub(m_Shl(m_Specific(&I), m_SpecificInt(Width)),
                       m_Specific(&I))))
      U->replaceAllUsesWith(spread(Flag));
  return asOne(Flag);
}

Value *Lanes::extreme(bool IsMax, Value *X, Value *Y) {
  if (HasPairs)
    return inlinePTX(B,
                     Twine(IsMax ? "max." : "min.") + (IsSigned ? "s" : "u") +
                         "16x2 $0, $1, $2;",
                     X->getType(), {X, Y});
  return blend(spread(less(X, Y)), IsMax ? Y : X, IsMax ? X : Y);
}

Value *Lanes::saturate(bool Adds, Value *X, Value *Y) {
  Value *Wrapped = Adds ? add(X, Y) : subtract(X, Y),
        *Unlike = B.CreateXor(X, Y);
  if (IsSigned) {
    Value *Overflows = B.CreateAnd(Adds ? B.CreateNot(Unlike) : Unlike,
                                   B.CreateXor(X, Wrapped));
    return blend(spread(Overflows), B.CreateXor(spread(X), ~Top), Wrapped);
  }
  if (Adds)
    return B.CreateOr(Wrapped, spread(blend(Unlike, B.CreateNot(Wrapped), X)));
  return B.CreateAnd(Wrapped, B.CreateNot(spread(less(X, Y))));
}

/// Halves round away from zero.
Value *Lanes::average(Value *X, Value *Y) {
  Value *Unlike = B.CreateXor(X, Y),
        *Half = B.CreateAnd(B.CreateLShr(Unlike, 1), ~Top);
  if (!IsSigned)
    return B.CreateSub(B.CreateOr(X, Y), Half);
  Value *Floor =
      add(B.CreateAnd(X, Y), B.CreateOr(Half, B.CreateAnd(Unlike, Top)));
  // This can't carry: the floor is not negative, and below the larger operand.
  return B.CreateAdd(Floor, B.CreateAnd(asOne(B.CreateNot(Floor)), Unlike));
}

Value *Lanes::distance(StringRef Mode, Value *X, Value *Y, Value *Z) {
  if (Width == 8 && !IsSigned)
    return nullptr;
  Value *Result = nullptr;
  if (Width == 8) {
    // GPUs still have this one form. Adding 128 to both keeps their distance.
    Result =
        inlinePTX(B,
                  Twine("vabsdiff4.u32.u32.u32") +
                      (Mode == "add" ? ".add" : "") + " $0, $1, $2, $3;",
                  X->getType(), {B.CreateXor(X, Top), B.CreateXor(Y, Top), Z});
  } else {
    Value *High = extreme(true, X, Y), *Low = extreme(false, X, Y);
    Result = subtract(High, Low);
    if (Mode == "add")
      Result = B.CreateAdd(B.CreateAdd(Z, B.CreateLShr(Result, 16)),
                           B.CreateAnd(Result, 0xffff));
  }
  if (Mode == "sat" && IsSigned)
    return B.CreateAnd(B.CreateOr(Result, spread(Result)), ~Top);
  return Result;
}

/// Only `.add` reads the third operand, since every lane is written.
Value *Lanes::build(StringRef Operation, StringRef Mode, Instruction &I) {
  Value *X = I.getOperand(0), *Y = I.getOperand(1), *Z = I.getOperand(2);
  if (Operation == "vset")
    return compare(Mode, I);
  if (Operation == "vabsdiff" && is_contained({"", "sat", "add"}, Mode))
    return distance(Mode, X, Y, Z);
  if ((Operation == "vadd" || Operation == "vsub") && Mode == "sat")
    return saturate(Operation == "vadd", X, Y);
  if (!Mode.empty())
    return nullptr;
  if (Operation == "vadd" && HasPairs)
    return inlinePTX(B, "add.u16x2 $0, $1, $2;", X->getType(), {X, Y});
  if (Operation == "vmax" || Operation == "vmin")
    return extreme(Operation == "vmax", X, Y);
  return Operation == "vavrg" ? average(X, Y) : nullptr;
}

static Value *expandVideo(Instruction &I, IRBuilderBase &B, Arch Target) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const auto *Asm =
      Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  Type *Word = B.getInt32Ty();
  if (!Asm || Asm->getConstraintString() != "=r,r,r,r" ||
      Asm->getFunctionType() !=
          FunctionType::get(Word, {Word, Word, Word}, false))
    return nullptr;
  SmallVector<StringRef> Words;
  SplitString(Asm->getAsmString(), Words, " \t\n,");
  if (Words.empty() ||
      !equal(drop_begin(Words), ArrayRef<StringRef>{"$0", "$1", "$2", "$3;"}))
    return nullptr;

  // As in vsub4.s32.s32.s32.sat, or vset2.u32.u32.eq.
  auto [Operation, Rest] = Words[0].split('.');
  unsigned Count = Operation.consume_back("4")   ? 4
                   : Operation.consume_back("2") ? 2
                                                 : 0;
  StringRef Kind = Rest.split('.').first;
  if (!Count || (Kind != "s32" && Kind != "u32"))
    return nullptr;
  for (unsigned Left = Operation == "vset" ? 2 : 3; Left; --Left) {
    if (Rest.split('.').first != Kind)
      return nullptr;
    Rest = Rest.split('.').second;
  }
  return Lanes(B, Count, Kind == "s32", Target).build(Operation, Rest, I);
}

void nvvmify::expandVideoInstructions(Module &M, Context &Ctx) {
  if (mayOptimize(M, Ctx))
    rewrite(M, [&](Instruction &I, IRBuilderBase &B) {
      return expandVideo(I, B, Ctx.Target);
    });
}
