//===- PlantFault.cpp - Spoils a module between two passes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   nvvmify-plant-fault FAULT PASS [unverified]
//
//===----------------------------------------------------------------------===//

#include "Transforms/Pipeline.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace nvvmify;

static void plant(StringRef Fault, Module &M) {
  Function &F = *M.getFunction("f");
  Instruction *Return = F.front().getTerminator();
  if (Fault == "layout")
    M.setDataLayout("e");
  if (Fault == "passing-alias")
    GlobalAlias::create("planted", &F);
  if (Fault == "unfused" || Fault == "invalid") {
    auto *Sum = BinaryOperator::CreateFAdd(F.getArg(0), F.getArg(0), "",
                                           Return->getIterator());
    Return->setOperand(0, Sum);
    if (Fault == "invalid")
      Sum->setOperand(0, Sum);
  }
}

int main(int Count, char **Arguments) {
  if (Count < 3)
    return 2;
  LLVMContext C;
  SMDiagnostic Unused;
  std::unique_ptr<Module> M = parseAssemblyString(
      "define float @f(float %x) { ret float %x }", Unused, C);
  Options Opts;
  Opts.VerifyEach = Count == 3;
  Context Ctx(Opts, cantFail(Arch::parse("sm_90")));
  Ctx.AfterPass = [&](StringRef Pass, const Module &) {
    if (Pass == Arguments[2])
      plant(Arguments[1], *M);
    if (Pass == "pin-layout" && !M->alias_empty())
      M->alias_begin()->eraseFromParent();
  };
  if (Error E = legalize(*M, Ctx)) {
    Failure Failed = Failure::take(std::move(E));
    outs() << (Failed.kind() == FailureKind::Internal ? "internal\n"
                                                      : "input\n")
           << Failed.message() << '\n';
  } else {
    outs() << "success\n";
  }
}
