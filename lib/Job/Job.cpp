//===- Job.cpp - One request to the compiler ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Job/Job.h"
#include "Formats/Identify.h"
#include "Job/Inputs.h"
#include "Support/Errors.h"
#include "Support/OptionTable.h"
#include "Toolkit/Driver.h"

using namespace llvm;
using namespace nvvmify;

Expected<Arch> nvvmify::currentArch(StringRef Example) {
  Expected<const Driver &> CUDA = Driver::get();
  Expected<Arch> Current = CUDA ? CUDA->currentArch() : CUDA.takeError();
  if (Current)
    return Current;
  Diagnostic Cause = Failure::take(Current.takeError()).diagnostics().front();
  return fail(FailureKind::Driver,
              "no architecture was given, and there is no GPU to take it "
              "from: " +
                  Cause.Message,
              "pass one, as in " + Example);
}

static Expected<Arch> defaultArch(Action What) {
  Expected<Arch> Current = currentArch("--arch=sm_90");
  if (Current || What != Action::Check)
    return Current;
  consumeError(Current.takeError());
  return Arch::parse("sm_100a");
}

Expected<Job> Job::create(Action What, OutputKind Output, Options Opts,
                          std::vector<Input> Inputs) {
  if (Error E = nvvmify::validate(Opts))
    return E;
  Error Problems = Error::success();
  for (auto [Index, In] : enumerate(Inputs))
    if (In.Name.empty())
      In.Name = "<input " + std::to_string(Index + 1) + ">";
  Inputs = unpackBitcodeArchives(std::move(Inputs));
  for (Input &In : Inputs)
    Problems = joinErrors(std::move(Problems), prepareInput(In));
  if (Problems)
    return make_error<Failure>(Failure::take(std::move(Problems)));

  std::vector<Arch> &Archs = Opts.Archs;
  if (Archs.empty() && !Inputs.empty()) {
    Expected<Arch> Default = defaultArch(What);
    if (!Default)
      return Default.takeError();
    Archs.push_back(*Default);
  }
  sort(Archs, [](Arch A, Arch B) {
    return std::pair(A.number(), A.suffix()) <
           std::pair(B.number(), B.suffix());
  });
  Archs.erase(unique(Archs), Archs.end());

  Job J{What, Output, std::move(Opts), std::move(Inputs)};
  if (Error E = J.validate())
    return E;
  return J;
}

size_t Job::count(InputKind Kind) const {
  return count_if(Inputs, [&](const Input &In) { return In.Kind == Kind; });
}

size_t Job::countUnits() const {
  return (count(InputKind::IR) > 0) + count(InputKind::CUDA);
}

bool Job::hasCompiledInputs() const {
  return count(InputKind::IR) + count(InputKind::CUDA) != Inputs.size();
}

bool Job::needsLink() const {
  if (What != Action::Compile)
    return false;
  if (Output == OutputKind::PTX)
    return Opts.LTO || countUnits() > 1 || hasCompiledInputs();
  return Output == OutputKind::Cubin || Output == OutputKind::Fatbin;
}

bool Job::hasUnmergeableDebugInfo() const {
  return Opts.Debug && countUnits() > 1 &&
         any_of(Opts.Archs, [](Arch A) { return A.number() >= 100; }) &&
         !hasCompiledInputs() && Output != OutputKind::PTX &&
         has(Erratum::DebugInfoInLTO);
}

bool Job::usesLTO() const {
  if (!needsLink())
    return Opts.LTO || Output == OutputKind::LTOIR;
  if (hasUnmergeableDebugInfo())
    return false;
  // Only link-time optimization can give linked PTX, or drop variables.
  if (Opts.LTO || Output == OutputKind::PTX || count(InputKind::LTOIR))
    return true;
  return Opts.Backend != LinkerBackend::Driver &&
         ((dropsVariables(Opts) && countUnits()) || any_of(Inputs, holdsLTOIR));
}

