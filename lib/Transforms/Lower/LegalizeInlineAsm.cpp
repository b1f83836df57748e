//===- LegalizeInlineAsm.cpp - Operands of inline PTX ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM 22 fits an operand of any type to the register that its constraint
// names: a 32-bit shared pointer, a float or a pair of halves to "r", or an
// integer to "f". libNVVM needs the register's own type, and answers some
// mismatches with invalid PTX and success.
//
//   call void asm "...", "r"(float %x)
//
// becomes
//
//   %bits = bitcast float %x to i32
//   call void asm "...", "r"(i32 %bits)
//
// libNVVM also lacks the constraint "m", and before CUDA 12.9 "q". The first
// becomes an address in a register, and the second a pair of 64-bit registers.
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static bool fitsRegister(Type *T) {
  return T->isPointerTy() || T->isIntOrIntVectorTy() || T->isFPOrFPVectorTy();
}

static Value *fit(IRBuilderBase &B, Value *V, Type *To) {
  auto Bits = [&](Type *T) {
    return B.getIntNTy(T->isPointerTy() ? 64 : T->getPrimitiveSizeInBits());
  };
  if (V->getType() == To)
    return V;
  return B.CreateBitOrPointerCast(
      B.CreateZExtOrTrunc(B.CreateBitOrPointerCast(V, Bits(V->getType())),
                          Bits(To)),
      To);
}

/// The type that libNVVM needs for a constraint, or null if there is none.
static Type *registerType(StringRef Code, Type *Given) {
  IRBuilder<> B(Given->getContext());
  if (Code.size() != 1 || !fitsRegister(Given) || Given->isScalableTy())
    return nullptr;
  switch (Code.front()) {
  case 'b':
    return B.getInt1Ty();
  case 'c':
  case 'h':
    return B.getInt16Ty();
  case 'r':
    return B.getInt32Ty();
  case 'N':
  case 'l':
    return Given->isPointerTy() ? Given : B.getInt64Ty();
  case 'f':
    return B.getFloatTy();
  case 'd':
    return B.getDoubleTy();
  case 'q':
    return B.getInt128Ty();
  case 'i':
  case 'n':
    return Given;
  case 'm':
    return Given->isPointerTy() ? Given : nullptr;
  default:
    return nullptr;
  }
}

/// The constraint that stands in for "X", which takes any operand.
static StringRef anyRegister(Type *T) {
  if (T->isFloatTy() || T->isDoubleTy())
    return T->isFloatTy() ? "f" : "d";
  unsigned Bits =
      T->isPointerTy() ? 64 : T->getPrimitiveSizeInBits().getKnownMinValue();
  return Bits == 1    ? "b"
         : Bits <= 16 ? "h"
         : Bits <= 32 ? "r"
         : Bits <= 64 ? "l"
                      : "q";
}

/// The code to go by, of those that a constraint offers. C's "g" and "r,m" mean
/// a register of any size, or memory.
static StringRef chooseCode(const InlineAsm::ConstraintInfo &Info) {
  SmallVector<StringRef> Codes(Info.Codes.begin(), Info.Codes.end());
  for (const InlineAsm::SubConstraintInfo &Other : Info.multipleAlternatives)
    append_range(Codes, Other.Codes);
  if (is_contained(Codes, "r") && is_contained(Codes, "m"))
    return "X";
  return Codes.empty() ? "" : Codes.front();
}

namespace {
/// One operand of the original, and where it went.
struct Operand {
  InlineAsm::ConstraintInfo Info;
  /// The constraint's letter; for a tied input, that of its output.
  char Letter = 0;
  Type *Given = nullptr;
  Type *Register = nullptr;
  Value *Argument = nullptr;
  /// Where a result goes that the call stores rather than returns.
  Value *Destination = nullptr;
  unsigned NewNumber = 0;
  std::optional<unsigned> TiedTo;

  bool isResult() const { return !Argument; }
  unsigned width() const { return Letter == 'q' ? 2 : 1; }
};

class AsmRewriter {
public:
  AsmRewriter(CallInst &Call, IRBuilderBase &B, Context &Ctx)
      : Call(Call), Asm(*cast<InlineAsm>(Call.getCalledOperand())), B(B),
        Ctx(Ctx) {}

  Value *run();

private:
  bool parse();
  std::string text() const;
  std::string constraint(const Operand &Op, unsigned Half) const;
  Value *result(Value *New) const;

