//===- Client.cpp - A user of Program and Linker --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each scenario prints what it sees, for FileCheck:
//
//   nvvmify-compiler-test SCENARIO [--OPTION...] [OPERAND...]
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Cache.h"
#include "nvvmify/Linker.h"
#include "nvvmify/Pipeline.h"
#include "nvvmify/Program.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

#include <atomic>
#include <fstream>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace nvvmify;

static ExitOnError Must("unexpected failure: ");

/// A kernel that stores \p Value. Both LLVM 22 and libNVVM read it.
static Input storing(unsigned Value) {
  return {"store.ll",
          R"(target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-)"
          "i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-"
          R"(v32:32:32-v64:64:64-v128:128:128-n16:32:64"
             target triple = "nvptx64-nvidia-cuda"
             !nvvmir.version = !{!0}
             !nvvm.annotations = !{!1}
             !0 = !{i32 2, i32 0}
             !1 = !{void (i32*)* @k, !"kernel", i32 1}
             define void @k(i32* %p) {
               store i32 )" +
              utostr(Value) + ", i32* %p\n ret void }"};
}

static bool compilesRight(Options Opts, unsigned Value) {
  Opts.LTO = false;
  Artifact PTX =
      Must(Program(Opts).add(storing(Value)).compile(OutputKind::PTX));
  return StringRef(PTX.Data).contains(" " + utostr(Value) + ";");
}

template <typename T> static void printFailure(Expected<T> Result) {
  outs() << (Result ? "no error" : toString(Result.takeError())) << '\n';
}

/// The number of the worker that this thread has started, or 0.
static unsigned worker() {
  unsigned Number = 0;
  std::ifstream("/proc/thread-self/children") >> Number;
  return Number;
}

/// Leaves out the pages of files, which come and go as the kernel pleases.
static long residentKiB() {
  long Size = 0, Resident = 0, OfFiles = 0;
  std::ifstream("/proc/self/statm") >> Size >> Resident >> OfFiles;
  return (Resident - OfFiles) * getpagesize() / 1024;
}

static void module(Options Opts, ArrayRef<StringRef>) {
  LLVMContext C;
  Module M("built", C);
  M.setTargetTriple(Triple("nvptx64-nvidia-cuda"));
  IRBuilder<> B(C);
  Function *F = Function::Create(
      FunctionType::get(B.getVoidTy(), {B.getInt8Ty(), B.getPtrTy()}, false),
      GlobalValue::ExternalLinkage, "a.kernel", M);
  F->setCallingConv(CallingConv::PTX_Kernel);
  B.SetInsertPoint(BasicBlock::Create(C, "", F));
  B.CreateStore(F->getArg(0), F->getArg(1));
  Program P(Opts);
  outs() << toString(P.addModule(M)) << '\n';

  B.CreateRetVoid();
  Must(P.addModule(M));
  F->eraseFromParent();
  P.onProgress([](unsigned Done, unsigned Total) {
    outs() << formatv("step {0} of {1}\n", Done, Total);
  });
  Artifact Cubin = Must(P.compile());
  for (const KernelInfo &Kernel : Cubin.Kernels)
    for (const Parameter &Each : Kernel.Parameters)
      outs() << formatv("{0} {1}: {2} at {3}\n", Kernel.Name, Kernel.Symbol,
                        Each.Type, Each.Offset);
  printFailure(Program(Opts).compile());
  printFailure(Program(Opts).add({"x", "text", InputKind::Cubin}).compile());
  printFailure(Program(Opts).add({"", Cubin.Data, InputKind::IR}).compile());
}

