//===- Probe.cpp - Ask LLVM about its NVVM intrinsics ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The part of the intrinsic sweep that needs LLVM's own tables and back end.
//
//   nvvmify-probe list
//     Prints a JSON object for each variant of each NVVM intrinsic: every
//     plausible overload, with every value of the immediates that select an
//     instruction. Each holds a module with a function that calls the variant.
//
//   nvvmify-probe llc ARCH
//     Reads modules, one JSON string a line, and prints for each the PTX of
//     LLVM's NVPTX back end, or null if the back end gives up. It gives up by
//     aborting, so the work happens in a child that is replaced when it dies.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

static constexpr StringLiteral TripleName = "nvptx64-nvidia-cuda";

/// Every way to take one item from each list.
template <typename T>
static std::vector<std::vector<T>>
product(const std::vector<std::vector<T>> &Lists) {
  std::vector<std::vector<T>> Result(1);
  for (const std::vector<T> &List : Lists) {
    std::vector<std::vector<T>> Longer;
    for (const std::vector<T> &Prefix : Result)
      for (const T &Item : List)
        Longer.emplace_back(Prefix).push_back(Item);
    Result = std::move(Longer);
  }
  return Result;
}

static std::vector<std::vector<Type *>> overloads(Intrinsic::ID ID,
                                                  LLVMContext &C) {
  using Descriptor = Intrinsic::IITDescriptor;
  SmallVector<Descriptor> Table;
  Intrinsic::getIntrinsicInfoTableEntries(ID, Table);
  std::vector<std::vector<Type *>> Choices;
  for (const Descriptor &D : Table) {
    if (D.Kind != Descriptor::Argument ||
        D.getArgumentKind() == Descriptor::AK_MatchType)
      continue;
    std::vector<Type *> &Types = Choices.emplace_back();
    if (D.getArgumentKind() == Descriptor::AK_AnyPointer) {
      for (unsigned Space : {0, 1, 3, 4, 5, 7, 101})
        Types.push_back(PointerType::get(C, Space));
      continue;
    }
    std::vector<Type *> Scalars = {Type::getHalfTy(C), Type::getBFloatTy(C),
                                   Type::getFloatTy(C), Type::getDoubleTy(C)};
    if (D.getArgumentKind() == Descriptor::AK_AnyInteger)
      Scalars = {Type::getInt8Ty(C), Type::getInt16Ty(C), Type::getInt32Ty(C),
                 Type::getInt64Ty(C)};
    for (Type *Scalar : Scalars) {
      Types.push_back(Scalar);
      Types.push_back(FixedVectorType::get(Scalar, 2));
      Types.push_back(FixedVectorType::get(Scalar, 4));
    }
  }
  return product(Choices);
}

/// The values to try for an immediate. One with few legal values selects an
/// instruction, and all are tried; any other is a plain number.
static std::vector<uint64_t> immediates(const Argument &A, bool &Selects) {
  ConstantRange Range = A.getRange().value_or(
      ConstantRange::getFull(A.getType()->getIntegerBitWidth()));
  Selects = !A.getType()->isIntegerTy(64) && !Range.isSizeLargerThan(16);
  uint64_t Lowest = Range.getUnsignedMin().getZExtValue();
  if (Selects) {
    auto All = seq_inclusive(Lowest, Range.getUnsignedMax().getZExtValue());
    return {All.begin(), All.end()};
  }
  // These take the size of a cache line, and nothing else.
  StringRef Name = A.getParent()->getName();
  return {Name.contains("discard") || Name.contains("applypriority") ? 128
                                                                     : Lowest};
}