  CallInst &Call;
  const InlineAsm &Asm;
  IRBuilderBase &B;
  Context &Ctx;
  SmallVector<Operand> Operands;
  bool ClobbersMemory = false, HasStruct = false;
};
} // namespace

bool AsmRewriter::parse() {
  unsigned NumResults = 0, NumArguments = 0;
  for (const InlineAsm::ConstraintInfo &Info : Asm.ParseConstraints()) {
    StringRef Code = chooseCode(Info);
    if (Info.Type == InlineAsm::isClobber) {
      ClobbersMemory |= Code == "{memory}";
      continue;
    }
    Operand Op;
    Op.Info = Info;
    if (Info.hasArg())
      Op.Argument = Call.getArgOperand(NumArguments++);
    // llc gives a struct's first field to the register, and Triton counts on
    // it.
    while (Op.Argument && Op.Argument->getType()->isStructTy() &&
           Op.Argument->getType()->getStructNumElements()) {
      Op.Argument = B.CreateExtractValue(Op.Argument, 0);
      HasStruct = true;
    }
    Type *Returned = Call.getType();
    Op.Given = Op.Argument ? Op.Argument->getType()
               : Returned->isStructTy()
                   ? Returned->getStructElementType(NumResults++)
                   : Returned;
    if (Info.isIndirect && Info.Type == InlineAsm::isOutput && Code != "m") {
      Op.Destination = std::exchange(Op.Argument, nullptr);
      Op.Given = Call.getParamElementType(NumArguments - 1);
    }
    if (Code == "X")
      Code = anyRegister(Op.Given);
    if (unsigned Tied = 0; !Code.getAsInteger(10, Tied) &&
                           Tied < Operands.size() && fitsRegister(Op.Given)) {
      Op.TiedTo = Tied;
      Op.Letter = Operands[Tied].Letter;
      Op.Register = Operands[Tied].Register;
    } else if ((Op.Register = registerType(Code, Op.Given))) {
      Op.Letter = Code.front();
    }
    if (!Op.Register ||
        Info.isIndirect != (Op.Letter == 'm' || Op.Destination) ||
        (!Op.Given->isPointerTy() && !Op.Given->isIntegerTy() &&
         Op.Letter != 'n' && Op.Letter != 'i' &&
         Op.Given->getPrimitiveSizeInBits() >
             Op.Register->getPrimitiveSizeInBits())) {
      Ctx.error(Call,
                "inline PTX has the constraint " + quote(Code) +
                    " on an operand of type " + typeName(Op.Given),
                "use b, h, r, l, q, f or d for a register that holds the "
                "operand, or n for a constant");
      return false;
    }
    ClobbersMemory |= Op.Letter == 'm';
    Operands.push_back(std::move(Op));
  }
  // Results are numbered first.
  unsigned Next = 0;
  for (bool Results : {true, false})
    for (Operand &Op : Operands)
      if (Op.isResult() == Results)
        Op.NewNumber = std::exchange(Next, Next + Op.width());
  return true;
}

std::string AsmRewriter::text() const {
  auto WideName = [&](unsigned Number) {
    return "%__wide" + utostr(Operands[Number].TiedTo.value_or(Number));
  };
  std::string Body;
  StringRef Rest = Asm.getAsmString();
  while (!Rest.empty()) {
    // Pass over all but "$N" and "${N:modifier}".
    size_t Skip = Rest.starts_with("$$") ? 2 : 1;
    StringRef After = Rest.drop_front();
    bool IsBraced = After.consume_front("{");
    unsigned Number = 0;
    if (Rest.front() != '$' || After.consumeInteger(10, Number) ||
        Number >= Operands.size()) {
      Body += Rest.take_front(Skip);
      Rest = Rest.drop_front(Skip);
      continue;
    }
    const Operand &Op = Operands[Number];
    std::string Name = "$" + utostr(Op.NewNumber);
    if (IsBraced) {
      Name = "${" + utostr(Op.NewNumber) + After.split('}').first.str() + "}";
      After = After.split('}').second;
    }
    Body += Op.Letter == 'q'   ? WideName(Number)
            : Op.Letter == 'm' ? "[" + Name + "]"
                               : Name;
    Rest = After;
  }

  std::string Declarations, Before, After;
  for (auto [Number, Op] : enumerate(Operands)) {
    if (Op.Letter != 'q')
      continue;
    std::string Halves =
        "{$" + utostr(Op.NewNumber) + ", $" + utostr(Op.NewNumber + 1) + "}";
    if (!Op.TiedTo)
      Declarations += ".reg .b128 " + WideName(Number) + ";\n";
    if (Op.isResult())
      After += "mov.b128 " + Halves + ", " + WideName(Number) + ";\n";
    else
      Before += "mov.b128 " + WideName(Number) + ", " + Halves + ";\n";
  }
  if (Declarations.empty())
    return Body;
  Ctx.requirePTX(83, "a 128-bit operand of inline PTX");
  return "{\n" + Declarations + Before + Body + "\n" + After + "}";
}

