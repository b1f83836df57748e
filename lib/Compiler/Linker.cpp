//===- Linker.cpp - Linking compiled inputs -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Linker.h"
#include "BackEnd/Link.h"
#include "Compiler/Submit.h"
#include "Formats/Identify.h"
#include "Job/Inputs.h"
#include "Support/Errors.h"

using namespace llvm;
using namespace nvvmify;

Linker &Linker::add(Input In) {
  Inputs.push_back(std::move(In));
  return *this;
}

Error Linker::addFile(StringRef Path) {
  Expected<Input> In = Input::fromFile(Path);
  if (!In)
    return In.takeError();
  add(std::move(*In));
  return Error::success();
}

Linker &Linker::add(const Artifact &Compiled, StringRef Name) {
  append_range(Kernels, Compiled.Kernels);
  Renames.insert(Compiled.Renames.begin(), Compiled.Renames.end());
  return add(Input{Name.str(), Compiled.Data});
}

Linker &Linker::cancelWhen(CancelCallback Callback) {
  ShouldCancel = std::move(Callback);
  return *this;
}

Expected<LinkerBackend> Linker::backend() const {
  // Bad inputs are for link() to report.
  Job J{Action::Compile, OutputKind::Cubin, Opts, Inputs};
  for (Input &In : J.Inputs)
    consumeError(prepareInput(In));
  Step Unused(J);
  return chooseLinker(Unused, J.usesLTO());
}

Expected<Artifact> Linker::link(OutputKind Kind) const {
  if (!is_contained({OutputKind::PTX, OutputKind::Cubin, OutputKind::Fatbin},
                    Kind))
    return fail(FailureKind::Usage, "a link gives a cubin, a fatbin or PTX",
                "use a Program for other outputs");
  Expected<Job> J = Job::create(Action::Compile, Kind, Opts, Inputs);
  if (!J)
    return J.takeError();
  for (const Input &In : J->Inputs)
    if (In.Kind == InputKind::IR || In.Kind == InputKind::CUDA)
      return fail(FailureKind::Usage,
                  quote(In.Name) + " is " + describe(In.Kind) +
                      ", and a linker takes only compiled inputs",
                  "compile it with a Program first");

  Expected<Artifact> Result = submit(std::move(*J), {nullptr, ShouldCancel});
  if (!Result)
    return Result;
  // The artifacts know more of their kernels than the link can tell.
  for (KernelInfo &Found : std::exchange(Result->Kernels, Kernels))
    if (none_of(Kernels,
                [&](const KernelInfo &K) { return K.Symbol == Found.Symbol; }))
      Result->Kernels.push_back(std::move(Found));
  Result->Renames = Renames;
  if (Error E = reconcileKernels(*Result, Opts))
    return E;
  return Result;
}
