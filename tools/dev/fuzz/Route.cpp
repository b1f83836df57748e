//===- Route.cpp - The ways from a case to its results --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Route.h"
#include "Interpreter/Interpreter.h"
#include "StandIns.h"

#include "Parts.h"
#include "nvvmify/Linker.h"
#include "nvvmify/Program.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/Utils/Debugify.h"

#include <dlfcn.h>
#include <unistd.h>

using namespace llvm;
using namespace fuzz;
using nvvmify::Arch;
using nvvmify::Artifact;
using nvvmify::Buffer;
using nvvmify::OutputKind;

static constexpr unsigned CompileSeconds = 120, KernelSeconds = 30;

Expected<Route> Route::parse(StringRef Text) {
  Route R;
  R.Name = Text;
  auto [Start, Rest] = Text.split('+');
  auto Where = StringSwitch<std::optional<Destination>>(Start)
                   .Case("cpu", CPU)
                   .Case("ptx", PTX)
                   .Case("cubin", Cubin)
                   .Case("gpu", GPU)
                   .Default(std::nullopt);
  if (!Where)
    return createStringError(
        "a route starts with cpu, ptx, cubin or gpu, not '" + Start + "'");
  R.Where = *Where;
  SmallVector<StringRef> Modifiers;
  Rest.split(Modifiers, '+', -1, /*KeepEmpty=*/false);
  for (StringRef Modifier : Modifiers) {
    bool *Flag = StringSwitch<bool *>(Modifier)
                     .Case("modern", &R.Modern)
                     .Case("sm75", &R.Oldest)
                     .Case("O0", &R.Unoptimized)
                     .Case("lto", &R.LTO)
                     .Case("jit", &R.JIT)
                     .Case("apart", &R.Apart)
                     .Case("g", &R.Debug)
                     .Case("coarsen", &R.Coarsen)
                     .Case("vector", &R.Vector)
                     .Default(nullptr);
    if (!Flag)
      return createStringError("a route takes modern, sm75, O0, lto, jit, "
                               "apart, g, coarsen and vector, "
                               "not '" +
                               Modifier + "'");
    *Flag = true;
  }
  return R;
}

static nvvmify::Options optionsFor(const Route &R, Arch Target) {
  nvvmify::Options Opts = R.Opts;
  Opts.Archs = {Target};
  Opts.OptLevel = R.Unoptimized ? 0 : 3;
  Opts.Debug |= R.Debug;
  Opts.VerifyEach = true;
  Opts.Cache = false;
  Opts.Isolate = true;
  Opts.Timeout = CompileSeconds;
  return Opts;
}

static Expected<Artifact> compile(const Module &M, const Route &R, Arch Target,
                                  OutputKind Kind) {
  nvvmify::Options Opts = optionsFor(R, Target);
  Opts.LTO = R.LTO;
  nvvmify::Program Source(Opts);
  for (auto [Index, Part] : enumerate(splitIntoParts(M))) {
    if (R.Debug)
      applyDebugifyMetadata(*Part, Part->functions(), "", nullptr);
    if (!R.Apart || Index == 0) {
      if (Error E = Source.addModule(*Part))
        return E;
      continue;
    }
    nvvmify::Program Alone(Opts);
    if (Error E = Alone.addModule(*Part))
      return E;
    auto Object = Alone.compile(R.LTO ? OutputKind::LTOIR : OutputKind::PTX);
    if (!Object)
      return Object.takeError();
    Source.add({Part->getModuleIdentifier(), Object->Data});
  }
  Expected<Artifact> Result = Source.compile(Kind);
  if (Result || (!R.Coarsen && !R.Vector))
    return Result;
  std::string Problem = toString(Result.takeError());
  if (StringRef(Problem).contains("can't merge the kernel's"))
    return make_error<Fault>(Fault::Unsupported,
                             StringRef(Problem).split('\n').first.str());
  return createStringError(Problem);
}

