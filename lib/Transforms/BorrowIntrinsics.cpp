//===- BorrowIntrinsics.cpp - NVVM intrinsics that libNVVM lacks ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM 22 has thousands of NVVM intrinsics, of which libNVVM knows few, and
// fewer under the same names. For each of the others, LLVM's own back end
// compiles a function that does just that one operation, and the function's
// body becomes inline PTX:
//
//   %x = asm "mov.b32 $0, __operand_1;"        { .reg .b32 %__r<3>;
//   %y = call @llvm.nvvm.flo.u.i32(%x, 0)  =>    mov.b32 %__r1, $1;
//   asm "mov.b32 __operand_0, $0;"(%y)           bfind.u32 %__r2, %__r1;
//                                                mov.b32 $0, %__r2; }
//
// The back end aborts on what it can't select, so it sees only calls that a
// generated table vouches for.
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Transforms/IntrinsicTable.h"
#include "Transforms/Passes.h"
#include "Transforms/SplicePTX.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Legality.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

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
          ->createTargetMachine(
              TT, Target.str(), Target.number() == 101 ? "+ptx88" : "+ptx90",
              Options, std::nullopt, std::nullopt, CodeGenOptLevel::None));
}

static bool isImmediate(const CallInst &Call, unsigned Index) {
  return Call.paramHasAttr(Index, Attribute::ImmArg);
}

/// Adds to \p Donor a function that does what \p Call does, on marked operands.
static void addDonor(Module &Donor, const CallInst &Call) {
  IRBuilder<> B(Donor.getContext());
  Function *F = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                 GlobalValue::ExternalLinkage,
                                 "donor" + Twine(Donor.size()), Donor);
  B.SetInsertPoint(BasicBlock::Create(Donor.getContext(), "", F));
  auto Move = [](Type *T) {
    return "mov.b" + std::to_string(T->getScalarSizeInBits()) + " ";
  };

  unsigned Next = registerTypes(Call.getType()).size();
  SmallVector<Value *> Arguments(Call.args());
  for (auto [Index, V] : enumerate(Arguments)) {
    if (isImmediate(Call, Index))
      continue;
    SmallVector<Value *> Registers;
    for (Type *T : registerTypes(V->getType()))
      Registers.push_back(
          inlinePTX(B, Move(T) + "$0, " + OperandMarker + Twine(Next++) + ";",
                    T, {}, Effects::Volatile));
    V = fromRegisters(B, V->getType(), Registers);
  }
  Value *Result =
      B.CreateIntrinsic(Call.getType(), Call.getIntrinsicID(), Arguments);
  if (!Result->getType()->isVoidTy())
    for (auto [Index, Register] : enumerate(toRegisters(B, Result)))
      inlinePTX(
          B, Move(Register->getType()) + OperandMarker + Twine(Index) + ", $0;",
          B.getVoidTy(), Register, Effects::Volatile);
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

/// Restates what is no instruction, and reports what the target lacks.
static Value *vet(Instruction &I, IRBuilderBase &B, Context &Ctx) {
  if (!isNVVMIntrinsic(I))
    return nullptr;
  auto &Call = cast<CallInst>(I);
  switch (Call.getIntrinsicID()) {
  case Intrinsic::nvvm_texsurf_handle:
    return B.CreateIntrinsic(I.getType(),
                             Intrinsic::nvvm_texsurf_handle_internal,
                             Call.getArgOperand(1));
  case Intrinsic::nvvm_internal_addrspace_wrap:
    return B.CreateAddrSpaceCast(Call.getArgOperand(0), I.getType());
  case Intrinsic::nvvm_texsurf_handle_internal:
    if (isa<GlobalVariable>(Call.getArgOperand(0)))
      return nullptr;
    Ctx.error(I,
              "a texture or surface handle is taken of something other than a "
              "variable",
              "pass a texture object instead");
    return nothing(I);
  case Intrinsic::nvvm_reflect:
    Ctx.error(I, "the argument of llvm.nvvm.reflect is not a constant string",
              "pass the string directly");
    return nothing(I);
  default:
    break;
  }

  std::string Name = quote(Call.getCalledFunction()->getName());
  std::optional<IntrinsicSupport> Support = findSupport(Call);
  if (!Support)
    Ctx.error(I,
              Name + " is no PTX instruction with these types and immediates",
              "see the PTX manual for the forms that exist");
  else if (!Support->has(Ctx.Target))
    Ctx.error(
        I,
        Name + " needs " + Support->describe() + ", and the target is " +
            Ctx.Target.str(),
        R"(compile for such an arch, or guard the call with __nvvm_reflect("__CUDA_ARCH"))");
  else
    Ctx.requirePTX(Support->PTXVersion, Name);
  return Support && Support->has(Ctx.Target) ? nullptr : nothing(I);
}

void nvvmify::borrowIntrinsics(Module &M, Context &Ctx) {
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) { return vet(I, B, Ctx); });

  // Calls with the same callee and immediates share one donor.
  Module Donor("donor", M.getContext());
  Donor.setTargetTriple(Triple(NVVMTriple));
  Donor.setDataLayout(UpstreamLayout);
  std::map<SmallVector<Value *>, size_t> Donors;
  DenseMap<const Instruction *, size_t> DonorOf;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (!isNVVMIntrinsic(I) || isNativeIntrinsic(cast<CallInst>(I)))
        continue;
      auto &Call = cast<CallInst>(I);
      SmallVector<Value *> Key = {Call.getCalledOperand()};
      for (auto [Index, V] : enumerate(Call.args()))
        if (isImmediate(Call, Index))
          Key.push_back(V);
      auto [Entry, IsNew] = Donors.try_emplace(Key, Donors.size());
      if (IsNew)
        addDonor(Donor, Call);
      DonorOf[&I] = Entry->second;
    }
  if (Donors.empty())
    return;

  SmallString<0> PTX;
  {
    std::unique_ptr<TargetMachine> BackEnd = createBackEnd(Ctx.Target);
    raw_svector_ostream OS(PTX);
    legacy::PassManager Passes;
    BackEnd->addPassesToEmitFile(Passes, OS, nullptr,
                                 CodeGenFileType::AssemblyFile);
    Passes.run(Donor);
  }
  std::vector<std::optional<std::string>> Texts;
  for (StringRef Rest = PTX; Texts.size() < Donors.size();)
    Texts.push_back(spliceFunction(Rest));

  // The checker reports a call that could not be spliced.
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) -> Value * {
    if (!isNVVMIntrinsic(I) || !DonorOf.contains(&I))
      return nullptr;
    const std::optional<std::string> &Text = Texts[DonorOf.at(&I)];
    return Text ? callBorrowed(B, cast<CallInst>(I), *Text) : nullptr;
  });
}
