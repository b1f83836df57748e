//===- LinkChecks.cpp - What the linkers fail to report -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BackEnd/LinkChecks.h"
#include "BackEnd/Prototypes.h"
#include "Formats/Cubin.h"
#include "Formats/Fatbin.h"
#include "Formats/Identify.h"
#include "Formats/Logs.h"
#include "Formats/PTX.h"
#include "Support/Errors.h"
#include "Support/Symbols.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace nvvmify;

/// Machine code runs on later GPUs of the same major version, unless it is
/// arch-specific or either GPU is a Tegra.
static bool runsOn(StringRef Cubin, Arch Target) {
  auto IsTegra = [](unsigned Number) {
    return is_contained({53U, 62U, 72U, 87U, 101U}, Number);
  };
  unsigned Own = cubinCapability(Cubin), Wanted = Target.number();
  return Own == Wanted ||
         (Own / 10 == Wanted / 10 && Own < Wanted && !isArchSpecific(Cubin) &&
          !IsTegra(Own) && !IsTegra(Wanted));
}

static Error checkCubin(const Input &In, Arch Target, bool IsAlone) {
  if (!runsOn(In.Data, Target))
    return failIn(In.Name,
                  "this cubin is for sm_" + Twine(cubinCapability(In.Data)) +
                      (isArchSpecific(In.Data) ? "a" : "") +
                      ", and the link is for " + Target.str(),
                  "compile it for that, or give its PTX or LTO-IR");
  if (isLinkedCubin(In.Data) && !IsAlone)
    return failIn(In.Name,
                  "this cubin is fully linked, and can't be linked again",
                  "give its PTX or LTO-IR, or make it with --relocatable or "
                  "'nvcc -rdc=true -cubin'");
  return Error::success();
}

Error nvvmify::checkLinkInputs(ArrayRef<const Input *> Inputs, Arch Target,
                               Errata Workarounds) {
  Error Problems = Error::success();
  auto Add = [&](Error E) {
    Problems = joinErrors(std::move(Problems), std::move(E));
  };
  StringMap<const Input *> Definers;
  for (const Input *In : Inputs) {
    if (In->Kind == InputKind::Cubin && Workarounds.has(Erratum::UnfitCubin))
      Add(checkCubin(*In, Target, Inputs.size() == 1));
    if (In->Kind == InputKind::Fatbin && isLinkedFatbin(In->Data))
      Add(failIn(In->Name,
                 "this fatbin is fully linked, and can't be linked again",
                 "load it as it is, or make a relocatable one with 'nvcc "
                 "-rdc=true -fatbin'"));
    if (Inputs.size() == 1)
      break;
    for (const DeviceSymbol &Symbol : symbolsOf(*In)) {
      if (Symbol.Binding != DeviceSymbol::Strong)
        continue;
      const Input *First = Definers.try_emplace(Symbol.Name, In).first->second;
      if (First != In && Workarounds.has(Erratum::DuplicateDefinition))
        Add(failIn(In->Name,
                   quote(displayName(Symbol.Name)) + " is already defined in " +
                       quote(First->Name),
                   "define it in one input, or make it static or inline"));
    }
  }
  if (Inputs.size() > 1 && Workarounds.has(Erratum::PrototypeMismatch))
    Add(checkPrototypes(Inputs));
  return Problems;
}

/// Whether the driver supplies \p Name when it loads a module.
static bool isSystemCall(StringRef Name) {
  return is_contained({"vprintf", "vfprintf", "malloc", "free", "__assertfail"},
                      Name) ||
         Name.starts_with("__cuda_syscall") || Name.starts_with("__UFT") ||
         Name.starts_with("__UDT") || Name.starts_with("__nv_reservedSMEM");
}

bool nvvmify::needsOtherInputs(const Input &In) {
  return any_of(symbolsOf(In), [](const DeviceSymbol &Symbol) {
    return Symbol.Binding == DeviceSymbol::Undefined &&
           !isSystemCall(Symbol.Name);
  });
}

