//===- NVFatbin.cpp - NVIDIA's writer of fatbins --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Toolkit/NVFatbin.h"
#include "Support/Errors.h"

#include "llvm/ADT/ScopeExit.h"

using namespace llvm;
using namespace nvvmify;

Error NVFatbin::bind() {
  int (*Version)(unsigned *, unsigned *) = nullptr;
  require(Version, "nvFatbinVersion");
  require(Create, "nvFatbinCreate");
  require(Destroy, "nvFatbinDestroy");
  require(ErrorString, "nvFatbinGetErrorString");
  require(AddPTX, "nvFatbinAddPTX");
  require(AddCubin, "nvFatbinAddCubin");
  require(Result.Size, "nvFatbinSize");
  require(Result.Get, "nvFatbinGet");
  unsigned Major = 0, Minor = 0;
  if (Version && !Version(&Major, &Minor))
    Release = makeRelease(Major, Minor);
  return Error::success();
}

Expected<std::string> NVFatbin::pack(ArrayRef<FatbinImage> Images,
                                     const Options &Opts) const {
  const std::string &Name = Opts.Name;
  // The driver hands these to its assembler.
  std::string PTXOptions =
      Opts.MaxRegisters ? "-maxrregcount=" + std::to_string(*Opts.MaxRegisters)
                        : "";
  auto Failed = [&](const Twine &Step, StringRef Cause) {
    return fail(FailureKind::Toolkit,
                "nvFatbin " + formatRelease(Release) + " at " +
                    quote(location().Path) + " can't " + Step + ": " + Cause,
                "install a libnvfatbin that is as new as the toolkit");
  };
  void *Fatbin = nullptr;
  const char *Flags[] = {"-64"};
  if (int Status = Create(&Fatbin, Flags, std::size(Flags)))
    return Failed("start", ErrorString(Status));
  scope_exit Free([&] { Destroy(&Fatbin); });

  for (const auto &[Target, IsPTX, Data] : Images) {
    std::string Number = Target.str().substr(strlen("sm_"));
    if (int Status =
            IsPTX ? AddPTX(Fatbin, Data.c_str(), Data.size() + 1,
                           Number.c_str(), Name.c_str(), PTXOptions.c_str())
                  : AddCubin(Fatbin, Data.data(), Data.size(), Number.c_str(),
                             Name.c_str()))
      return Failed("add the code for " + Target.str(), ErrorString(Status));
  }
  std::string Data = Result.bytes(Fatbin);
  if (Data.empty())
    return Failed("finish", "it gave no output");
  return Data;
}