static Error verifyWithLLVM7(StringRef Opt, const Artifact &Bitcode) {
  SmallString<128> Input, Log;
  for (SmallString<128> *Path : {&Input, &Log})
    if (auto Code = sys::fs::createTemporaryFile("nvvmify-fuzz", "", *Path))
      return errorCodeToError(Code);
  FileRemover RemoveInput(Input), RemoveLog(Log);
  if (Error E = Bitcode.save(Input))
    return E;
  std::string Problem;
  if (!sys::ExecuteAndWait(Opt, {Opt, "-verify", "-disable-output", Input},
                           std::nullopt, {std::nullopt, Log.str(), Log.str()},
                           CompileSeconds, /*MemoryLimit=*/0, &Problem))
    return Error::success();
  if (auto Text = MemoryBuffer::getFile(Log))
    Problem += (*Text)->getBuffer();
  return createStringError("LLVM 7's verifier failed: " + Problem);
}

/// Assembles PTX for a GPU other than its own. An older one runs it as long as
/// it happens to use no newer instruction.
static Expected<Artifact> assembleFor(Arch Device, Artifact PTX,
                                      const Route &R) {
  PTX.Data =
      Regex("\\.target sm_[0-9]+").sub(".target " + Device.str(), PTX.Data);
  if (R.JIT)
    return PTX;
  auto Cubin = nvvmify::Linker(optionsFor(R, Device)).add(PTX, "case").link();
  if (Cubin)
    return Cubin;
  std::string Problem = toString(Cubin.takeError());
  if (R.Modern && Regex("requires \\.target sm_1|not supported on \\.target")
                      .match(Problem))
    return make_error<Fault>(Fault::Unsupported, "newer PTX: " + Problem);
  return createStringError(Problem);
}

static bool UsesGPU = false;

bool fuzz::isGPULost() {
  if (!UsesGPU)
    return false;
  auto GPU = nvvmify::Device::current();
  return errorToBool(GPU ? GPU->synchronize() : GPU.takeError());
}

static Expected<Arch> openGPU() {
  auto GPU = nvvmify::Device::current();
  if (!GPU)
    return GPU.takeError();
  // The driver can't tell how much stack recursion, indirect calls and dynamic
  // allocas need, and allows 1 KiB.
  if (!std::exchange(UsesGPU, true)) {
    constexpr int StackSizeLimit = 0;
    auto *SetLimit = reinterpret_cast<int (*)(int, size_t)>(
        dlsym(dlopen("libcuda.so.1", RTLD_LAZY), "cuCtxSetLimit"));
    if (!SetLimit || SetLimit(StackSizeLimit, 8192))
      return createStringError("can't enlarge the GPU's stacks");
  }
  return GPU->arch();
}

/// One of several ways to merge, which the kernel's size picks.
static nvvmify::Specialization mergingOf(const Function &Kernel, Launch Grid,
                                         bool Vector) {
  size_t Pick = Kernel.getInstructionCount();
  nvvmify::Specialization S;
  S.Kernel = Kernel.getName();
  unsigned Blocks = std::min<unsigned>(2 + Pick % 3, std::max(Grid.Blocks, 2U));
  S.Coarsen = Vector ? PowerOf2Ceil(Blocks) : Blocks;
  if (Vector)
    S.Vector = Blocks == 4 ? 4 : 2;
  if (Vector || Pick / 3 % 2)
    S.Block = Grid.Threads;
  if (Pick / 6 % 2)
    S.Grid = Grid.Blocks;
  return S;
}

