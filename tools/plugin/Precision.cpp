//===- Precision.cpp - What clang's flags ask of device math --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's NVVMReflect pass would rewrite every copy of a libdevice function,
// which then no longer passes for the toolkit's own. So only the questions that
// the library would answer otherwise are answered here.
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::plugin;

bool plugin::hasFastMath(const Module &M) {
  // The attributes tell whether the flag reached this side, and was not undone.
  return Clang::get()->NamesFastMath && any_of(M, [](const Function &F) {
           return all_of(std::array{"no-infs-fp-math", "no-nans-fp-math",
                                    "no-signed-zeros-fp-math"},
                         [&](StringRef Name) {
                           return F.getFnAttribute(Name).getValueAsString() ==
                                  "true";
                         });
         });
}

void plugin::keepOnlyContraction(Module &M) {
  auto Strip = [](auto &Holder, unsigned Parameters) {
    Holder.removeRetAttr(Attribute::NoFPClass);
    for (unsigned Index : seq(Parameters))
      Holder.removeParamAttr(Index, Attribute::NoFPClass);
  };
  for (Function &F : M) {
    Strip(F, F.arg_size());
    for (Instruction &I : instructions(F)) {
      if (auto *Call = dyn_cast<CallBase>(&I))
        Strip(*Call, Call->arg_size());
      if (isa<FPMathOperator>(I)) {
        FastMathFlags Flags;
        Flags.setAllowContract(I.hasAllowContract());
        I.copyFastMathFlags(Flags);
      }
    }
  }
}

/// The answers of -mllvm -nvvm-reflect-add=QUESTION=NUMBER.
static StringMap<unsigned> givenAnswers() {
  StringMap<unsigned> Answers;
  if (cl::Option *Given = cl::getRegisteredOptions().lookup("nvvm-reflect-add"))
    for (StringRef Item : *static_cast<cl::list<std::string> *>(Given))
      if (unsigned Number = 0; to_integer(Item.split('=').second, Number))
        Answers[Item.split('=').first] = Number;
  return Answers;
}

/// The answers in which clang differs from the library.
static StringMap<unsigned> answersFor(const Module &M) {
  Options Opts = expectedToOptional(usersOptions()).value_or(Options());
  if (isLikeNvcc() || Opts.FastMath || Opts.FTZ || Opts.PrecDiv ||
      Opts.PrecSqrt)
    return {};
  StringMap<unsigned> Answers = givenAnswers();
  bool IsPrecise = !hasFastMath(M);
  for (StringRef Question : {"__CUDA_PREC_DIV", "__CUDA_PREC_SQRT"})
    if ((Answers[Question] != 0) == IsPrecise)
      Answers.erase(Question);
  return Answers;
}

void plugin::answerAsClang(Module &M) {
  StringMap<unsigned> Answers = answersFor(M);
  for (StringRef Name :
       {"__nvvm_reflect", "__nvvm_reflect_ocl", "llvm.nvvm.reflect"}) {
    Function *Reflect = M.getFunction(Name);
    if (!Reflect)
      continue;
    for (User *U : to_vector(Reflect->users())) {
      auto *Call = dyn_cast<CallInst>(U);
      if (StringRef Question;
          Call && Call->arg_size() == 1 && Call->getType()->isIntegerTy() &&
          getConstantStringInfo(Call->getArgOperand(0)->stripPointerCasts(),
                                Question) &&
          Answers.contains(Question)) {
        Call->setDoesNotAccessMemory();
        replaceAndRecursivelySimplify(
            Call, ConstantInt::get(Call->getType(), Answers[Question]));
      }
    }
  }
}
