//===- NVRTC.cpp - NVIDIA's compiler for CUDA C++ -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Toolkit/NVRTC.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

#include <csignal>
#include <dlfcn.h>

using namespace llvm;
using namespace nvvmify;

static thread_local bool KeepsHostsHandlers = false;

/// The host may use the same copy of NVRTC, and gets what it always did.
static sighandler_t setHandler(int Signal, sighandler_t Handler) {
  return KeepsHostsHandlers ? SIG_DFL : std::signal(Signal, Handler);
}

Error NVRTC::bind() {
  redirect("signal", setHandler);
  int (*Version)(int *, int *) = nullptr;
  require(Version, "nvrtcVersion");
  require(Create, "nvrtcCreateProgram");
  require(Destroy, "nvrtcDestroyProgram");
  require(Compile, "nvrtcCompileProgram");
  require(PTX.Size, "nvrtcGetPTXSize");
  require(PTX.Get, "nvrtcGetPTX");
  require(LTOIR.Size, "nvrtcGetLTOIRSize");
  require(LTOIR.Get, "nvrtcGetLTOIR");
  require(Log.Size, "nvrtcGetProgramLogSize");
  require(Log.Get, "nvrtcGetProgramLog");
  if (!isComplete())
    return Error::success();

  int Major = 0, Minor = 0;
  Version(&Major, &Minor);
  Release = makeRelease(Major, Minor);
  // NVRTC opens this by its bare name, which the loader finds only if it is on
  // the search path or loaded already. If it is missing, NVRTC's log says so.
  std::string Builtins = sys::path::parent_path(location().Path).str() +
                         "/libnvrtc-builtins.so." + formatRelease(Release);
  dlopen(Builtins.c_str(), RTLD_LAZY | RTLD_LOCAL);
  return Error::success();
}

Reply NVRTC::compile(const Input &Source, ArrayRef<std::string> Flags,
                     Errata Workarounds) const {
  SaveAndRestore Scope(KeepsHostsHandlers,
                       Workarounds.has(Erratum::NVRTCTakesSignals));
  Reply R;
  void *Program = nullptr;
  if ((R.Status = Create(&Program, Source.Data.c_str(), Source.Name.c_str(), 0,
                         nullptr, nullptr)))
    return R;
  scope_exit Free([&] { Destroy(&Program); });

  R.Status = Compile(Program, Flags.size(), cStrings(Flags).data());
  R.Log = Log.text(Program);
  if (!R.Status)
    R.Output =
        is_contained(Flags, "-dlto") ? LTOIR.bytes(Program) : PTX.text(Program);
  return R;
}
