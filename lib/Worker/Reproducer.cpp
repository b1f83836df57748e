//===- Reproducer.cpp - Saving a job that went wrong ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Worker/Reproducer.h"
#include "Job/Encoding.h"
#include "Support/Errors.h"
#include "Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

#include <unistd.h>

using namespace llvm;
using namespace nvvmify;

Options nvvmify::withHostOptions(Options Opts, const Options &Host) {
#define NVVMIFY_OPTION(Group, Type, Field, Name, Value, Help)                  \
  if (StringRef(#Group) == "Host")                                             \
    Opts.Field = Host.Field;
#include "nvvmify/Options.def"
  return Opts;
}

Diagnostic nvvmify::saveReproducer(const Job &J) {
  std::string Bytes =
      encode(Job{J.What, J.Output, withHostOptions(J.Opts, {}), J.Inputs});
  // A name that follows from the content keeps repeats from piling up.
  SmallString<128> Path;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Path);
  sys::path::append(Path, "nvvmify-" +
                              utohexstr(xxh3_64bits(Bytes) + geteuid(),
                                        /*LowerCase=*/true) +
                              ".repro");
  if (std::error_code EC = replaceFile(std::string(Path), Bytes, 0600))
    return diagnose(Severity::Note,
                    "can't save a reproducer as " + quote(Path) + ": " +
                        EC.message(),
                    "set TMPDIR to a folder that you may write to");

  std::string Command = "nvvmify replay ";
  raw_string_ostream OS(Command);
  sys::printArg(OS, Path, /*Quote=*/false);
  if (!J.Opts.CudaPath.empty())
    sys::printArg(OS << " --cuda-path=", J.Opts.CudaPath, /*Quote=*/false);
  if (J.Opts.Timeout)
    OS << " --timeout=" << *J.Opts.Timeout;
  return diagnose(Severity::Note,
                  "saved a reproducer with the inputs and options; to repeat "
                  "the compile, run: " +
                      Command);
}