static void inPlace(Options Opts, ArrayRef<StringRef>) {
  LLVMContext C;
  auto Parse = [&](StringRef Body) {
    SMDiagnostic Unused;
    return parseAssemblyString(
        ("define ptx_kernel void @a.b(float %x, ptr %p) {" + Body +
         " ret void }")
            .str(),
        Unused, C);
  };
  StringRef Remainder = "%r = frem float %x, 3.0 store float %r, ptr %p";
  std::unique_ptr<Module> Direct = Parse(Remainder), ByPass = Parse(Remainder);
  Artifact Found = Must(legalizeModule(*Direct, Opts));
  outs() << Found.Kernels.at(0).Symbol << '\n' << *Direct;
  ModuleAnalysisManager Analyses;
  LegalizePass(Opts).run(*ByPass, Analyses);
  outs() << *ByPass;

  std::unique_ptr<Module> Refused =
      Parse("call void @llvm.nvvm.barrier.cluster.arrive()");
  printFailure(legalizeModule(*Refused, Opts));
  outs() << (verifyModule(*Refused) ? "broken\n" : "still valid\n");
}

/// The operands are a kernel, and the function that it calls.
static void linker(Options Opts, ArrayRef<StringRef> Files) {
  auto Compile = [&](StringRef Path, OutputKind Kind) {
    return Must(Program(Opts).add(Must(Input::fromFile(Path))).compile(Kind));
  };
  for (OutputKind Kind : {OutputKind::PTX, OutputKind::LTOIR}) {
    Linker L(Opts);
    L.add(Compile(Files[0], Kind), "caller");
    printFailure(L.link());
    L.add(Compile(Files[1], Kind), "callee");
    Artifact Cubin = Must(L.link());
    outs() << formatv("{0} has {1}, by {2}\n", Cubin.Data.substr(1, 3),
                      Cubin.Kernels.at(0).Name,
                      Must(L.backend()) == LinkerBackend::Driver ? "the driver"
                                                                 : "nvJitLink");
    printFailure(L.link(OutputKind::PTX));
  }
  printFailure(Linker(Opts).add(storing(1)).link());
  printFailure(Linker(Opts).add(storing(1)).link(OutputKind::LLVM));

  Opts.Archs.clear();
  Opts.Archs.shrink_to_fit();
  Opts.Debug = true;
  if (Must(Linker(Opts).backend()) != LinkerBackend::Auto)
    outs() << "a linker is known before the arch\n";
}

static void threads(Options Opts, ArrayRef<StringRef>) {
  auto Compile = [&](unsigned Number) {
    Options Own = Opts;
    Own.Archs = {Must(Arch::parse(Number % 2 ? "sm_90" : "sm_80"))};
    Own.LTO = Number % 3 == 0;
    return Must(Program(Own).add(storing(Number)).compile()).Data;
  };
  std::vector<std::string> Results(24);
  std::atomic<unsigned> Next = 0;
  std::vector<std::thread> Threads(8);
  for (std::thread &Thread : Threads)
    Thread = std::thread([&] {
      for (unsigned I = 0; (I = Next++) < Results.size();)
        Results[I] = Compile(I);
    });
  for (std::thread &Thread : Threads)
    Thread.join();
  unsigned Same = 0;
  for (auto [Number, Result] : enumerate(Results))
    Same += Result == Compile(Number);
  outs() << formatv("{0} of {1} as in a serial run\n", Same, Results.size());

  // The threads that the library keeps are not in the child.
  pid_t Child = fork();
  if (!Child)
    _exit(Compile(1) != Results[1]);
  int Status = 1;
  waitpid(Child, &Status, 0);
  outs() << (Status ? "not after a fork\n" : "and after a fork\n");
}

static void survive(Options Opts, ArrayRef<StringRef> Files) {
  for (StringRef Path : Files) {
    printFailure(Program(Opts).add(Must(Input::fromFile(Path))).compile());
    outs() << (compilesRight(Opts, 4242) ? "next works\n" : "next is wrong\n");
  }
}

