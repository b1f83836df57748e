//===- InlinePTX.cpp - Building inline PTX --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Utils/InlinePTX.h"
#include "Support/NVVM.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// Whether PTX keeps all of this vector in one 32-bit register.
static bool isPacked(Type *T) {
  return T->isVectorTy() && T->getPrimitiveSizeInBits() == 32 &&
         (T->getScalarSizeInBits() == 8 || T->getScalarSizeInBits() == 16);
}

/// The parts of an aggregate or of a vector that is not packed.
static SmallVector<Type *> partsOf(Type *T) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return SmallVector<Type *>(Vector->getNumElements(),
                               Vector->getElementType());
  return membersOf(T);
}

static bool hasParts(Type *T) {
  return T->isAggregateType() || (T->isVectorTy() && !isPacked(T));
}

static unsigned bitsOf(Type *T) {
  if (T->isPointerTy())
    return T->getPointerAddressSpace() == TensorSpace ? 32 : 64;
  return T->getPrimitiveSizeInBits();
}

SmallVector<Type *> nvvmify::registerTypes(Type *T) {
  SmallVector<Type *> Types;
  if (hasParts(T)) {
    for (Type *Part : partsOf(T))
      append_range(Types, registerTypes(Part));
  } else if (T->isFloatTy() || T->isDoubleTy()) {
    Types.push_back(T);
  } else if (unsigned Bits = bitsOf(T)) {
    unsigned Width = Bits <= 16 ? 16 : Bits <= 32 ? 32 : 64;
    Types.assign(divideCeil(Bits, Width),
                 Type::getIntNTy(T->getContext(), Width));
  }
  return Types;
}

SmallVector<Value *> nvvmify::toRegisters(IRBuilderBase &B, Value *V) {
  Type *T = V->getType();
  SmallVector<Value *> Registers;
  if (T->isFloatTy() || T->isDoubleTy())
    return {V};
  if (hasParts(T)) {
    for (unsigned Index : seq<unsigned>(partsOf(T).size()))
      append_range(Registers,
                   toRegisters(B, T->isVectorTy()
                                      ? elementOf(B, V, Index)
                                      : B.CreateExtractValue(V, Index)));
    return Registers;
  }
  Value *Bits = B.CreateBitOrPointerCast(V, B.getIntNTy(bitsOf(T)));
  for (auto [Index, Register] : enumerate(registerTypes(T)))
    Registers.push_back(B.CreateZExtOrTrunc(
        Index ? B.CreateLShr(Bits, Index * 64) : Bits, Register));
  return Registers;
}

Value *nvvmify::fromRegisters(IRBuilderBase &B, Type *T,
                              ArrayRef<Value *> Registers) {
  if (T->isFloatTy() || T->isDoubleTy())
    return Registers.front();
  if (hasParts(T)) {
    Value *Whole = PoisonValue::get(T);
    for (auto [Index, Part] : enumerate(partsOf(T))) {
      size_t Count = registerTypes(Part).size();
      Value *V = fromRegisters(B, Part, Registers.take_front(Count));
      Registers = Registers.drop_front(Count);
      Whole = T->isVectorTy() ? B.CreateInsertElement(Whole, V, Index)
                              : B.CreateInsertValue(Whole, V, Index);
    }
    return Whole;
  }
  Type *Integer = B.getIntNTy(bitsOf(T));
  Value *Bits = B.CreateZExtOrTrunc(Registers.front(), Integer);
  for (size_t Index = 1; Index < Registers.size(); ++Index)
    Bits = B.CreateOr(
        Bits, B.CreateShl(B.CreateZExt(Registers[Index], Integer), Index * 64));
  return B.CreateBitOrPointerCast(Bits, T);
}

static std::string constraintFor(Type *Register) {
  if (Register->isFloatingPointTy())
    return Register->isFloatTy() ? "f" : "d";
  return Register->isIntegerTy(16)   ? "h"
         : Register->isIntegerTy(32) ? "r"
                                     : "l";
}

