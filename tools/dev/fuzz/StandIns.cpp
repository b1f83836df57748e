//===- StandIns.cpp - Generic IR for what only a GPU has ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Meanings are taken from the PTX and libdevice manuals, and deliberately share
// no table with the passes under test.
//
//===----------------------------------------------------------------------===//

#include "StandIns.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace fuzz;

/// An operation that PTX and NVVM's intrinsics spell alike, or null.
static Value *emitArithmetic(IRBuilder<> &B, StringRef Name,
                             ArrayRef<Value *> Operands) {
  unsigned Opcode = StringSwitch<unsigned>(Name)
                        .Case("add", Instruction::FAdd)
                        .Case("sub", Instruction::FSub)
                        .Case("mul", Instruction::FMul)
                        .Case("div", Instruction::FDiv)
                        .Case("fmod", Instruction::FRem)
                        .Case("neg", Instruction::FNeg)
                        .Default(0);
  if (Opcode)
    return B.CreateNAryOp(Opcode, Operands);

  Intrinsic::ID ID = StringSwitch<Intrinsic::ID>(Name)
                         .Case("ceil", Intrinsic::ceil)
                         .Case("copysign", Intrinsic::copysign)
                         .Cases({"abs", "fabs"}, Intrinsic::fabs)
                         .Case("floor", Intrinsic::floor)
                         .Case("fma", Intrinsic::fma)
                         .Case("fmax", Intrinsic::maximumnum)
                         .Case("fmin", Intrinsic::minimumnum)
                         .Case("ldexp", Intrinsic::ldexp)
                         .Case("nearbyint", Intrinsic::nearbyint)
                         .Case("powi", Intrinsic::powi)
                         .Case("rint", Intrinsic::rint)
                         .Case("round", Intrinsic::round)
                         .Case("sqrt", Intrinsic::sqrt)
                         .Case("trunc", Intrinsic::trunc)
                         .Default(Intrinsic::not_intrinsic);
  return ID ? B.CreateIntrinsic(Operands[0]->getType(), ID, Operands) : nullptr;
}

static Value *emitLibdevice(IRBuilder<> &B, CallInst &Call, StringRef Name) {
  SmallVector<Value *> Operands(Call.args());
  Type *T = Operands[0]->getType();
  StringRef Stem = T->isFloatTy() ? Name.drop_back() : Name;
  if (Value *Result = emitArithmetic(B, Stem, Operands))
    return Result;
  if (Stem == "frexp" || Stem == "modf") {
    Value *Pair = Stem == "modf"
                      ? B.CreateIntrinsic(Intrinsic::modf, {T}, {Operands[0]})
                      : B.CreateIntrinsic(Intrinsic::frexp, {T, B.getInt32Ty()},
                                          {Operands[0]});
    B.CreateStore(B.CreateExtractValue(Pair, 1), Operands[1]);
    return B.CreateExtractValue(Pair, 0);
  }
  // The others are the C library's, under their C names.
  return B.CreateCall(
      Call.getModule()->getOrInsertFunction(Name, Call.getFunctionType()),
      Operands);
}

/// A comparison is ordered unless its name ends in "u".
static Value *emitHalfCompare(IRBuilder<> &B, CallInst &Call, StringRef Name) {
  std::string Spelling =
      Name == "num" ? "ord"
      : Name == "nan"
          ? "uno"
          : ((Name.ends_with("u") ? "u" : "o") + Name.take_front(2)).str();
  for (CmpInst::Predicate P : FCmpInst::predicates())
    if (CmpInst::getPredicateName(P) == Spelling)
      return B.CreateZExt(
          B.CreateFCmp(P, B.CreateBitCast(Call.getArgOperand(0), B.getHalfTy()),
                       B.CreateBitCast(Call.getArgOperand(1), B.getHalfTy())),
          Call.getType());
  return nullptr;
}

/// Each digit of the selector picks one of the eight bytes of the operands.
static Value *emitPermute(IRBuilder<> &B, CallInst &Call) {
  auto *Selector = dyn_cast<ConstantInt>(Call.getArgOperand(2));
  if (!Selector || Selector->getZExtValue() & 0x8888)
    return nullptr;
  SmallVector<int> Mask;
  for (unsigned Digit : seq(4))
    Mask.push_back(Selector->getValue().extractBitsAsZExtValue(3, 4 * Digit));
  Type *Bytes = FixedVectorType::get(B.getInt8Ty(), 4);
  return B.CreateBitCast(
      B.CreateShuffleVector(B.CreateBitCast(Call.getArgOperand(0), Bytes),
                            B.CreateBitCast(Call.getArgOperand(1), Bytes),
                            Mask),
      B.getInt32Ty());
}

static Value *emitIntrinsic(IRBuilder<> &B, CallInst &Call, StringRef Name) {
  if (Name == "prmt")
    return emitPermute(B, Call);
  auto [Stem, Suffix] = Name.split('.');
  if (!Call.getType()->isFloatingPointTy() ||
      !is_contained({"f", "d", "f32", "f64", "rn.f", "rn.d", "approx.f"},
                    Suffix))
    return nullptr;
  return emitArithmetic(B, Stem, SmallVector<Value *>(Call.args()));
}

