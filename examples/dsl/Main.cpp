//===- Main.cpp - Compile a formula, run it and check it ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formula.h"

#include "nvvmify/Program.h"
#include "nvvmify/Runtime.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Format.h"

#include <cmath>
#include <random>

using namespace llvm;
using namespace nvvmify;
using namespace dsl;

static cl::OptionCategory Category("Options");
static cl::opt<std::string> Text(cl::Positional, cl::Required,
                                 cl::desc("FORMULA"), cl::cat(Category));
static cl::opt<uint64_t> Count("count", cl::init(1000003), cl::cat(Category),
                               cl::desc("The length of each array"));
static cl::opt<bool> PrintIR("print-ir", cl::cat(Category),
                             cl::desc("Print the kernel's IR, and stop"));

static ExitOnError Check("example-dsl: ");

static Artifact compile(const Module &M, bool HaveGPU) {
  Options Opts;
  if (!HaveGPU)
    Check(Opts.set("arch=sm_90"));
  Program P(Opts);
  Check(P.addModule(M));
  return Check(P.compile());
}

static float run(const Artifact &Cubin, const Formula &F, uint64_t Length,
                 ArrayRef<std::vector<float>> Arrays) {
  Kernel K = Check(Check(LoadedModule::load(Cubin)).kernel("formula"));

  std::vector<Buffer> Buffers = {Check(Buffer::copyOf<float>(F.identity()))};
  for (const std::vector<float> &Array : Arrays)
    Buffers.push_back(Check(Buffer::copyOf<float>(Array)));
  std::vector<KernelArg> Args = {Length};
  Args.insert(Args.end(), Buffers.begin(), Buffers.end());

  unsigned Blocks = std::min<uint64_t>(Length / BlockSize + 1, 1024);
  Check(K.launchWith({Blocks, BlockSize}, Args));
  return Check(Buffers[0].read<float>())[0];
}

static bool agrees(float Got, Reference Expected) {
  if (!std::isfinite(Expected.Value))
    return Got == Expected.Value ||
           (std::isnan(Got) && std::isnan(Expected.Value));
  return std::fabs(Got - Expected.Value) <= 1e-5 * Expected.Scale;
}

int main(int Argc, char **Argv) {
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(
      Argc, Argv,
      "Computes a formula such as 'sum(sqrt(x*x + y*y))' on the GPU and the "
      "CPU,\nover arrays of random numbers between 0.5 and 1.5.\n");

  Formula F = Check(parse(Text));
  LLVMContext Context;
  Module M("formula", Context);
  Check(emitKernel(F, M));
  if (PrintIR) {
    outs() << M;
    return 0;
  }

  bool HaveGPU = expectedToOptional(Device::count()).value_or(0) > 0;
  Artifact Cubin = compile(M, HaveGPU);
  outs() << "compiled a cubin of " << Cubin.Data.size() << " bytes\n";
  if (!HaveGPU) {
    outs() << "there is no GPU to run it on\n";
    return 0;
  }

  std::mt19937 Random(std::random_device{}());
  std::uniform_real_distribution<float> Uniform(0.5, 1.5);
  std::vector<std::vector<float>> Arrays(F.Arrays.size());
  for (std::vector<float> &Array : Arrays)
    std::generate_n(std::back_inserter(Array), Count.getValue(),
                    [&] { return Uniform(Random); });

  float Got = run(Cubin, F, Count, Arrays);
  Reference Expected = evaluate(F, Count, Arrays);
  bool Same = agrees(Got, Expected);
  outs() << format("GPU %.7g, CPU %.7g: ", Got, Expected.Value)
         << (Same ? "they agree\n" : "they differ\n");
  return Same ? 0 : 1;
}
