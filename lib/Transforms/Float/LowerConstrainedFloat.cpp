//===- LowerConstrainedFloat.cpp - Constrained intrinsics -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A GPU has no exception flags and no dynamic rounding mode, so a constrained
// operation is the plain one, rounded to nearest. One that names a direction
// becomes the PTX instruction that rounds that way:
//
//   %r = call float @llvm.experimental.constrained.fadd.f32(float %x,
//       float %y, metadata !"round.upward", metadata !"fpexcept.ignore")
//
// becomes
//
//   %r = call float @llvm.nvvm.add.rp.f(float %x, float %y)
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static Value *plain(IRBuilderBase &B, ConstrainedFPIntrinsic &I,
                    ArrayRef<Value *> Arguments) {
  if (auto *Compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&I))
    return B.CreateFCmp(Compare->getPredicate(), Arguments[0], Arguments[1]);
  unsigned Opcode = 0;
  switch (I.getIntrinsicID()) {
#define INSTRUCTION(Name, NumArgs, HasRounding, Constrained)                   \
  case Intrinsic::Constrained:                                                 \
    Opcode = Instruction::Name;                                                \
    break;
#define CMP_INSTRUCTION(Name, NumArgs, HasRounding, Constrained, Node)
#define FUNCTION(Name, NumArgs, HasRounding, Constrained)                      \
  case Intrinsic::Constrained:                                                 \
    return B.CreateIntrinsic(I.getType(), Intrinsic::Name, Arguments);
#include "llvm/IR/ConstrainedOps.def"
  default:
    return nullptr;
  }
  if (Instruction::isCast(Opcode))
    return B.CreateCast(static_cast<Instruction::CastOps>(Opcode), Arguments[0],
                        I.getType());
  return B.CreateNAryOp(Opcode, Arguments);
}

static Value *directed(IRBuilderBase &B, ConstrainedFPIntrinsic &I,
                       SmallVector<Value *> Arguments, RoundingMode Mode) {
  Type *T = I.getType();
  if (T->isVectorTy())
    return isa<FixedVectorType>(T) ? splitElementwise(B, I) : nullptr;
  StringRef Operation =
      Intrinsic::getBaseName(I.getIntrinsicID()).rsplit('.').second;
  if (Operation == "fptrunc")
    return B.CreateIntrinsic(T, Intrinsic::fptrunc_round,
                             {Arguments[0], I.getArgOperand(1)});
  // A remainder is exact.
  if (Operation == "frem")
    return plain(B, I, Arguments);
  if (Operation.ends_with("rint") || Operation == "nearbyint") {
    Value *Whole = B.CreateUnaryIntrinsic(
        Mode == RoundingMode::TowardZero       ? Intrinsic::trunc
        : Mode == RoundingMode::TowardPositive ? Intrinsic::ceil
        : Mode == RoundingMode::TowardNegative ? Intrinsic::floor
                                               : Intrinsic::round,
        Arguments[0]);
    return T->isIntegerTy() ? B.CreateIntrinsic(T, Intrinsic::fptosi_sat, Whole)
                            : Whole;
  }
  if (Mode == RoundingMode::NearestTiesToAway ||
      !(T->isFloatTy() || T->isDoubleTy()))
    return nullptr;

  std::string Rounding = Mode == RoundingMode::TowardZero       ? ".rz"
                         : Mode == RoundingMode::TowardPositive ? ".rp"
                                                                : ".rm";
  std::string Letter = T->isFloatTy() ? "f" : "d", Name;
  if (Operation == "sitofp" || Operation == "uitofp") {
    if (Arguments[0]->getType()->getIntegerBitWidth() > 64)
      return nullptr;
    bool IsSigned = Operation == "sitofp";
    Arguments[0] = B.CreateIntCast(Arguments[0], B.getInt64Ty(), IsSigned);
    Name = (IsSigned ? "ll2" : "ull2") + Letter + Rounding;
  } else {
    if (Operation == "fsub")
      Arguments[1] = B.CreateFNeg(Arguments[1]);
    Name = Operation == "fsub" ? "add"
           : Operation.starts_with("fm") && Operation != "fmul"
               ? "fma"
               : Operation.ltrim('f');
    Name += Rounding + "." + Letter;
  }
  Intrinsic::ID ID = Intrinsic::lookupIntrinsicID("llvm.nvvm." + Name);
  return ID ? B.CreateIntrinsic(ID, Arguments) : nullptr;
}

void nvvmify::lowerConstrainedFloat(Module &M, Context &) {
  if (none_of(M,
              [](const Function &F) { return F.isConstrainedFPIntrinsic(); }))
    return;
  rewrite(M, [](Instruction &I, IRBuilderBase &B) -> Value * {
    auto *Call = dyn_cast<ConstrainedFPIntrinsic>(&I);
    if (!Call)
      return nullptr;
    SmallVector<Value *> Arguments = argumentsOf(I);
    Arguments.resize(Call->getNonMetadataArgCount());
    RoundingMode Mode = Call->getRoundingMode().value_or(RoundingMode::Dynamic);
    if (Mode == RoundingMode::Dynamic ||
        Mode == RoundingMode::NearestTiesToEven)
      return plain(B, *Call, Arguments);
    return directed(B, *Call, Arguments, Mode);
  });
}
