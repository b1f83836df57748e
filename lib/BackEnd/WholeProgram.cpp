//===- WholeProgram.cpp - Assembling PTX that needs no link ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// nvJitLink assembles PTX as relocatable code, like `nvcc -rdc`. ptxas then
// knows no address in shared memory, so it won't merge accesses to it, and it
// calls even its own division routines by the full ABI.
//
// Only what comes out of link-time optimization is assembled as a whole
// program. So the PTX goes in as the module-level assembly of an otherwise
// empty piece of LTO-IR. Unlike LTO of the IR itself, this lets libNVVM work on
// several parts at once, lets us check its output, and drops no symbol.
//
//===----------------------------------------------------------------------===//

#include "BackEnd/WholeProgram.h"
#include "BackEnd/LinkChecks.h"
#include "BackEnd/LinkOptions.h"
#include "Formats/PTX.h"
#include "FrontEnd/FrontEnd.h"
#include "Support/OptionTable.h"
#include "Toolkit/LibNVVM.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Threading.h"

using namespace llvm;
using namespace nvvmify;

static constexpr StringLiteral EndOfHeader = ".address_size 64";

/// Whether \p PTX is so small that the detour's few milliseconds would show,
/// and has nothing that relocatable code does worse.
static bool isTrivial(StringRef PTX) {
  constexpr size_t MaxSize = 4096;
  static constexpr StringLiteral Costly[] = {
      ".shared", ".const", "call", "div.", "rem.", "rcp.", "sqrt.", ".sync"};
  return PTX.size() <= MaxSize &&
         none_of(Costly, [&](StringRef Word) { return PTX.contains(Word); });
}

/// The text of all \p Parts, without their headers. Where two have a copy of
/// one helper, libNVVM has fitted each to its callers, so both stay.
static std::string joinParts(ArrayRef<const Input *> Parts) {
  std::string Text;
  StringSet<> Defined;
  for (auto [Index, Part] : enumerate(Parts)) {
    StringRef Body = StringRef(Part->Data).split(EndOfHeader).second;
    StringSet<> Copies;
    for (const DeviceSymbol &Symbol : ptxSymbols(Body))
      if (Symbol.Binding != DeviceSymbol::Undefined &&
          !Defined.insert(Symbol.Name).second)
        Copies.insert(Symbol.Name);
    std::string Suffix = "$part" + utostr(Index + 1);
    Text += replaceWords(Body, [&](StringRef Word) {
      return Copies.contains(Word) ? Word.str() + Suffix : Word.str();
    });
  }
  return Text;
}

static Reply wrapInLTOIR(const LibNVVM &NVVM, StringRef PTX, Arch Target) {
  return NVVM.compile({{"whole", emptyNVVMModule(PTX)}},
                      {LibNVVM::archFlag(Target), "-gen-lto"});
}

/// The option that has ptxas work on several kernels at once, as it records it
/// in the cubin. The number has one digit.
static std::optional<std::string> threadOption(const Options &Opts,
                                               const NVJitLink &JIT) {
  if (JIT.release() < makeRelease(12, 9) ||
      any_of(Opts.PtxasOptions,
             [](StringRef Option) { return Option.contains("split-compile"); }))
    return std::nullopt;
  unsigned Threads =
      hardware_concurrency(Opts.Jobs.value_or(1)).compute_thread_count();
  return "-split-compile " + utostr(std::min(Threads, 9U));
}

std::optional<Reply> nvvmify::assembleWhole(const Step &S, const NVJitLink &JIT,
                                            ArrayRef<const Input *> Parts,
                                            Arch Target) {
  const Options &Opts = S.Opts;
  if (!S.J.isWhole() || optLevel(Opts) == 0 || Opts.Debug ||
      !Opts.KernelsUsed.empty() ||
      any_of(Parts,
             [](const Input *Part) {
               return Part->Kind != InputKind::PTX || needsOtherInputs(*Part) ||
                      !StringRef(Part->Data).contains(EndOfHeader);
             }) ||
      (Parts.size() == 1 && isTrivial(Parts.front()->Data)))
    return std::nullopt;
  Expected<const LibNVVM &> NVVM = LibNVVM::get(Opts);
  if (!NVVM) {
    consumeError(NVVM.takeError());
    return std::nullopt;
  }
  Reply Wrapped = wrapInLTOIR(*NVVM, joinParts(Parts), Target);
  if (Wrapped.Status)
    return std::nullopt;

  std::vector<std::string> Flags =
      nvJitLinkFlags(Opts, JIT, Target, /*LTO=*/false);
  Flags.emplace_back("-lto");
  // There is no IR to optimize, and trying takes milliseconds.
  Flags.emplace_back("-Xnvvm=-opt=0");
  std::optional<std::string> Threads = threadOption(Opts, JIT);
  if (Threads)
    Flags.push_back("-Xptxas=" + join(split(*Threads, ' '), "="));
  Input Whole{Parts.front()->Name, std::move(Wrapped.Output), InputKind::LTOIR};
  Reply R = JIT.link(&Whole, Flags);
  if (R.Status)
    return std::nullopt;

  // The cubin records the number of threads, and is otherwise the same for any
  // number. Record 1, so that the output does not depend on the jobs option.
  if (size_t At = Threads ? R.Output.find(*Threads) : std::string::npos;
      At != std::string::npos)
    R.Output[At + Threads->size() - 1] = '1';
  return R;
}