std::string AsmRewriter::constraint(const Operand &Op, unsigned Half) const {
  if (Op.TiedTo)
    return utostr(Operands[*Op.TiedTo].NewNumber + Half);
  std::string Prefix = !Op.isResult()           ? ""
                       : Op.Info.isEarlyClobber ? "=&"
                                                : "=";
  return Prefix + (is_contained({'q', 'm', 'N'}, Op.Letter) ? 'l'
                   : Op.Letter == 'c'                       ? 'h'
                                                            : Op.Letter);
}

Value *AsmRewriter::result(Value *New) const {
  Value *Result =
      Call.getType()->isStructTy() ? PoisonValue::get(Call.getType()) : New;
  unsigned Index = 0;
  for (const Operand &Op : Operands) {
    if (!Op.isResult())
      continue;
    auto Part = [&](unsigned Half) {
      return New->getType()->isStructTy()
                 ? B.CreateExtractValue(New, Op.NewNumber + Half)
                 : New;
    };
    Value *V = Part(0);
    if (Op.Letter == 'q') {
      Value *High = B.CreateShl(B.CreateZExt(Part(1), Op.Register), 64);
      V = B.CreateOr(High, B.CreateZExt(V, Op.Register));
    }
    V = fit(B, V, Op.Given);
    if (Op.Destination) {
      B.CreateStore(V, Op.Destination);
      continue;
    }
    Result = Call.getType()->isStructTy()
                 ? B.CreateInsertValue(Result, V, Index++)
                 : V;
  }
  return Result;
}

Value *AsmRewriter::run() {
  if (!parse())
    return nothing(Call);
  if (!HasStruct &&
      all_of(Operands,
             [](const Operand &Op) {
               return Op.Given == Op.Register && !Op.Destination &&
                      Op.Info.Codes.size() == 1 &&
                      Op.Info.Codes.front() != "X" &&
                      !is_contained({'q', 'm', 'N', 'c'}, Op.Letter);
             }) &&
      count(Asm.getConstraintString(), '~') == ClobbersMemory)
    return nullptr;

  SmallVector<Type *> Results, Parameters;
  SmallVector<Value *> Arguments;
  SmallVector<std::string> Outputs, Inputs;
  for (const Operand &Op : Operands) {
    Type *T = Op.Letter == 'q' ? B.getInt64Ty() : Op.Register;
    Value *V = Op.isResult() ? nullptr : fit(B, Op.Argument, Op.Register);
    for (unsigned Half : seq(Op.width())) {
      (V ? Inputs : Outputs).push_back(constraint(Op, Half));
      (V ? Parameters : Results).push_back(T);
      if (V)
        Arguments.push_back(fit(B, Half ? B.CreateLShr(V, 64) : V, T));
    }
  }
  append_range(Outputs, Inputs);
  if (ClobbersMemory)
    Outputs.push_back("~{memory}");
  Type *Returned = Results.empty() ? B.getVoidTy()
                   : Results.size() == 1
                       ? Results.front()
                       : StructType::get(B.getContext(), Results);
  bool HasMemoryOperand =
      any_of(Operands, [](const Operand &Op) { return Op.Letter == 'm'; });
  CallInst *New = B.CreateCall(
      InlineAsm::get(FunctionType::get(Returned, Parameters, false), text(),
                     join(Outputs, ","),
                     Asm.hasSideEffects() || HasMemoryOperand),
      Arguments);
  New->setAttributes(AttributeList::get(
      B.getContext(), Call.getAttributes().getFnAttrs(), {}, {}));
  return result(New);
}

void nvvmify::legalizeInlineAsm(Module &M, Context &Ctx) {
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) -> Value * {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !Call->isInlineAsm())
      return nullptr;
    // Inline PTX without side effects always comes back. The writer keeps a
    // call's memory attributes only if it knows that.
    if (!cast<InlineAsm>(Call->getCalledOperand())->hasSideEffects())
      Call->addFnAttr(Attribute::WillReturn);
    return AsmRewriter(*Call, B, Ctx).run();
  });
}