bool Job::isWhole() const {
  return count(InputKind::IR) == Inputs.size() ||
         (Opts.WholeProgram && Inputs.size() == 1 && count(InputKind::PTX));
}

std::vector<Piece> Job::pieces() const {
  std::vector<Piece> Pieces;
  if (count(InputKind::IR) &&
      (What == Action::Verify ||
       (Output != OutputKind::LLVM && Output != OutputKind::NVVM)))
    Pieces = {Piece::NVVM, Piece::LibDevice};
  else if (count(InputKind::PTX) && isWhole() && needsLink())
    Pieces = {Piece::NVVM};
  if (count(InputKind::CUDA))
    Pieces.push_back(Piece::NVRTC);
  if ((needsLink() && Opts.Backend != LinkerBackend::Driver) ||
      (!Opts.PTXVersion.empty() &&
       (Output == OutputKind::PTX || Output == OutputKind::Fatbin)))
    Pieces.push_back(Piece::NVJitLink);
  if (Output == OutputKind::Fatbin)
    Pieces.push_back(Piece::NVFatbin);
  return Pieces;
}

Error Job::validate() const {
  auto Misuse = [](const Twine &Message, const Twine &Hint) {
    return fail(FailureKind::Usage, Message, Hint);
  };
  if (Inputs.empty() || Opts.Archs.empty())
    return Misuse("there are no inputs", "give at least one");
  for (const Input &In : Inputs)
    if (In.Lazy && In.Kind != InputKind::IR)
      return Misuse(quote(In.Name) + " is " + describe(In.Kind) +
                        ", and only IR can be lazy",
                    "give it as a plain input");
  if (all_of(Inputs, [](const Input &In) { return In.Lazy; }))
    return Misuse("every input is lazy, so nothing would be compiled",
                  "give the module that uses them as a plain input");
  if (count(InputKind::IR) && none_of(Inputs, [](const Input &In) {
        return In.Kind == InputKind::IR && !In.Lazy;
      }))
    return Misuse("a lazy input gives only what other IR uses, and there is "
                  "no other IR",
                  "give it as a plain input");
  if ((Opts.Adapt || !Opts.Specializations.empty()) && !count(InputKind::IR))
    return Misuse("option " + quote(Opts.Adapt ? "adapt" : "specialize") +
                      " acts on IR, and no input is IR",
                  "drop it");

  bool StopsAtIR = What != Action::Compile || Output == OutputKind::LLVM ||
                   Output == OutputKind::NVVM;
  for (const Input &In : Inputs)
    if (StopsAtIR && In.Kind != InputKind::IR)
      return Misuse(quote(In.Name) + " is " + describe(In.Kind) +
                        ", and this takes only LLVM IR",
                    "leave it out, or compile to ptx or cubin");
  if (StopsAtIR && Opts.Raw && What != Action::Verify)
    return Misuse("option 'raw' skips the stage that was asked for",
                  "drop it, or compile or verify the input");
  if (What != Action::Compile)
    return Error::success();

  if (Opts.Archs.size() > 1 && Output != OutputKind::Fatbin)
    return Misuse("only a fatbin can hold several architectures",
                  "give one --arch, or --emit=fatbin");
  if (Opts.Relocatable.value_or(false) && needsLink() && usesLTO())
    return Misuse("link-time optimization needs the whole program, and option "
                  "'relocatable' leaves a part for later",
                  "keep the inputs as LTO-IR until the last link");
  if (Output == OutputKind::LTOIR && (countUnits() > 1 || hasCompiledInputs()))
    return Misuse("LTO-IR is made from IR inputs, or from one CUDA C++ input",
                  "compile the inputs one by one, or link them to a cubin");
  for (const Input &In : Inputs)
    if (Output == OutputKind::PTX &&
        (In.Kind == InputKind::PTX || In.Kind == InputKind::Cubin))
      return Misuse("linked PTX is made by link-time optimization, and " +
                        quote(In.Name) + " is " + describe(In.Kind),
                    "give its source or LTO-IR instead, or link to a cubin");
  return Error::success();
}