Error nvvmify::checkRelocatable(ArrayRef<const Input *> Inputs,
                                Errata Workarounds) {
  for (const Input *In : Inputs) {
    if (In->Kind != InputKind::PTX)
      return failIn(In->Name,
                    "a relocatable cubin is made from IR, CUDA C++ or PTX",
                    "give this input to the last link instead");
    // nvJitLink 13.0 puts each such variable at the offset of its alignment.
    if (mentions(In->Data, ".shared") &&
        Workarounds.has(Erratum::RelocatableSharedMemory))
      return failIn(In->Name,
                    "nvJitLink misplaces shared memory in a relocatable cubin",
                    "leave it for the later link with --emit=ptx or "
                    "--emit=ltoir");
  }
  return Error::success();
}

bool nvvmify::isLibrary(ArrayRef<const Input *> Inputs) {
  bool HasFunctions = false;
  for (const Input *In : Inputs) {
    if (In->Kind != InputKind::PTX)
      return false;
    for (const DeviceSymbol &Symbol : symbolsOf(*In)) {
      if (Symbol.IsKernel)
        return false;
      HasFunctions |=
          !Symbol.Prototype.empty() && Symbol.Binding > DeviceSymbol::Local;
    }
  }
  return HasFunctions;
}

static Error undefined(StringRef Module, StringRef Symbol,
                       ArrayRef<DeviceSymbol> Neighbours) {
  constexpr size_t MaxListed = 5;
  SmallVector<std::string> Users;
  for (const DeviceSymbol &Other : Neighbours)
    if (mentions(Other.Body, Symbol))
      Users.push_back(quote(displayName(Other.Name)));
  std::string Message = "undefined symbol " + quote(displayName(Symbol));
  if (!Users.empty())
    Message += ", used by " + join(ArrayRef(Users).take_front(MaxListed), ", ");
  if (Users.size() > MaxListed)
    Message += " and " + utostr(Users.size() - MaxListed) + " more";
  return failIn(Module, Message,
                "add an input that defines it (extern \"C\" keeps a C++ name "
                "unmangled), or leave it for a later link with --emit=ptx or "
                "--emit=ltoir");
}

Error nvvmify::findUndefined(ArrayRef<const Input *> Inputs, StringRef Log) {
  std::vector<std::vector<DeviceSymbol>> Symbols;
  StringSet<> Defined, Reported;
  for (const Input *In : Inputs)
    for (const DeviceSymbol &Symbol : Symbols.emplace_back(symbolsOf(*In)))
      if (Symbol.Binding > DeviceSymbol::Local)
        Defined.insert(Symbol.Name);

  std::vector<UndefinedReference> Logged = readUndefinedReferences(Log);

  // What a fatbin or an object defines can't be seen, so then only the log's
  // word counts.
  bool SeesAll =
      all_of(Inputs, [](const Input *In) { return showsSymbols(*In); });
  auto IsMissing = [&](StringRef Name) {
    if (SeesAll && Logged.empty())
      return !Defined.contains(Name) && !isSystemCall(Name);
    return any_of(Logged, [&](const UndefinedReference &Reference) {
      return Reference.Symbol == Name;
    });
  };

  Error Problems = Error::success();
  for (auto [In, Own] : zip(Inputs, Symbols))
    for (const DeviceSymbol &Symbol : Own)
      if (Symbol.Binding == DeviceSymbol::Undefined && IsMissing(Symbol.Name)) {
        Reported.insert(Symbol.Name);
        Problems = joinErrors(std::move(Problems),
                              undefined(In->Name, Symbol.Name, Own));
      }
  for (auto [Name, Module] : Logged)
    if (!Reported.contains(Name))
      Problems = joinErrors(std::move(Problems), undefined(Module, Name, {}));
  return Problems;
}
