//===- BorrowIntrinsics.cpp - NVVM intrinsics that libNVVM lacks ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM 22 has thousands of NVVM intrinsics, of which libNVVM knows few, and
// fewer under the same names. Each of the others becomes inline PTX:
//
//   %y = call i32 @llvm.nvvm.flo.u.i32(i32 %x, i1 false)
//
// becomes
//
//   %y = call i32 asm "{ .reg .b32 %__r<3>; mov.b32 %__r1, $1;
//       bfind.u32 %__r2, %__r1; mov.b32 $0, %__r2; }", "=r,r"(i32 %x)
//
// The text comes from LLVM's own back end. It compiles a donor: a function that
// loads the operands from marked variables, does just that one operation, and
// stores the result. SplicePTX turns the donor's body into inline PTX.
//
// The back end aborts on what it can't select, so it sees only calls that a
// generated table vouches for.
//
//===----------------------------------------------------------------------===//

#include "Support/ArchNames.h"
#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Transforms/Intrinsics/IntrinsicTable.h"
#include "Transforms/Intrinsics/SplicePTX.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <map>
#include <mutex>

using namespace llvm;
using namespace nvvmify;

static std::unique_ptr<TargetMachine> createBackEnd(Arch Target) {
  static std::once_flag Once;
  std::call_once(Once, [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
  });
  Triple TT(NVVMTriple);
  std::string Unused;
  TargetOptions Options;
  Options.MCOptions.AsmVerbose = true;
  // The same settings as the table was made with.
  return std::unique_ptr<TargetMachine>(
      TargetRegistry::lookupTarget(TT, Unused)
          ->createTargetMachine(TT, nearestKnown(Target).str(),
                                Target.number() == 101 ? "+ptx88" : "+ptx90",
                                Options, std::nullopt, std::nullopt,
                                CodeGenOptLevel::None));
}

/// Adds to \p Donor a function that does what \p Call does, on marked operands.
static void addDonor(Module &Donor, const CallInst &Call) {
  IRBuilder<> B(Donor.getContext());
  Function *F = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                 GlobalValue::ExternalLinkage,
                                 "donor" + Twine(Donor.size()), Donor);
  B.SetInsertPoint(BasicBlock::Create(Donor.getContext(), "", F));
  auto Operand = [&](unsigned Number) {
    std::string Name = (OperandMarker + Twine(Number)).str();
    return Donor.getOrInsertGlobal(Name, B.getInt64Ty(), [&] {
      return new GlobalVariable(Donor, B.getInt64Ty(), /*isConstant=*/false,
                                GlobalValue::ExternalLinkage, nullptr, Name,
                                nullptr, GlobalValue::NotThreadLocal,
                                GlobalSpace);
    });
  };

  // These must be loads: the back end takes a texture handle from little else.
  unsigned Next = registerTypes(Call.getType()).size();
  SmallVector<Value *> Arguments(Call.args());
  for (auto [Index, V] : enumerate(Arguments)) {
    if (isImmediate(Call, Index))
      continue;
    SmallVector<Value *> Registers;
    for (Type *T : registerTypes(V->getType()))
      Registers.push_back(
          B.CreateLoad(T, Operand(Next++), /*isVolatile=*/true));
    V = fromRegisters(B, V->getType(), Registers);
  }
  Value *Result =
      B.CreateIntrinsic(Call.getType(), Call.getIntrinsicID(), Arguments);
  if (!Result->getType()->isVoidTy())
    for (auto [Index, Register] : enumerate(toRegisters(B, Result)))
      B.CreateStore(Register, Operand(Index), /*isVolatile=*/true);
  B.CreateRetVoid();
}

static Value *callBorrowed(IRBuilderBase &B, CallInst &Call, StringRef Text) {
  SmallVector<Value *> Arguments;
  for (auto [Index, V] : enumerate(Call.args()))
    if (!isImmediate(Call, Index))
      Arguments.push_back(V);
  // LLVM calls the matrix instructions pure, but a whole warp must reach them.
  bool Convergent = Call.isConvergent() || Text.contains(".sync") ||
                    Text.contains(".aligned");
  Effects Does = Effects::Memory;
  if (Call.doesNotAccessMemory() && !Call.mayHaveSideEffects() && !Convergent &&
      !Call.getType()->isVoidTy())
    Does = Effects::None;
  else if (Call.onlyAccessesInaccessibleMemory() && !Call.getType()->isVoidTy())
    Does = Effects::Volatile;
  return inlinePTX(B, Text, Call.getType(), Arguments, Does, Convergent);
}