Expected<Executable> Executable::build(const Module &M, Launch Grid,
                                       const Route &Given) {
  Executable Result;
  Route R = Given;
  for (const Function &F : M)
    if ((R.Coarsen || R.Vector) &&
        F.getCallingConv() == CallingConv::PTX_Kernel)
      Result.Merged[F.getName()] =
          R.Opts.Specializations.emplace_back(mergingOf(F, Grid, R.Vector))
              .Coarsen->X;
  auto Named = [](StringRef Name) { return cantFail(Arch::parse(Name)); };
  Arch Device = Named("sm_90");
  if (R.Where == Route::GPU)
    if (Error E = openGPU().moveInto(Device))
      return E;
  Arch Target = R.Modern                            ? Named("sm_100")
                : R.Oldest || R.Where == Route::CPU ? Named("sm_75")
                : Device.number() < 100             ? Device
                                                    : Named("sm_90");

  if (R.Where == Route::CPU || !R.Verifier.empty()) {
    auto Bitcode = compile(M, R, Target, OutputKind::NVVM);
    if (!Bitcode)
      return Bitcode.takeError();
    if (!R.Verifier.empty())
      if (Error E = verifyWithLLVM7(R.Verifier, *Bitcode))
        return E;
    if (R.Where == Route::CPU) {
      auto Read = parseCase({Bitcode->Data, "written"}, M.getContext());
      if (!Read)
        return Read.takeError();
      Result.Written = std::move(Read->M);
      insertStandIns(*Result.Written);
      return Result;
    }
  }

  if (R.Where == Route::PTX) {
    auto Code = compile(M, R, Target, OutputKind::PTX);
    if (!Code)
      return Code.takeError();
    Result.PTX = std::move(Code->Data);
    return Result;
  }

  bool ViaPTX = R.Where == Route::GPU && (R.JIT || Target != Device);
  auto Code =
      compile(M, R, Target, ViaPTX ? OutputKind::PTX : OutputKind::Cubin);
  if (Code && ViaPTX)
    Code = assembleFor(Device, std::move(*Code), R);
  if (!Code)
    return Code.takeError();
  if (R.Where == Route::GPU)
    if (Error E = nvvmify::LoadedModule::load(*Code).moveInto(Result.Loaded))
      return E;
  return Result;
}

static Expected<std::vector<Words>> launch(const nvvmify::Kernel &K,
                                           Launch Grid, unsigned Rounds) {
  // A kernel that never ends takes this process with it.
  alarm(KernelSeconds);
  scope_exit Disarm([] { alarm(0); });

  // Each wait gives the GPU to another process, so all rounds share one buffer.
  constexpr unsigned Stride = OutWords + InWords;
  Words Image;
  for (unsigned Round : seq(Rounds)) {
    Image.resize(Image.size() + OutWords);
    append_range(Image, inputWords(Round));
  }
  auto Memory = Buffer::copyOf<uint32_t>(Image);
  if (!Memory)
    return Memory.takeError();
  for (unsigned Round : seq(Rounds)) {
    Buffer Out = cantFail(Memory->slice(4 * Round * Stride, 4 * Stride));
    Buffer In = cantFail(Out.slice(4 * OutWords, 4 * InWords));
    if (Error E = K.launch({Grid.Blocks, Grid.Threads}, Out, In))
      return E;
  }
  if (Error E = Memory->read<uint32_t>().moveInto(Image))
    return E;
  std::vector<Words> Results;
  for (unsigned Round : seq(Rounds))
    Results.push_back(ArrayRef(Image).slice(Round * Stride, OutWords));
  return Results;
}

Expected<std::vector<Words>> Executable::run(StringRef Kernel, Launch Grid,
                                             unsigned Rounds) const {
  if (Loaded) {
    auto K = Loaded->kernel(Kernel);
    return K ? launch(*K, Grid, Rounds) : K.takeError();
  }
  const Function *F = Written->getFunction(Kernel);
  if (!F || F->getCallingConv() != CallingConv::PTX_Kernel)
    return createStringError("the kernel is gone");
  Grid.Merged = std::max(Merged.lookup(Kernel), 1U);
  std::vector<Words> Results(Rounds);
  for (auto [Round, Result] : enumerate(Results))
    if (Error E = interpret(*F, Grid, inputWords(Round), /*Choices=*/~Round)
                      .moveInto(Result))
      return E;
  return Results;
}
