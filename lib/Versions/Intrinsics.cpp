//===- Intrinsics.cpp - Intrinsics that are newer than LLVM 22 ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM 22 parses these as functions that it knows nothing of. Each becomes
// older IR, or its one PTX instruction. The checker refuses those that are
// left.
//
//===----------------------------------------------------------------------===//

#include "Versions/Markers.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// One instruction, whose operands all have the type of its result.
static CallInst *emitPTX(IRBuilderBase &B, const Twine &Opcode, Type *T,
                         ArrayRef<Value *> Operands, bool HasEffects = false) {
  unsigned Bits = T->getPrimitiveSizeInBits();
  Type *Register = B.getIntNTy(Bits);
  std::string Letter = Bits == 16 ? "h" : Bits == 32 ? "r" : "l";
  std::string Text = (Opcode + " $0").str(), Constraints = "=" + Letter;
  SmallVector<Value *> Args;
  for (Value *Operand : Operands) {
    Args.push_back(B.CreateBitCast(Operand, Register));
    Text += ", $" + utostr(Args.size());
    Constraints += "," + Letter;
  }
  CallInst *Call = B.CreateCall(
      InlineAsm::get(FunctionType::get(
                         Register, SmallVector<Type *>(Args.size(), Register),
                         /*isVarArg=*/false),
                     Text + ";", Constraints, HasEffects),
      Args);
  if (!HasEffects)
    Call->setDoesNotAccessMemory();
  return Call;
}

/// \p Opcode is such as "add.rz.ftz".
static Value *emitArithmetic(IRBuilderBase &B, const std::string &Opcode,
                             ArrayRef<Value *> Operands) {
  Type *T = Operands.front()->getType(), *Element = T->getScalarType();
  auto *Vector = dyn_cast<FixedVectorType>(T);
  if (T->isScalableTy() || (Vector && Vector->getNumElements() != 2))
    return nullptr;
  if (Element->is16bitFPTy())
    return B.CreateBitCast(
        emitPTX(B,
                Opcode + (Element->isHalfTy() ? ".f16" : ".bf16") +
                    (Vector ? "x2" : ""),
                T, Operands),
        T);
  if (!Element->isFloatTy() && !Element->isDoubleTy())
    return nullptr;
  if (Vector) {
    Value *Result = PoisonValue::get(T);
    for (uint64_t Lane : {0, 1}) {
      SmallVector<Value *> Scalars;
      for (Value *Operand : Operands)
        Scalars.push_back(B.CreateExtractElement(Operand, Lane));
      Result = B.CreateInsertElement(Result, emitArithmetic(B, Opcode, Scalars),
                                     Lane);
    }
    return Result;
  }
  if (Intrinsic::ID Older = Intrinsic::lookupIntrinsicID(
          "llvm.nvvm." + Opcode + (T->isFloatTy() ? ".f" : ".d")))
    return B.CreateIntrinsic(Older, Operands);
  return B.CreateBitCast(
      emitPTX(B, Opcode + (T->isFloatTy() ? ".f32" : ".f64"), T, Operands), T);
}

/// fadd.ftz.f32(a, b, rounding), and add.rn.sat.f16(a, b).
static Value *restateArithmetic(IRBuilderBase &B, StringRef Name,
                                SmallVector<Value *> Operands, Type *T) {
  auto [Operation, Modifiers] = Name.rsplit('.').first.split('.');
  if (Operation == "fadd" || Operation == "fmul")
    Operation = Operation.drop_front();
  if (!is_contained({"add", "mul", "fma"}, Operation))
    return nullptr;
  std::string Opcode = Operation.str();
  size_t Count = Operation == "fma" ? 3 : 2;
  if (Operands.size() == Count + 1) {
    static constexpr StringLiteral Roundings[] = {".rz", ".rn", ".rp", ".rm"};
    auto *Mode = dyn_cast<ConstantInt>(Operands.pop_back_val());
    if (!Mode || Mode->uge(std::size(Roundings)))
      return nullptr;
    Opcode += Roundings[Mode->getZExtValue()];
  } else if (Modifiers.consume_front("rn.") && T->getScalarSizeInBits() == 16) {
    Opcode += ".rn";
  } else {
    return nullptr;
  }
  for (StringRef Word : split(Modifiers, '.'))
    if (is_contained({"ftz", "oob", "relu", "sat"}, Word))
      Opcode += ("." + Word).str();
    else if (!Word.empty())
      return nullptr;
  if (Operands.size() != Count ||
      any_of(Operands, [&](Value *V) { return V->getType() != T; }))
    return nullptr;
  return emitArithmetic(B, Opcode, Operands);
}

