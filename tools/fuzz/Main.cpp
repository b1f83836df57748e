//===- Main.cpp - The nvvmify-fuzz command --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Retarget.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

using namespace llvm;
using namespace fuzz;

static cl::OptionCategory Category("nvvmify-fuzz options");

static cl::SubCommand Retarget("retarget",
                               "Print a case as a host program for lli");

static cl::opt<std::string> File(cl::Positional, cl::init("-"),
                                 cl::desc("<case>"), cl::sub(Retarget),
                                 cl::cat(Category));
static cl::opt<unsigned>
    Threads("threads", cl::desc("The block's size. Default: as the case says"),
            cl::sub(Retarget), cl::cat(Category));

static ExitOnError Check("nvvmify-fuzz: error: ", 2);

int main(int Count, char **Arguments) {
  InitLLVM Init(Count, Arguments);
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(Count, Arguments, "Hunts miscompiles\n");
  if (!Retarget)
    Check(createStringError("name a subcommand; --help lists them"));
  LLVMContext C;
  Case Input = Check(readCase(File, C));
  Check(retargetToHost(*Input.M, Threads ? Threads : Input.Threads));
  outs() << *Input.M;
}