static void listVariants(Intrinsic::ID ID, ArrayRef<Type *> Types,
                         LLVMContext &C) {
  Module M("", C);
  M.setTargetTriple(Triple(TripleName));
  Function *Callee = Intrinsic::getOrInsertDeclaration(&M, ID, Types);
  std::vector<std::vector<uint64_t>> Choices;
  SmallVector<bool> Selects;
  SmallVector<Type *> Parameters = {PointerType::get(C, 0)};
  for (const Argument &A : Callee->args()) {
    if (A.getType()->isMetadataTy())
      return;
    if (A.hasAttribute(Attribute::ImmArg))
      Choices.push_back(immediates(A, Selects.emplace_back()));
    else
      Parameters.push_back(A.getType());
  }

  for (const std::vector<uint64_t> &Values : product(Choices)) {
    Function *F = Function::Create(
        FunctionType::get(Type::getVoidTy(C), Parameters, false),
        Function::ExternalLinkage, "probe", M);
    IRBuilder<> B(BasicBlock::Create(C, "", F));
    SmallVector<Value *> Arguments;
    SmallVector<std::string> Selectors;
    unsigned NextValue = 0, NextParameter = 1;
    for (const Argument &A : Callee->args()) {
      if (!A.hasAttribute(Attribute::ImmArg)) {
        Arguments.push_back(F->getArg(NextParameter++));
        continue;
      }
      if (Selects[NextValue])
        Selectors.push_back(utostr(Values[NextValue]));
      Arguments.push_back(ConstantInt::get(A.getType(), Values[NextValue++]));
    }
    Value *Result = B.CreateCall(Callee, Arguments);
    if (!Result->getType()->isVoidTy())
      B.CreateStore(Result, F->getArg(0));
    B.CreateRetVoid();
    if (!verifyModule(M)) {
      std::string Text;
      raw_string_ostream(Text) << M;
      outs() << json::Value(json::Object{{"name", Callee->getName()},
                                         {"base", Intrinsic::getBaseName(ID)},
                                         {"selectors", join(Selectors, ",")},
                                         {"module", Text}})
             << '\n';
    }
    F->eraseFromParent();
  }
}

static void printPTX(TargetMachine &TM, StringRef Line) {
  LLVMContext C;
  SMDiagnostic Problem;
  json::Value Text = cantFail(json::parse(Line));
  std::unique_ptr<Module> M =
      parseAssemblyString(Text.getAsString().value_or(""), Problem, C);
  M->setDataLayout(TM.createDataLayout());
  SmallString<0> PTX;
  {
    raw_svector_ostream OS(PTX);
    legacy::PassManager PM;
    TM.addPassesToEmitFile(PM, OS, nullptr, CodeGenFileType::AssemblyFile);
    PM.run(*M);
  }
  outs() << json::Value(json::fixUTF8(PTX)) << '\n';
  outs().flush();
}

static int compileAll(StringRef Arch) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  std::string Problem;
  Triple TT(TripleName);
  // CUDA 13 renamed sm_101, which therefore ends with PTX 8.8.
  std::unique_ptr<TargetMachine> TM(
      TargetRegistry::lookupTarget(TT, Problem)
          ->createTargetMachine(
              TT, Arch, Arch.starts_with("sm_101") ? "+ptx88" : "+ptx90", {},
              std::nullopt, std::nullopt, CodeGenOptLevel::None));

  auto Input = MemoryBuffer::getSTDIN();
  if (!Input)
    return 1;
  SmallVector<StringRef, 0> Lines;
  (*Input)->getBuffer().split(Lines, '\n', -1, /*KeepEmpty=*/false);
  auto *Next = static_cast<volatile size_t *>(
      mmap(nullptr, sizeof(size_t), PROT_READ | PROT_WRITE,
           MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  rlimit NoCore = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  while (*Next < Lines.size()) {
    pid_t Child = fork();
    if (Child < 0)
      return 1;
    if (Child == 0) {
      close(STDERR_FILENO);
      // The back end loops on a few overloads that it can't legalize.
      for (; *Next < Lines.size(); *Next = *Next + 1) {
        alarm(2);
        printPTX(*TM, Lines[*Next]);
      }
      _exit(0);
    }
    waitpid(Child, nullptr, 0);
    if (*Next < Lines.size()) {
      outs() << "null\n";
      outs().flush();
      *Next = *Next + 1;
    }
  }
  return 0;
}

int main(int Argc, char **Argv) {
  if (Argc == 3 && StringRef(Argv[1]) == "llc")
    return compileAll(Argv[2]);
  if (Argc != 2 || StringRef(Argv[1]) != "list") {
    errs() << "usage: nvvmify-probe list | llc ARCH\n";
    return 2;
  }
  LLVMContext C;
  for (Intrinsic::ID ID = 1; ID < Intrinsic::num_intrinsics; ++ID)
    if (Intrinsic::getBaseName(ID).starts_with("llvm.nvvm."))
      for (const std::vector<Type *> &Types : overloads(ID, C))
        listVariants(ID, Types, C);
  return 0;
}