/// Moves bits between the low end and the places where \p Mask has ones.
static Value *depositOrExtract(IRBuilderBase &B, bool Deposits, Value *Source,
                               Value *Mask) {
  Type *T = Source->getType();
  Value *Result = Constant::getNullValue(T), *Count = Result;
  for (unsigned Bit : seq(T->getScalarSizeInBits())) {
    Value *Place = ConstantInt::get(T, Bit);
    Value *IsSet = B.CreateAnd(B.CreateLShr(Mask, Place), 1);
    Value *Taken =
        B.CreateAnd(B.CreateLShr(Source, Deposits ? Count : Place), IsSet);
    Result = B.CreateOr(Result, B.CreateShl(Taken, Deposits ? Place : Count));
    Count = B.CreateAdd(Count, IsSet);
  }
  return Result;
}

static Value *restate(CallInst &Call, StringRef Name) {
  IRBuilder<> B(&Call);
  Type *T = Call.getType();
  SmallVector<Value *> Args(Call.args());
  auto Takes = [&](ArrayRef<Type *> Types) {
    return Call.getFunctionType()->params() == Types;
  };
  if (Name.consume_front("nvvm.")) {
    if (T->isFPOrFPVectorTy())
      return restateArithmetic(B, Name, Args, T);
    if (T->isIntegerTy(32) && Takes({T}) &&
        Name == "movmatrix.sync.aligned.m8n8.trans.b16") {
      CallInst *Move = emitPTX(B, Name, T, Args, /*HasEffects=*/true);
      Move->setConvergent();
      return Move;
    }
    if (T->isIntegerTy(32) && Args.empty() &&
        Name.consume_front("read.ptx.sreg.") &&
        (Name == "pm4" || Name.starts_with("reserved_smem_offset_")))
      return B.CreateCall(InlineAsm::get(Call.getFunctionType(),
                                         ("mov.u32 $0, %" + Name + ";").str(),
                                         "=r", /*hasSideEffects=*/true));
    return nullptr;
  }
  constexpr unsigned MaxBits = 128;
  if (!T->isIntOrIntVectorTy() || T->getScalarSizeInBits() > MaxBits)
    return nullptr;
  Name = Name.rsplit('.').first;
  if ((Name == "pdep" || Name == "pext") && Takes({T, T}))
    return depositOrExtract(B, Name == "pdep", Args[0], Args[1]);
  for (auto Opcode : {Instruction::SDiv, Instruction::SRem, Instruction::UDiv,
                      Instruction::URem})
    if (Name == std::string("masked.") + Instruction::getOpcodeName(Opcode) &&
        Takes({T, T, T->getWithNewBitWidth(1)}))
      return B.CreateBinOp(
          Opcode, Args[0],
          B.CreateSelect(Args[2], Args[1], ConstantInt::get(T, 1)));
  return nullptr;
}

void nvvmify::restateNewerIntrinsics(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    if (!F.isIntrinsic() || F.getIntrinsicID() || !F.isDeclaration() ||
        F.use_empty())
      continue;
    for (User *U : to_vector(F.users()))
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Call->getCalledFunction() == &F && !Call->hasArgument(&F))
        if (Value *Result =
                restate(*Call, F.getName().drop_front(strlen("llvm.")))) {
          Call->replaceAllUsesWith(Result);
          Call->eraseFromParent();
        }
    if (F.use_empty())
      F.eraseFromParent();
  }
}