static bool isNVVMIntrinsic(const Instruction &I) {
  Intrinsic::ID ID = intrinsicOf(I);
  return ID && Intrinsic::getBaseName(ID).starts_with("llvm.nvvm.");
}

/// Reports a call that the target has no instruction for.
static bool vet(const CallInst &Call, Context &Ctx) {
  // The table lacks this, since it takes no operand but a variable.
  if (Call.getIntrinsicID() == Intrinsic::nvvm_texsurf_handle_internal &&
      isNativeIntrinsic(Call))
    return true;

  std::string Name = quote(Call.getCalledFunction()->getName());
  for (auto [Index, V] : enumerate(Call.args())) {
    if (!isImmediate(Call, Index))
      continue;
    ConstantRange Legal = immediateRange(Call, Index);
    const auto *Given = dyn_cast<ConstantInt>(V);
    if (Given && Legal.contains(Given->getValue()))
      continue;
    std::string Lowest = toString(Legal.getUnsignedMin(), 10, false);
    Ctx.error(Call,
              "argument " + Twine(Index) + " of " + Name + " is out of range",
              Legal.isSingleElement()
                  ? "pass the constant " + Lowest
                  : "pass a constant from " + Lowest + " to " +
                        toString(Legal.getUnsignedMax(), 10, false));
    return false;
  }

  std::optional<IntrinsicSupport> Support = findSupport(Call);
  if (!Support) {
    Ctx.error(Call,
              Name + " is no PTX instruction with these types and immediates",
              "see the PTX manual for the forms that exist");
    return false;
  }
  if (!Support->has(Ctx.Target)) {
    Ctx.error(Call,
              Name + " needs " + Support->describe() + ", and the target is " +
                  Ctx.Target.str(),
              "compile for such an arch, or guard the call with "
              "__nvvm_reflect(\"__CUDA_ARCH\")");
    return false;
  }
  Ctx.requirePTX(Support->PTXVersion, Name);
  return true;
}

/// The inline PTX for each of \p Calls, where it can be spliced.
static std::vector<std::optional<std::string>>
compileDonors(ArrayRef<const CallInst *> Calls, Arch Target) {
  std::unique_ptr<TargetMachine> BackEnd = createBackEnd(Target);
  Module Donor("donor", Calls.front()->getContext());
  Donor.setTargetTriple(BackEnd->getTargetTriple());
  // In a plugin, the host's flags may have given it 32-bit shared pointers.
  Donor.setDataLayout(BackEnd->createDataLayout());
  for (const CallInst *Call : Calls)
    addDonor(Donor, *Call);

  SmallString<0> PTX;
  {
    raw_svector_ostream OS(PTX);
    legacy::PassManager Passes;
    BackEnd->addPassesToEmitFile(Passes, OS, nullptr,
                                 CodeGenFileType::AssemblyFile);
    Passes.run(Donor);
  }
  std::vector<std::optional<std::string>> Texts;
  for (StringRef Rest = PTX; Texts.size() < Calls.size();)
    Texts.push_back(spliceFunction(Rest));
  return Texts;
}

void nvvmify::borrowIntrinsics(Module &M, Context &Ctx) {
  rewrite(M, [&](Instruction &I, IRBuilderBase &) {
    return isNVVMIntrinsic(I) && !vet(cast<CallInst>(I), Ctx) ? nothing(I)
                                                              : nullptr;
  });

  // Calls with the same callee and immediates share one donor.
  std::map<SmallVector<Value *>, size_t> Forms;
  SmallVector<const CallInst *> Examples;
  DenseMap<const Instruction *, size_t> FormOf;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (!isNVVMIntrinsic(I) || isNativeIntrinsic(cast<CallInst>(I)))
        continue;
      auto &Call = cast<CallInst>(I);
      SmallVector<Value *> Key = {Call.getCalledOperand()};
      for (auto [Index, V] : enumerate(Call.args()))
        if (isImmediate(Call, Index))
          Key.push_back(V);
      auto [Entry, IsNew] = Forms.try_emplace(Key, Forms.size());
      if (IsNew)
        Examples.push_back(&Call);
      FormOf[&I] = Entry->second;
    }
  if (Examples.empty())
    return;

  // The checker reports a call that could not be spliced.
  std::vector<std::optional<std::string>> Texts =
      compileDonors(Examples, Ctx.Target);
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) -> Value * {
    if (!isNVVMIntrinsic(I) || !FormOf.contains(&I))
      return nullptr;
    const std::optional<std::string> &Text = Texts[FormOf.at(&I)];
    return Text ? callBorrowed(B, cast<CallInst>(I), *Text) : nullptr;
  });
}
