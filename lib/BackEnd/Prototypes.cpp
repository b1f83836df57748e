//===- Prototypes.cpp - Calls that do not fit their callee ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// nvJitLink links such a call and reports success. Without LTO it only prints
// the mismatch. With LTO it says nothing, and may turn the call into a trap.
//
// LTO-IR can't be read, but the PTX of an unoptimized link can. There, a call
// whose types differ from its callee's goes through a register:
//
//   mov.u64 %rd2, f;
//   prototype_0 : .callprototype _ (.param .b32 _);
//   call %rd2, (param0), prototype_0;
//
//===----------------------------------------------------------------------===//

#include "BackEnd/Prototypes.h"
#include "Formats/Cubin.h"
#include "Formats/Identify.h"
#include "Formats/PTX.h"
#include "Support/Errors.h"
#include "Support/OptionTable.h"
#include "Support/Symbols.h"
#include "Toolkit/NVJitLink.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace nvvmify;

static StringRef hintFor(const Signature &A, const Signature &B) {
  if (A.IsVariadic != B.IsVariadic)
    return "IR and CUDA C++ pass variable arguments in different ways; call a "
           "function with fixed parameters";
  return "declare it as it is defined; a scalar takes at least 4 bytes, CUDA's "
         "__half is a struct of one i16, and __half2 is passed and returned "
         "through pointers";
}

Error nvvmify::checkPrototypes(ArrayRef<const Input *> Inputs) {
  StringMap<std::pair<const Input *, Signature>> Seen;
  Error Problems = Error::success();
  for (const Input *In : Inputs)
    for (const DeviceSymbol &Symbol : symbolsOf(*In)) {
      if (Symbol.Prototype.empty() || Symbol.Binding == DeviceSymbol::Local)
        continue;
      std::optional<Signature> Own = In->Kind == InputKind::PTX
                                         ? ptxSignature(Symbol.Prototype)
                                         : cubinSignature(Symbol.Prototype);
      if (!Own)
        continue;
      const auto &[First, Other] =
          Seen.try_emplace(Symbol.Name, In, *Own).first->second;
      if (!Own->canCall(Other) || !Other.canCall(*Own))
        Problems = joinErrors(std::move(Problems),
                              failIn(In->Name,
                                     quote(displayName(Symbol.Name)) +
                                         " takes and returns " + Own->str() +
                                         " bytes here, but " + Other.str() +
                                         " in " + quote(First->Name),
                                     hintFor(*Own, Other)));
    }
  return Problems;
}

/// Visits the calls in \p Body through a register that can hold only one name.
static void forEachRetypedCall(
    StringRef Body,
    function_ref<void(StringRef Callee, const Signature &)> Visit) {
  if (!Body.contains(".callprototype"))
    return;
  std::vector<PTXStatement> Statements = ptxStatements(Body);
  StringMap<StringRef> Sources, Prototypes;
  for (const PTXStatement &S : Statements)
    if (S.Opcode == ".callprototype")
      Prototypes[S.Label] = S.Text;
    else if (S.Opcode.starts_with("mov.") && S.Operands.size() == 2 &&
             !Sources.try_emplace(S.Operands[0], S.Operands[1]).second)
      Sources[S.Operands[0]] = "";
  for (const PTXStatement &S : Statements)
    if (S.Opcode.starts_with("call") && !S.Operands.empty() &&
        Prototypes.contains(S.Operands.back()))
      for (StringRef Operand : S.Operands)
        if (StringRef Callee = Sources.lookup(Operand); !Callee.empty())
          Visit(Callee, ptxSignature(Prototypes[S.Operands.back()]));
}

static bool isOpaque(const Input *In) {
  return In->Kind == InputKind::LTOIR || holdsLTOIR(*In);
}

/// The PTX that LTO makes of those \p Inputs that it can optimize.
static Input linkToPTX(const NVJitLink &JIT, ArrayRef<const Input *> Inputs,
                       ArrayRef<std::string> Flags) {
  auto Opaque = filter_to_vector(Inputs, isOpaque);
  return {join(map_to_vector(Opaque, [](const Input *In) { return In->Name; }),
               " + "),
          JIT.link(Opaque, Flags).Output, InputKind::PTX};
}

void nvvmify::noteRetypedCalls(Step &S, const NVJitLink &JIT,
                               ArrayRef<const Input *> Inputs, Arch Target,
                               StringRef Linked) {
  // A retyped call takes its callee's address, which keeps the symbol.
  // ptxas has routines of its own.
  bool IsPTX = identifyBinary(Linked) != InputKind::Cubin;
  if (optLevel(S.Opts) == 0 ||
      none_of(IsPTX ? ptxSymbols(Linked) : cubinSymbols(Linked),
              [](const DeviceSymbol &Symbol) {
                return Symbol.IsFunction && !Symbol.IsKernel &&
                       Symbol.Binding != DeviceSymbol::Undefined &&
                       !Symbol.Name.contains("__cuda_");
              }))
    return;
  Input PTX = linkToPTX(JIT, Inputs, {"-arch=" + Target.str(), "-lto", "-ptx"});
  std::vector<DeviceSymbol> Symbols = ptxSymbols(PTX.Data);
  StringSet<> Unreported;
  for (const DeviceSymbol &Symbol : Symbols)
    if (!Symbol.Body.empty())
      Unreported.insert(Symbol.Name);
  for (const DeviceSymbol &Caller : Symbols)
    forEachRetypedCall(Caller.Body, [&](StringRef Name, const Signature &) {
      if (!Unreported.erase(Name))
        return;
      Diagnostic D = diagnose(
          Severity::Note,
          quote(displayName(Name)) + " is not inlined into " +
              quote(displayName(Caller.Name)) +
              ", since the call has other types than the definition",
          "declare it with the definition's types, which the manual's page on "
          "linking lists for CUDA C++");
      D.Module = PTX.Name;
      S.Notes.Diagnostics.push_back(std::move(D));
    });
}

Error nvvmify::checkPrototypesInLTO(const NVJitLink &JIT,
                                    ArrayRef<const Input *> Inputs,
                                    Arch Target) {
  Input Linked =
      linkToPTX(JIT, Inputs,
                {"-arch=" + Target.str(), "-lto", "-ptx",
                 JIT.release() < makeRelease(12, 4) ? "-Xnvvm=-opt=0" : "-O0"});
  auto Readable = filter_to_vector(Inputs, std::not_fn(isOpaque));
  Readable.push_back(&Linked);
  Error Problems = checkPrototypes(Readable);

  std::vector<DeviceSymbol> Symbols = ptxSymbols(Linked.Data);
  StringMap<StringRef> Unreported;
  for (const DeviceSymbol &Symbol : Symbols)
    if (!Symbol.Prototype.empty())
      Unreported[Symbol.Name] = Symbol.Prototype;
  for (const DeviceSymbol &Caller : Symbols)
    forEachRetypedCall(Caller.Body, [&](StringRef Name, const Signature &Call) {
      auto Found = Unreported.find(Name);
      if (Found == Unreported.end())
        return;
      Signature Callee = ptxSignature(Found->second);
      if (Call.canCall(Callee))
        return;
      Unreported.erase(Found);
      Problems = joinErrors(
          std::move(Problems),
          failIn(Linked.Name,
                 quote(displayName(Name)) + " takes and returns " +
                     Callee.str() + " bytes, but " + Call.str() + " where " +
                     quote(displayName(Caller.Name)) + " calls it",
                 hintFor(Call, Callee)));
    });
  return Problems;
}