static void pool(Options Opts, ArrayRef<StringRef>) {
  auto Report = [&, Last = 0U](StringRef After) mutable {
    bool IsRight = compilesRight(Opts, 77);
    outs() << formatv("after {0}: {1} worker, {2}\n", After,
                      std::exchange(Last, worker()) == worker() ? "same"
                                                                : "new",
                      IsRight ? "right" : "wrong");
    outs().flush();
  };
  auto Fail = [&](unsigned Times) {
    while (Times--)
      consumeError(Program(Opts).add({"bad", "define"}).compile().takeError());
  };
  Report("the start");
  Report("a success");
  Fail(1);
  Report("a failure");
  Fail(20);
  Report("many failures");

  siginfo_t Info;
  kill(worker(), SIGKILL);
  waitid(P_PID, worker(), &Info, WEXITED | WNOWAIT);
  Report("a kill");

  if (pid_t Child = fork()) {
    waitpid(Child, nullptr, 0);
  } else {
    Report("a fork, in the child");
    _exit(0);
  }
  Report("a fork, in the parent");
  setenv("NVVMIFY_TEST", "1", 1);
  Report("a change of environment");
}

static void memoryCache(Options Opts, ArrayRef<StringRef>) {
  auto Compile = [&](unsigned Value) {
    bool Hit = Must(Program(Opts).add(storing(Value)).compile()).FromCache;
    outs() << (Hit ? "hit " : "miss ");
  };
  for (unsigned Value : {1, 1, 2, 1})
    Compile(Value);
  Must(clearCache(Opts));
  Compile(1);
  outs() << '\n';
}

/// The operands are the number of compiles, and the KiB that they may add.
static void growth(Options Opts, ArrayRef<StringRef> Numbers) {
  unsigned Count = 0, Allowed = 0;
  to_integer(Numbers[0], Count);
  to_integer(Numbers[1], Allowed);
  // This takes libdevice, a borrowed operation and the whole-program assembly.
  auto Compile = [&](unsigned Value) {
    std::string Text = formatv(R"(define ptx_kernel void @k(ptr %p, float %x) {{
      %a = call float @llvm.exp.f32(float %x)
      %b = fdiv float %a, {0}.0
      %c = bitcast float %b to i32
      %d = call i32 @llvm.nvvm.redux.sync.add(i32 %c, i32 -1)
      store i32 %d, ptr %p
      ret void })",
                               Value);
    Must(Program(Opts).add({"k.ll", Text}).compile());
  };
  Compile(0);
  long Before = residentKiB();
  for (unsigned I = 1; I <= Count; ++I)
    Compile(I);
  long Added = residentKiB() - Before;
  outs() << formatv("{0} compiles add {1} KiB: {2}\n", Count, Added,
                    Added <= Allowed ? "within the limit" : "too much");
}

/// The operand is an input that takes long.
static void cancel(Options Opts, ArrayRef<StringRef> Files) {
  Program P(Opts);
  Must(P.addFile(Files[0]));
  unsigned Questions = 0;
  bool IsOwnThread = true;
  P.cancelWhen([&, Own = std::this_thread::get_id()] {
    IsOwnThread &= std::this_thread::get_id() == Own;
    return ++Questions == 30;
  });
  if (Failure::take(P.compile().takeError()).kind() == FailureKind::Cancelled)
    outs() << "cancelled at question " << Questions << ", on "
           << (IsOwnThread ? "the caller's" : "another") << " thread\n";
  printFailure(
      Linker(Opts)
          .add(Must(Program(Opts).add(storing(1)).compile(OutputKind::PTX)),
               "k")
          .cancelWhen([] { return true; })
          .link());
}

int main(int Count, char **Values) {
  std::map<StringRef, void (*)(Options, ArrayRef<StringRef>)> Scenarios = {
      {"growth", growth},
      {"linker", linker},
      {"memory-cache", memoryCache},
      {"module", module},
      {"pool", pool},
      {"survive", survive},
      {"threads", threads},
      {"in-place", inPlace},
      {"cancel", cancel}};
  Options Opts;
  std::vector<StringRef> Operands;
  for (StringRef Word : ArrayRef(Values, Count).drop_front(2))
    if (Word.consume_front("--"))
      Must(Opts.set(Word));
    else
      Operands.push_back(Word);
  Scenarios.at(Values[1])(Opts, Operands);
  return 0;
}
