//===- NVJitLink.cpp - NVIDIA's assembler and linker ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Toolkit/NVJitLink.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;

Error NVJitLink::bind() {
  std::string Prefix = "nvJitLink", Suffix;
  if (auto *Version = reinterpret_cast<int (*)(unsigned *, unsigned *)>(
          lookUp("nvJitLinkVersion"))) {
    unsigned Major = 0, Minor = 0;
    Version(&Major, &Minor);
    Release = makeRelease(Major, Minor);
  } else {
    // Before 12.3 there are only names such as __nvJitLinkCreate_12_2, for each
    // release up to the library's own.
    for (unsigned Minor = 0; lookUp("__nvJitLinkCreate_12_" + Twine(Minor));
         ++Minor) {
      Release = makeRelease(12, Minor);
      Prefix = "__nvJitLink";
      Suffix = "_12_" + utostr(Minor);
    }
  }

  auto Require = [&](auto &Pointer, StringRef Name) {
    require(Pointer, Prefix + Name + Suffix);
  };
  Require(Create, "Create");
  Require(Destroy, "Destroy");
  Require(AddData, "AddData");
  Require(Complete, "Complete");
  for (auto [Functions, Name] : {std::pair(&Cubin, "GetLinkedCubin"),
                                 {&PTX, "GetLinkedPtx"},
                                 {&ErrorLog, "GetErrorLog"},
                                 {&InfoLog, "GetInfoLog"}}) {
    Require(Functions->Get, Name);
    Require(Functions->Size, std::string(Name) + "Size");
  }
  return Error::success();
}

/// The nvJitLinkInputType.
static int typeOf(InputKind Kind) {
  constexpr InputKind Kinds[] = {InputKind::Cubin,  InputKind::PTX,
                                 InputKind::LTOIR,  InputKind::Fatbin,
                                 InputKind::Object, InputKind::Archive};
  return find(Kinds, Kind) - Kinds + 1;
}

void *NVJitLink::create(ArrayRef<std::string> Flags, Reply &R,
                        Errata Workarounds) const {
  void *Link = nullptr;
  R.Status = Create(&Link, Flags.size(), cStrings(Flags).data());
  if (!R.Status || !Link)
    return Link;
  R.Log = R.Parts.Errors = ErrorLog.text(Link);
  // nvJitLink 12.2 crashes in freeing a link with LTO that it has refused.
  if (!is_contained(Flags, "-lto") ||
      !Workarounds.has(Erratum::RefusedLinkCrash))
    Destroy(&Link);
  return nullptr;
}

bool NVJitLink::accepts(ArrayRef<std::string> Flags) const {
  Reply R;
  if (void *Link = create(Flags, R))
    Destroy(&Link);
  return !R.Status;
}

Reply NVJitLink::link(ArrayRef<const Input *> Inputs,
                      ArrayRef<std::string> Flags, const Input **Rejected,
                      Errata Workarounds) const {
  Reply R;
  void *Link = create(Flags, R, Workarounds);
  if (!Link)
    return R;
  scope_exit Free([&] { Destroy(&Link); });

  for (const Input *In : Inputs) {
    if (R.Status)
      break;
    size_t Size = In->Data.size() + (In->Kind == InputKind::PTX);
    R.Status = AddData(Link, typeOf(In->Kind), In->Data.c_str(), Size,
                       In->Name.c_str());
    if (R.Status && Rejected)
      *Rejected = In;
  }
  if (!R.Status)
    R.Status = Complete(Link);
  R.Parts = {InfoLog.text(Link), ErrorLog.text(Link)};
  R.Log = R.Parts.Errors + R.Parts.Info;
  if (!R.Status)
    R.Output = is_contained(Flags, "-ptx") ? PTX.text(Link) : Cubin.bytes(Link);
  return R;
}
