//===- Replay.cpp - Running a reproducer again ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Submit.h"
#include "Job/Encoding.h"
#include "Support/Errors.h"
#include "Worker/Reproducer.h"
#include "nvvmify/Isolation.h"

using namespace llvm;
using namespace nvvmify;

Expected<Artifact> nvvmify::replay(StringRef Path, const Options &Host) {
  Expected<Input> File = Input::fromFile(Path);
  if (!File)
    return File.takeError();
  Expected<Job> J = decodeJob(File->Data);
  if (!J) {
    Diagnostic Cause = Failure::take(J.takeError()).diagnostics().front();
    return failIn(File->Name, "can't replay this: " + Cause.Message,
                  "give a .repro file that nvvmify saved");
  }
  J->Opts = withHostOptions(std::move(J->Opts), Host);
  J->Opts.Cache = false;
  return submit(std::move(*J));
}
