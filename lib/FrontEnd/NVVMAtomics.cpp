//===- NVVMAtomics.cpp - libNVVM's own atomic intrinsics ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FrontEnd/NVVMAtomics.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/AsmParser/LLLexer.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace nvvmify;

static constexpr StringLiteral Own = "llvm.nvvm.atomic.load.";
/// LLVM leaves an intrinsic alone that it doesn't know.
static constexpr StringLiteral Hidden = "llvm.nvvm.hidden.load.";
static_assert(Own.size() == Hidden.size());

/// The parts of bitcode that hold the names of globals.
static SmallVector<StringRef> namesInBitcode(StringRef Bitcode) {
  SmallVector<StringRef> Tables;
  if (auto Modules = expectedToOptional(getBitcodeModuleList({Bitcode, ""})))
    for (const BitcodeModule &M : *Modules)
      Tables.push_back(M.getStrtab());
  return Tables;
}

/// The same for text, where a string might have such a name too.
static SmallVector<StringRef> namesInText(StringRef Text) {
  LLVMContext C;
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
  SMDiagnostic Problem;
  LLLexer Lexer(Text, Sources, Problem, C);
  StringMap<SmallVector<StringRef>> Uses;
  StringSet<> Declared;
  for (bool Declares = false;
       !is_contained({lltok::Eof, lltok::Error}, Lexer.Lex());) {
    Declares |= Lexer.getKind() == lltok::kw_declare;
    if (Lexer.getKind() != lltok::GlobalVar)
      continue;
    StringRef Name = Lexer.getStrVal();
    if (std::exchange(Declares, false) && Name.starts_with(Own))
      Declared.insert(Name);
    if (Name.starts_with(Own))
      Uses[Name].push_back(
          Text.substr(Lexer.getLoc().getPointer() - Text.data(),
                      Own.size() + strlen("@\"")));
  }
  // LLVM declares only the intrinsics that it knows.
  SmallVector<StringRef> Names;
  for (StringRef Name : Declared.keys())
    append_range(Names, Uses[Name]);
  return Names;
}

bool nvvmify::mayHaveNVVMAtomics(StringRef IR) { return IR.contains(Own); }

std::string nvvmify::hideNVVMAtomics(StringRef IR) {
  std::string Copy = IR.str();
  for (StringRef Part : isBitcode(IR.bytes_begin(), IR.bytes_end())
                            ? namesInBitcode(IR)
                            : namesInText(IR))
    for (size_t At = Part.find(Own); At != StringRef::npos;
         At = Part.find(Own, At + 1))
      Copy.replace(Part.data() - IR.data() + At, Own.size(), Hidden);
  return Copy;
}

static AtomicRMWInst::BinOp operationOf(const Function &F) {
  FunctionType *FT = F.getFunctionType();
  Type *T = FT->getReturnType();
  if (FT->getNumParams() != 2 || !FT->getParamType(0)->isPointerTy() ||
      FT->getParamType(1) != T)
    return AtomicRMWInst::BAD_BINOP;
  StringRef Name = F.getName().drop_front(Hidden.size());
  if (Name.starts_with("add.f") && T->isFloatingPointTy())
    return AtomicRMWInst::FAdd;
  if (Name.starts_with("inc.32") && T->isIntegerTy(32))
    return AtomicRMWInst::UIncWrap;
  if (Name.starts_with("dec.32") && T->isIntegerTy(32))
    return AtomicRMWInst::UDecWrap;
  return AtomicRMWInst::BAD_BINOP;
}

void nvvmify::revealNVVMAtomics(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    if (!F.getName().starts_with(Hidden))
      continue;
    AtomicRMWInst::BinOp Operation = operationOf(F);
    for (User *U : make_early_inc_range(F.users()))
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Call->getCalledFunction() == &F &&
          Operation != AtomicRMWInst::BAD_BINOP) {
        Value *Old = IRBuilder<>(Call).CreateAtomicRMW(
            Operation, Call->getArgOperand(0), Call->getArgOperand(1),
            MaybeAlign(), AtomicOrdering::Monotonic,
            M.getContext().getOrInsertSyncScopeID("device"));
        Old->takeName(Call);
        Call->replaceAllUsesWith(Old);
        Call->eraseFromParent();
      }
    // The checker reports what is left.
    if (F.use_empty())
      F.eraseFromParent();
    else
      F.setName((Own + F.getName().drop_front(Hidden.size())).str());
  }
}