static CallInst *callAsm(IRBuilderBase &B, StringRef Text,
                         StringRef Constraints, Type *Result,
                         ArrayRef<Value *> Operands, Effects Does) {
  auto Types = map_to_vector(Operands, [](Value *V) { return V->getType(); });
  CallInst *Call =
      B.CreateCall(InlineAsm::get(FunctionType::get(Result, Types, false), Text,
                                  Constraints, Does != Effects::None),
                   Operands);
  Call->setDoesNotThrow();
  if (Does == Effects::None) {
    Call->setDoesNotAccessMemory();
    Call->addFnAttr(Attribute::WillReturn);
  }
  return Call;
}

Value *nvvmify::inlinePTX(IRBuilderBase &B, const Twine &Text, Type *Result,
                          ArrayRef<Value *> Arguments, Effects Does,
                          bool Convergent) {
  SmallVector<Type *> Outputs = registerTypes(Result);
  SmallVector<Value *> Inputs;
  for (Value *Argument : Arguments)
    append_range(Inputs, toRegisters(B, Argument));

  SmallVector<std::string> Constraints;
  for (Type *Output : Outputs)
    Constraints.push_back("=" + constraintFor(Output));
  for (Value *Input : Inputs)
    Constraints.push_back(constraintFor(Input->getType()));
  if (Does == Effects::Memory)
    Constraints.push_back("~{memory}");

  Type *Returned = Outputs.empty() ? B.getVoidTy()
                   : Outputs.size() == 1
                       ? Outputs.front()
                       : StructType::get(B.getContext(), Outputs);
  CallInst *Call =
      callAsm(B, Text.str(), join(Constraints, ","), Returned, Inputs, Does);
  if (Convergent)
    Call->setConvergent();
  if (Outputs.empty())
    return Call;
  SmallVector<Value *> Registers;
  for (unsigned Index : seq<unsigned>(Outputs.size()))
    Registers.push_back(
        Outputs.size() == 1 ? Call : B.CreateExtractValue(Call, Index));
  auto IsSmall = [](Type *T) { return T->getScalarType()->is16bitFPTy(); };
  bool IsLoad =
      any_of(Arguments, [](Value *V) { return V->getType()->isPointerTy(); });
  if (IsSmall(Result) || (!IsLoad && any_of(Result->subtypes(), IsSmall)))
    Call->addFnAttr(Attribute::get(B.getContext(), SmallFloatResult));
  return fromRegisters(B, Result, Registers);
}

Value *nvvmify::opaque(IRBuilderBase &B, Value *V) {
  SmallVector<Value *> Registers = toRegisters(B, V);
  for (Value *&Register : Registers)
    Register = callAsm(B, "", "=" + constraintFor(Register->getType()) + ",0",
                       Register->getType(), Register, Effects::None);
  return fromRegisters(B, V->getType(), Registers);
}

std::string nvvmify::ptxFloatType(Type *T) {
  return (T->getScalarType()->isBFloatTy() ? "bf" : "f") +
         utostr(T->getScalarSizeInBits()) + (T->isVectorTy() ? "x2" : "");
}

bool nvvmify::isGivenToAsm(const Value &Pointer) {
  return any_of(Pointer.users(), [](const User *U) {
    return isa<PtrToIntInst>(U) && any_of(U->users(), [](const User *Next) {
             const auto *Call = dyn_cast<CallInst>(Next);
             const auto *Asm =
                 Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
             return Asm && Asm->hasSideEffects();
           });
  });
}

DenseSet<StringRef> nvvmify::wordsInAssembly(const Module &M) {
  DenseSet<StringRef> Words;
  auto Add = [&](StringRef Text) {
    SmallVector<StringRef> Found;
    SplitString(Text, Found, " \t\r\n,;=(){}[]+");
    Words.insert_range(Found);
  };
  Add(M.getModuleInlineAsm());
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->isInlineAsm())
        Add(cast<InlineAsm>(Call->getCalledOperand())->getAsmString());
  return Words;
}

StringRef nvvmify::assemblyOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->isInlineAsm()
             ? cast<InlineAsm>(Call->getCalledOperand())->getAsmString()
             : "";
}
