//===- Main.cpp - The nvvmify-fuzz command --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Campaign.h"
#include "Generator/Generator.h"
#include "Interpreter/Interpreter.h"
#include "Retarget.h"
#include "StandIns.h"

#include "llvm/IR/Verifier.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Threading.h"

using namespace llvm;
using namespace fuzz;

static cl::OptionCategory Category("nvvmify-fuzz options");

static cl::SubCommand Generate("generate", "Print a case of random kernels");
static cl::SubCommand Interpret("interpret", "Print the result of a case");
static cl::SubCommand Retarget("retarget",
                               "Print a case as a host program for lli");
static cl::SubCommand Check("check", "Compare cases on every route given");
static cl::SubCommand Hunt("hunt",
                           "Compare random kernels, on each route in turn");

static cl::opt<std::string> File(cl::Positional, cl::init("-"),
                                 cl::desc("<case>"), cl::sub(Interpret),
                                 cl::sub(Retarget), cl::cat(Category));
static cl::list<std::string> Files(cl::Positional, cl::OneOrMore,
                                   cl::desc("<cases>"), cl::sub(Check),
                                   cl::cat(Category));
static cl::opt<std::string>
    Original("launch-as", cl::value_desc("case"),
             cl::desc("Take the launch from this case, as bitcode has none"),
             cl::sub(Interpret), cl::sub(Retarget), cl::cat(Category));
static cl::opt<uint64_t> Seed("seed", cl::desc("The first kernel's seed"),
                              cl::sub(Generate), cl::sub(Hunt),
                              cl::cat(Category));
static cl::opt<unsigned> Kernels("kernels", cl::init(1),
                                 cl::desc("How many kernels to generate"),
                                 cl::sub(Generate), cl::sub(Hunt),
                                 cl::cat(Category));
static cl::opt<unsigned> PerModule("per-module", cl::init(10),
                                   cl::desc("How many kernels a module holds"),
                                   cl::sub(Hunt), cl::cat(Category));
static cl::list<Shape> Shapes(
    "shapes", cl::CommaSeparated,
    cl::list_init<Shape>({Shape::Plain, Shape::Threads, Shape::Modules}),
    cl::desc("What kernels to generate, in turn. Default: all but blocks"),
    cl::values(clEnumValN(Shape::Plain, "plain", "One thread and one module"),
               clEnumValN(Shape::Threads, "threads",
                          "Several blocks of many threads"),
               clEnumValN(Shape::Modules, "modules", "Several modules"),
               clEnumValN(Shape::Blocks, "blocks", "More blocks, for merging")),
    cl::sub(Generate), cl::sub(Hunt), cl::cat(Category));
static cl::list<std::string>
    Routes("routes", cl::CommaSeparated, cl::list_init<std::string>({"cpu"}),
           cl::desc("Each is cpu, ptx, cubin or gpu, and then any of +modern, "
                    "+sm75, +O0, +lto, +jit, +apart, +g, +coarsen and +vector. "
                    "Default: cpu"),
           cl::sub(Check), cl::sub(Hunt), cl::cat(Category));
static cl::list<std::string>
    Settings("option", cl::value_desc("name=value"),
             cl::desc("An option for nvvmify. Repeatable"), cl::sub(Check),
             cl::sub(Hunt), cl::cat(Category));
static cl::opt<std::string>
    Verifier("verifier", cl::value_desc("path"),
             cl::desc("LLVM 7's opt, to verify the bitcode with"),
             cl::sub(Check), cl::sub(Hunt), cl::cat(Category));
static cl::opt<unsigned>
    Processes("jobs",
              cl::desc("How many processes to use. Default: one a core"),
              cl::sub(Check), cl::sub(Hunt), cl::cat(Category));
static cl::opt<unsigned> Seconds("seconds",
                                 cl::desc("Start no module after this long"),
                                 cl::sub(Check), cl::sub(Hunt),
                                 cl::cat(Category));
static cl::opt<std::string>
    SaveTo("save-to", cl::value_desc("folder"),
           cl::desc("Where to put a reduced case for each failure"),
           cl::sub(Check), cl::sub(Hunt), cl::cat(Category));

// Status 1 means a failure of nvvmify and nothing else, for llvm-reduce's sake.
static ExitOnError OrExit("nvvmify-fuzz: error: ", 2);

static Expected<Case> generateCase(uint64_t First, unsigned Count, Shape Kind,
                                   LLVMContext &C) {
  Case Result = generate(First, Count, Kind, C);
  if (verifyModule(*Result.M, &errs()))
    return createStringError("the generator made an invalid module");
  return Result;
}

static Case readInput(LLVMContext &C) {
  Case Input = OrExit(readCase(File, C));
  if (!Original.empty())
    Input.Grid = OrExit(readCase(Original, C)).Grid;
  return Input;
}

static Campaign planCampaign() {
  Campaign Plan;
  for (const std::string &Name : Routes) {
    Route &R = Plan.Routes.emplace_back(OrExit(Route::parse(Name)));
    R.Verifier = Verifier;
    for (const std::string &Setting : Settings)
      OrExit(R.Opts.set(Setting));
  }
  Plan.Processes =
      Processes ? Processes : hardware_concurrency().compute_thread_count();
  Plan.Seconds = Seconds;
  Plan.SaveTo = SaveTo;

  for (const std::string &Path : Files) {
    if (std::error_code Code =
            sys::fs::access(Path, sys::fs::AccessMode::Exist))
      OrExit(createFileError(Path, Code));
    for (unsigned Index : seq<unsigned>(Routes.size()))
      Plan.Jobs.push_back(
          {Path, [&Path](LLVMContext &C) { return readCase(Path, C); }, Index});
  }
  if (!PerModule)
    OrExit(createStringError("--per-module takes a positive number"));
  for (uint64_t Done = 0; Hunt && Done < Kernels; Done += PerModule) {
    uint64_t First = Seed + Done;
    unsigned Count = std::min<uint64_t>(PerModule, Kernels - Done);
    Shape Kind = Shapes[Plan.Jobs.size() / Routes.size() % Shapes.size()];
    Plan.Jobs.push_back(
        {(Shapes.getParser().getOption(unsigned(Kind)) + "-" + Twine(First))
             .str(),
         [=](LLVMContext &C) { return generateCase(First, Count, Kind, C); },
         unsigned(Plan.Jobs.size() % Routes.size())});
  }
  return Plan;
}

int main(int Count, char **Arguments) {
  InitLLVM Init(Count, Arguments);
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(Count, Arguments,
                              "Hunts miscompiles in nvvmify\n");
  if (Check || Hunt)
    return OrExit(planCampaign().run()) != 0;

  LLVMContext C;
  if (Generate) {
    outs() << OrExit(generateCase(Seed, Kernels, Shapes.front(), C));
  } else if (Retarget) {
    Case Input = readInput(C);
    if (Input.Grid.Blocks > 1)
      OrExit(createStringError("the host runs only one block"));
    OrExit(retargetToHost(*Input.M, Input.Grid.Threads));
    outs() << *Input.M;
  } else if (Interpret) {
    Case Input = readInput(C);
    insertStandIns(*Input.M);
    for (Function *Kernel : kernelsOf(*Input.M))
      if (Kernel->getName() != InitKernel)
        outs() << formatWords(OrExit(interpret(*Kernel, Input.Grid,
                                               inputWords(0), /*Choices=*/0)))
               << '\n';
  } else {
    OrExit(createStringError("name a subcommand; --help lists them"));
  }
}
