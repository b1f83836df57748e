//===- DriverLinker.cpp - The linker in the CUDA driver -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Toolkit/DriverLinker.h"
#include "Toolkit/Driver.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvvmify;
using cuda::JITOption;

static cuda::JITInput typeOf(InputKind Kind) {
  constexpr InputKind Kinds[] = {InputKind::Cubin, InputKind::PTX,
                                 InputKind::Fatbin, InputKind::Object,
                                 InputKind::Archive};
  return static_cast<cuda::JITInput>(find(Kinds, Kind) - Kinds);
}

static unsigned jitTarget(Arch Target) {
  if (Target.suffix().empty())
    return Target.number();
  return Target.number() + (Target.suffix() == "a" ? cuda::AcceleratedTargetBase
                                                   : cuda::FamilyTargetBase);
}

Expected<Reply> nvvmify::runDriverLinker(ArrayRef<const Input *> Inputs,
                                         const DriverLinkOptions &Opts,
                                         const Input *&Rejected) {
  Expected<const Driver &> CUDA = Driver::get();
  if (!CUDA)
    return CUDA.takeError();
  if (Error E = CUDA->currentContext().takeError())
    return E;

  constexpr size_t LogSize = 1 << 20;
  std::string ErrorLog(LogSize, '\0'), InfoLog(LogSize, '\0');
  SmallVector<JITOption> Keys;
  SmallVector<void *> Values;
  auto Set = [&](JITOption Key, uintptr_t Value) {
    Keys.push_back(Key);
    Values.push_back(reinterpret_cast<void *>(Value));
  };
  Set(JITOption::WallTime, 0);
  Set(JITOption::ErrorLogBuffer, reinterpret_cast<uintptr_t>(ErrorLog.data()));
  Set(JITOption::ErrorLogBufferSize, LogSize - 1);
  Set(JITOption::InfoLogBuffer, reinterpret_cast<uintptr_t>(InfoLog.data()));
  Set(JITOption::InfoLogBufferSize, LogSize - 1);
  Set(JITOption::Target, jitTarget(Opts.Target));
  if (Opts.OptLevel < 3)
    Set(JITOption::OptimizationLevel, Opts.OptLevel);
  if (Opts.MaxRegisters)
    Set(JITOption::MaxRegisters, *Opts.MaxRegisters);
  if (Opts.Debug)
    Set(JITOption::GenerateDebugInfo, 1);
  if (Opts.LineInfo)
    Set(JITOption::GenerateLineInfo, 1);
  if (Opts.Verbose)
    Set(JITOption::LogVerbose, 1);

  CUlinkState_st *Link = nullptr;
  if (Error E = CUDA->check(
          CUDA->LinkCreate(Keys.size(), Keys.data(), Values.data(), &Link),
          "start the driver's linker for " + Opts.Target.str()))
    return E;
  scope_exit Free([&] { CUDA->LinkDestroy(Link); });

  Reply R;
  for (const Input *In : Inputs) {
    size_t Size = In->Data.size() + (In->Kind == InputKind::PTX);
    R.Status = static_cast<int>(
        CUDA->LinkAddData(Link, typeOf(In->Kind), In->Data.c_str(), Size,
                          In->Name.c_str(), 0, nullptr, nullptr));
    if (R.Status) {
      Rejected = In;
      break;
    }
  }
  void *Cubin = nullptr;
  size_t Size = 0;
  if (!R.Status)
    R.Status = static_cast<int>(CUDA->LinkComplete(Link, &Cubin, &Size));
  if (!R.Status)
    R.Output.assign(static_cast<const char *>(Cubin), Size);

  auto Lines = [](StringRef Log) {
    return Log.empty() ? "" : Log.rtrim().str() + "\n";
  };
  R.Parts = {Lines(InfoLog.c_str()), Lines(ErrorLog.c_str())};
  if (Opts.Time) {
    // The driver overwrites the option's value with a float.
    auto Milliseconds = bit_cast<float>(
        static_cast<uint32_t>(reinterpret_cast<uintptr_t>(Values.front())));
    R.Parts.Info += formatv("cuLink time: {0:f3} ms\n", Milliseconds);
  }
  R.Log = R.Parts.Errors + R.Parts.Info;
  return R;
}
