//===- LibNVVM.cpp - NVIDIA's optimizer and code generator ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Toolkit/LibNVVM.h"
#include "Formats/PTX.h"
#include "Support/ArchNames.h"
#include "Support/Errors.h"
#include "Support/Files.h"
#include "Support/NVVM.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvvmify;

Error LibNVVM::bind() {
  int (*IRVersion)(int *, int *, int *, int *) = nullptr;
  require(IRVersion, "nvvmIRVersion");
  auto &[Major, Minor, DebugMajor, DebugMinor] = IRVersions;
  if (IRVersion && !IRVersion(&Major, &Minor, &DebugMajor, &DebugMinor) &&
      Major < 2)
    return fail(FailureKind::Toolkit,
                formatv("libNVVM at {0} ({1}) is from CUDA 11 or older: it "
                        "reads NVVM IR {2}.{3}, and nvvmify writes 2.0",
                        quote(location().Path), location().FoundBy, Major,
                        Minor),
                "install CUDA 12.2 or later, and point CUDA_HOME or "
                "--cuda-path to it");

  require(Create, "nvvmCreateProgram");
  require(Destroy, "nvvmDestroyProgram");
  require(ErrorString, "nvvmGetErrorString");
  require(Add, "nvvmAddModuleToProgram");
  require(AddLazily, "nvvmLazyAddModuleToProgram");
  require(Compile, "nvvmCompileProgram");
  require(Verify, "nvvmVerifyProgram");
  require(Result.Size, "nvvmGetCompiledResultSize");
  require(Result.Get, "nvvmGetCompiledResult");
  require(Log.Size, "nvvmGetProgramLogSize");
  require(Log.Get, "nvvmGetProgramLog");
  return Error::success();
}

Expected<StringRef> LibNVVM::libDevice(const Options &Opts) {
  Expected<Location> Where = locate(Piece::LibDevice, Opts);
  if (!Where)
    return Where.takeError();
  ProcessLock Guard(SharedState::Libraries);
  static auto &Read = *new std::map<std::string, std::string>;
  std::string &Bitcode = Read[Where->Identity];
  if (Bitcode.empty()) {
    std::string Bytes;
    std::error_code EC = readFile(Where->Path, MaxInputSize, Bytes);
    if (EC || !StringRef(Bytes).starts_with("BC"))
      return fail(FailureKind::Toolkit,
                  "can't read libdevice at " + quote(Where->Path) + ": " +
                      (EC ? EC.message() : "it is not bitcode"),
                  "reinstall it, or choose another toolkit with --cuda-path");
    Bitcode = std::move(Bytes);
  }
  keepLocation(Piece::LibDevice, Opts, *Where);
  return Bitcode;
}

Reply LibNVVM::run(Action *Run, ArrayRef<NVVMModule> Modules,
                   ArrayRef<std::string> Flags) const {
  Reply R;
  void *Program = nullptr;
  if ((R.Status = Create(&Program)))
    return R;
  scope_exit Free([&] { Destroy(&Program); });

  for (const NVVMModule &M : Modules)
    if (!R.Status)
      R.Status = (M.Lazy ? AddLazily : Add)(
          Program, M.Data.data(), M.Data.size(), M.Name.str().c_str());
  if (!R.Status)
    R.Status = Run(Program, Flags.size(), cStrings(Flags).data());
  R.Log = Log.text(Program);
  if (!R.Status && Run == Compile)
    R.Output = is_contained(Flags, "-gen-lto") ? Result.bytes(Program)
                                               : Result.text(Program);
  return R;
}

Reply LibNVVM::compile(ArrayRef<NVVMModule> Modules,
                       ArrayRef<std::string> Flags) const {
  return run(Compile, Modules, Flags);
}

Reply LibNVVM::verify(ArrayRef<NVVMModule> Modules,
                      ArrayRef<std::string> Flags) const {
  return run(Verify, Modules, Flags);
}

std::string LibNVVM::archFlag(Arch Target) {
  return "-arch=" + virtualName(Target);
}

static Reply compileNothing(const LibNVVM &NVVM, ArrayRef<std::string> Flags) {
  return NVVM.compile({{"empty", emptyNVVMText()}}, Flags);
}

const NVVMVersion &LibNVVM::version() const {
  std::call_once(Probed, [&] {
    std::string PTX = compileNothing(*this, {"-opt=0"}).Output;
    StringRef Release = ptxRelease(PTX);
    Version = {Release.empty() ? "unknown" : Release.str(), ptxVersion(PTX)};
  });
  return Version;
}

std::vector<Arch> LibNVVM::archs() const {
  std::vector<Arch> Archs;
  for (Arch A : Arch::all())
    if (!compileNothing(*this, {archFlag(A)}).Status)
      Archs.push_back(A);
  return Archs;
}
