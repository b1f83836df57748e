//===- ToolkitInfo.cpp - What is installed of CUDA ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formats/PTX.h"
#include "Support/Errors.h"
#include "Toolkit/Driver.h"
#include "Toolkit/LibNVVM.h"
#include "Toolkit/NVFatbin.h"
#include "Toolkit/NVJitLink.h"
#include "Toolkit/NVRTC.h"
#include "nvvmify/Toolkit.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;

static Diagnostic firstOf(Error E) {
  return Failure::take(std::move(E)).diagnostics().front();
}

static ToolkitInfo::Piece describeFile(Piece P, const Options &Opts) {
  ToolkitInfo::Piece Result;
  Result.Name = pieceName(P);
  if (Expected<Location> Where = locate(P, Opts)) {
    Result.Path = Where->Path;
    Result.FoundBy = Where->FoundBy;
  } else {
    Result.Problem = firstOf(Where.takeError());
  }
  return Result;
}

template <typename T>
static ToolkitInfo::Piece describeLibrary(Piece P, const Options &Opts) {
  ToolkitInfo::Piece Result = describeFile(P, Opts);
  if (Expected<const T &> Loaded = T::get(Opts))
    Result.Version = formatRelease(Loaded->release());
  else
    Result.Problem = firstOf(Loaded.takeError());
  return Result;
}

static ToolkitInfo::Piece describeDriver(std::vector<ToolkitInfo::GPU> &GPUs) {
  ToolkitInfo::Piece Result;
  Result.Name = "driver";
  Expected<const Driver &> CUDA = Driver::get();
  Expected<std::vector<GPUDescription>> Devices =
      CUDA ? CUDA->devices() : CUDA.takeError();
  if (!Devices) {
    Result.Problem = firstOf(Devices.takeError());
    return Result;
  }
  Result.Path = CUDA->path();
  Result.Version = CUDA->versionString();
  Result.FoundBy = "dynamic loader";
  for (const GPUDescription &Device : *Devices)
    GPUs.push_back(
        {Device.Name, "sm_" + utostr(Device.Capability), Device.Memory});
  return Result;
}

Expected<NVVMIRVersions> NVVMIRVersions::get(const Options &Opts) {
  Expected<const LibNVVM &> NVVM = LibNVVM::get(Opts);
  if (!NVVM)
    return NVVM.takeError();
  return NVVM->irVersions();
}

ToolkitInfo nvvmify::describeToolkit(const Options &Opts) {
  ToolkitInfo Info;
  ToolkitInfo::Piece Compiler = describeFile(Piece::NVVM, Opts);
  ToolkitInfo::Piece LibDevice = describeFile(Piece::LibDevice, Opts);
  if (Expected<const LibNVVM &> NVVM = LibNVVM::get(Opts); !NVVM) {
    Compiler.Problem = firstOf(NVVM.takeError());
  } else if (wasForkedDuringCompile()) {
    Info.Warnings.push_back(
        diagnose(Severity::Warning,
                 "libNVVM can't be asked for its version and architectures, as "
                 "this process was forked during a compile",
                 "ask before the fork, or run 'nvvmify info'"));
  } else {
    CompilerInUse Probing(/*HoldsOffFork=*/true);
    NVVMVersion Version = NVVM->version();
    Compiler.Version = LibDevice.Version = Version.Release;
    Info.PTXVersion = formatPTXVersion(Version.PTX);
    Info.Archs = NVVM->archs();
    Info.Warnings = cantFail(locate(Piece::NVVM, Opts)).Warnings;
  }
  ToolkitInfo::Piece Linker =
      describeLibrary<NVJitLink>(Piece::NVJitLink, Opts);
  ToolkitInfo::Piece CUDA = describeDriver(Info.GPUs);

  auto WarnIfOlder = [&](const ToolkitInfo::Piece &P, StringRef Effect) {
    if (!P.Version.empty() &&
        StringRef(P.Version).compare_numeric(Compiler.Version) < 0)
      Info.Warnings.push_back(
          diagnose(Severity::Warning,
                   P.Name + " " + P.Version + " is older than libNVVM " +
                       Compiler.Version + ", so " + Effect,
                   "update it, or point --cuda-path to CUDA " + P.Version +
                       " or older"));
  };
  WarnIfOlder(Linker, "it can't link what that writes");
  WarnIfOlder(CUDA,
              "it can't load that PTX, nor cubins of a later major version");

  Info.Pieces = {Compiler,
                 LibDevice,
                 Linker,
                 describeLibrary<NVRTC>(Piece::NVRTC, Opts),
                 describeLibrary<NVFatbin>(Piece::NVFatbin, Opts),
                 describeFile(Piece::Headers, Opts),
                 CUDA};
  return Info;
}
