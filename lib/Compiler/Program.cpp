//===- Program.cpp - Inputs that compile into one output ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Program.h"
#include "Cache/Headers.h"
#include "Compiler/Submit.h"
#include "FrontEnd/InPlace.h"
#include "Job/Inputs.h"

#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

Program &Program::add(Input In) {
  Inputs.push_back(std::move(In));
  return *this;
}

Error Program::addFile(StringRef Path, bool Lazy) {
  Expected<Input> In = Input::fromFile(Path);
  if (!In)
    return In.takeError();
  In->Lazy = Lazy;
  add(std::move(*In));
  return Error::success();
}

Error Program::addModule(const Module &M, bool Lazy) {
  if (Error E = checkCallersModule(M))
    return E;
  Input In{M.getModuleIdentifier(), "", InputKind::IR, Lazy};
  raw_string_ostream OS(In.Data);
  WriteBitcodeToFile(M, OS);
  add(std::move(In));
  return Error::success();
}

Program &Program::onProgress(ProgressCallback Callback) {
  Progress = std::move(Callback);
  return *this;
}

Program &Program::cancelWhen(CancelCallback Callback) {
  ShouldCancel = std::move(Callback);
  return *this;
}

Expected<std::vector<Diagnostic>> Program::check() const {
  Expected<Job> J = Job::create(Action::Check, OutputKind::NVVM, Opts, Inputs);
  Expected<Artifact> Result =
      J ? submit(std::move(*J), {Progress, ShouldCancel}) : J.takeError();
  if (!Result)
    return Result.takeError();
  return std::move(Result->Diagnostics);
}

Expected<std::string> Program::verify() const {
  Expected<Job> J = Job::create(Action::Verify, OutputKind::NVVM, Opts, Inputs);
  Expected<Artifact> Result =
      J ? submit(std::move(*J), {Progress, ShouldCancel}) : J.takeError();
  if (!Result)
    return Result.takeError();
  return std::move(Result->Log);
}

Expected<Artifact> Program::compile(OutputKind Kind) const {
  Expected<Job> J = Job::create(Action::Compile, Kind, Opts, Inputs);
  return J ? submit(std::move(*J), {Progress, ShouldCancel}) : J.takeError();
}

Program::Dependencies Program::dependencies() const {
  // Bad inputs are for compile() to report.
  Job J{Action::Compile, OutputKind::Cubin, Opts, Inputs};
  for (Input &In : J.Inputs)
    consumeError(prepareInput(In));
  std::set<std::string> Files;
  auto Add = [&](StringRef Path, StringRef) { Files.emplace(Path); };
  bool HasAllHeaders =
      !J.count(InputKind::CUDA) || !forEachHeader(J, Add).Headers;
  bool HasAllOthers = forEachOptionFile(Opts, Add);
  return {{Files.begin(), Files.end()}, HasAllHeaders && HasAllOthers};
}