namespace {

/// Inline PTX of one instruction, perhaps between fences. Every ordering
/// becomes the strongest.
class InlinePTX {
public:
  InlinePTX(IRBuilder<> &B, CallInst &Call) : B(B), Call(Call) {}

  /// Returns the call's result, or the last instruction made if it has none.
  Value *emit();

private:
  bool parse(StringRef Instruction);
  Type *typeNamed(StringRef Name) const;
  Type *operandType() const { return typeNamed(Opcode.back()); }
  Value *emitConversion(Value *V);
  std::optional<AtomicRMWInst::BinOp> atomicOperation() const;
  Value *emitAtomic(Type *T, Value *Pointer);
  Value *reinterpret(Value *V, Type *T);
  bool has(StringRef Modifier) const { return is_contained(Opcode, Modifier); }

  IRBuilder<> &B;
  CallInst &Call;
  /// The parts of the opcode, as in {"atom", "gpu", "add", "u32"}.
  SmallVector<StringRef> Opcode;
  SmallVector<Value *> Sources;
};

} // namespace

bool InlinePTX::parse(StringRef Instruction) {
  auto [Name, Operands] = getToken(Instruction);
  Name.split(Opcode, '.');
  unsigned Outputs = !Call.getType()->isVoidTy();
  for (StringRef Operand : split(Operands, ',')) {
    unsigned Index;
    Operand = Operand.trim(" \t[]");
    if (!Operand.consume_front("$") || !to_integer(Operand, Index))
      return false;
    if (Index >= Outputs)
      Sources.push_back(Call.getArgOperand(Index - Outputs));
  }
  return !Call.getType()->isStructTy();
}

Type *InlinePTX::typeNamed(StringRef Name) const {
  bool IsPair = Name.consume_back("x2");
  Type *T = StringSwitch<Type *>(Name)
                .Case("f16", B.getHalfTy())
                .Case("bf16", B.getBFloatTy())
                .Case("f32", B.getFloatTy())
                .Case("f64", B.getDoubleTy())
                .Default(nullptr);
  if (unsigned Bits; !T && to_integer(Name.drop_front(), Bits))
    T = B.getIntNTy(Bits);
  return T && IsPair ? FixedVectorType::get(T, 2) : T;
}

/// Moves a value between its own type and that of a register.
Value *InlinePTX::reinterpret(Value *V, Type *T) {
  if (V->getType()->isIntegerTy() && T->isIntegerTy())
    return B.CreateIntCast(V, T, Opcode.back().starts_with("s"));
  return B.CreateBitOrPointerCast(V, T);
}

std::optional<AtomicRMWInst::BinOp> InlinePTX::atomicOperation() const {
  bool IsSigned = Opcode.back().starts_with("s");
  bool IsFloat = operandType()->isFPOrFPVectorTy();
  std::pair<StringRef, AtomicRMWInst::BinOp> Operations[] = {
      {"add", IsFloat ? AtomicRMWInst::FAdd : AtomicRMWInst::Add},
      {"and", AtomicRMWInst::And},
      {"dec", AtomicRMWInst::UDecWrap},
      {"exch", AtomicRMWInst::Xchg},
      {"inc", AtomicRMWInst::UIncWrap},
      {"max", IsSigned ? AtomicRMWInst::Max : AtomicRMWInst::UMax},
      {"min", IsSigned ? AtomicRMWInst::Min : AtomicRMWInst::UMin},
      {"or", AtomicRMWInst::Or},
      {"xor", AtomicRMWInst::Xor}};
  for (auto [Name, Operation] : Operations)
    if (has(Name))
      return Operation;
  return std::nullopt;
}

Value *InlinePTX::emitAtomic(Type *T, Value *Pointer) {
  constexpr auto Order = AtomicOrdering::SequentiallyConsistent;
  Align Natural(T->getPrimitiveSizeInBits() / 8);
  auto Source = [&](unsigned Index) { return reinterpret(Sources[Index], T); };
  if (Opcode[0] == "ld") {
    LoadInst *Load = B.CreateAlignedLoad(T, Pointer, Natural);
    Load->setAtomic(Order);
    return Load;
  }
  if (Opcode[0] == "st") {
    StoreInst *Store = B.CreateAlignedStore(Source(1), Pointer, Natural);
    Store->setAtomic(Order);
    return Store;
  }
  if (has("cas"))
    return B.CreateExtractValue(B.CreateAtomicCmpXchg(Pointer, Source(1),
                                                      Source(2), Natural, Order,
                                                      Order),
                                0);
  if (auto Operation = atomicOperation())
    return B.CreateAtomicRMW(*Operation, Pointer, Source(1), Natural, Order);
  return nullptr;
}

Value *InlinePTX::emitConversion(Value *V) {
  StringRef Name = Opcode.end()[-2];
  Type *To = typeNamed(Name);
  if (!To || Opcode.size() > 4)
    return nullptr;
  if (To->isFloatingPointTy() && (Opcode.size() == 3 || has("rn")))
    return B.CreateCast(
        CastInst::getCastOpcode(V, Opcode.back().starts_with("s"), To, false),
        V, To);
  if (!To->isIntegerTy() || !has("rzi"))
    return nullptr;
  Value *Result = B.CreateIntrinsic(
      To, Name.starts_with("s") ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat,
      V);
  if (!To->isIntegerTy(64) && !V->getType()->isDoubleTy())
    return Result;
  return B.CreateSelect(B.CreateFCmpUNO(V, V),
                        B.getInt(APInt::getSignMask(To->getIntegerBitWidth())),
                        Result);
}

Value *InlinePTX::emit() {
  StringRef Text = cast<InlineAsm>(Call.getCalledOperand())->getAsmString();
  // Padding that aligns the stack frame.
  if (Text.starts_with("{ .local ") && Call.arg_empty() &&
      Call.getType()->isVoidTy())
    return B.CreateFence(AtomicOrdering::SequentiallyConsistent);
  if (SmallVector<StringRef> Parts;
      Regex("bar\\.red\\.(and|or|popc)\\.").match(Text, &Parts))
    return B.CreateZExt(
        B.CreateIntrinsic(
            Intrinsic::lookupIntrinsicID(
                ("llvm.nvvm.barrier.cta.red." + Parts[1] + ".aligned.all")
                    .str()),
            {Call.getArgOperand(0),
             B.CreateTrunc(Call.getArgOperand(1), B.getInt1Ty())}),
        Call.getType());
  // An optimization barrier, which is also what a freeze comes down to.
  if (Text.empty() && Call.arg_size() == 1 &&
      Call.getType() == Call.getArgOperand(0)->getType())
    return B.CreateFreeze(Call.getArgOperand(0));

  if (SmallVector<StringRef> Parts;
      Regex("^\\{ \\.reg \\.pred %__p; setp\\.([a-z]+)\\.f16 %__p, \\$1, \\$2; "
            "selp\\.u16 \\$0, 1, 0, %__p; }$")
          .match(Text, &Parts))
    return emitHalfCompare(B, Call, Parts[1]);

  SmallVector<StringRef> Instructions;
  for (StringRef Statement : split(Text, ';')) {
    Statement = Statement.trim();
    if (!Statement.empty() && !Statement.starts_with("fence."))
      Instructions.push_back(Statement);
  }
  if (Instructions.empty() && Call.getType()->isVoidTy())
    return B.CreateFence(AtomicOrdering::SequentiallyConsistent);
  if (Instructions.size() != 1 || !parse(Instructions[0]))
    return nullptr;

  Type *T = operandType();
  Value *Result = nullptr;
  if (T && is_contained({"atom", "red", "ld", "st"}, Opcode[0])) {
    unsigned Space = has("global") ? 1 : has("shared") ? 3 : 0;
    Value *Address = Sources[0];
    if (Address->getType()->isPointerTy())
      Address = B.CreatePtrToInt(Address, B.getInt64Ty());
    Result = emitAtomic(T, B.CreateIntToPtr(Address, B.getPtrTy(Space)));
  } else if (Opcode[0] == "mov" && Sources.size() == 1) {
    Result = Sources[0];
  } else if (Opcode[0] == "shf" && has("wrap")) {
    Result = B.CreateIntrinsic(T, has("l") ? Intrinsic::fshl : Intrinsic::fshr,
                               {Sources[1], Sources[0], Sources[2]});
  } else if (T && Opcode[0] == "cvt") {
    Result = emitConversion(reinterpret(Sources[0], T));
  } else if (T && (Opcode.size() == 2 || (Opcode.size() == 3 && has("rn")))) {
    for (Value *&Source : Sources)
      Source = reinterpret(Source, T);
    Result = emitArithmetic(B, Opcode[0], Sources);
  }
  if (!Result || Call.getType()->isVoidTy())
    return Result;
  return reinterpret(Result, Call.getType());
}

static Value *emitStandIn(CallInst &Call) {
  IRBuilder<> B(&Call);
  if (Call.isInlineAsm())
    return InlinePTX(B, Call).emit();
  Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isDeclaration() || Call.arg_empty())
    return nullptr;
  StringRef Name = Callee->getName();
  if (Name.consume_front("__nv_"))
    return emitLibdevice(B, Call, Name);
  if (Name.consume_front("llvm.nvvm."))
    return emitIntrinsic(B, Call, Name);
  return nullptr;
}

void fuzz::insertStandIns(Module &M) {
  // Initializers that form a cycle go through a second, verbatim name for a
  // global, which the module's assembly declares ahead of time.
  M.setModuleInlineAsm("");
  for (GlobalVariable &GV : make_early_inc_range(M.globals())) {
    StringRef Name = GV.getName();
    if (!Name.consume_front("\01") || !GV.isDeclaration())
      continue;
    if (GlobalVariable *Meant = M.getNamedGlobal(Name)) {
      GV.replaceAllUsesWith(ConstantExpr::getPointerCast(Meant, GV.getType()));
      GV.eraseFromParent();
    }
  }

  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Value *StandIn = emitStandIn(*Call)) {
          if (!Call->use_empty())
            Call->replaceAllUsesWith(StandIn);
          Call->eraseFromParent();
        }
}
