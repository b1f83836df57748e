//===- Identify.cpp - Telling what bytes are ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formats/Identify.h"
#include "Formats/Cubin.h"
#include "Formats/Fatbin.h"
#include "Formats/PTX.h"
#include "Support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"

using namespace llvm;
using namespace nvvmify;

StringRef nvvmify::describe(InputKind Kind) {
  static constexpr StringLiteral Names[] = {
      "of unknown kind", "LLVM IR", "CUDA C++",      "PTX",       "a cubin",
      "a fatbin",        "LTO-IR",  "a host object", "an archive"};
  return Names[static_cast<int>(Kind)];
}

InputKind nvvmify::identifyBinary(StringRef Data) {
  constexpr StringLiteral LTOIRMagic = "\xED\x43\x4E\x7F";
  if (Data.starts_with(FatbinMagic))
    return InputKind::Fatbin;
  if (Data.starts_with(LTOIRMagic))
    return InputKind::LTOIR;
  if (Data.starts_with(ELF::ElfMagic))
    return isCubin(Data) ? InputKind::Cubin : InputKind::Object;
  file_magic Magic = identify_magic(Data);
  if (Magic == file_magic::archive)
    return InputKind::Archive;
  return Magic == file_magic::bitcode ? InputKind::IR : InputKind::Auto;
}

/// Skips space, and the comments of IR, PTX and C++.
static StringRef skipComments(StringRef Text) {
  for (;;) {
    Text = Text.ltrim();
    if (Text.starts_with("//") || Text.starts_with(";"))
      Text = Text.split('\n').second;
    else if (Text.starts_with("/*"))
      Text = Text.split("*/").second;
    else
      return Text;
  }
}

static bool startsWithWord(StringRef Text, ArrayRef<StringRef> Words) {
  return is_contained(Words, Text.take_while([](char C) {
    return isAlnum(C) || C == '_' || C == '.';
  }));
}

bool nvvmify::isMLIR(StringRef Data) {
  if (Data.starts_with("ML\xEFR"))
    return true;
  StringRef Code = skipComments(Data);
  if (startsWithWord(Code, {"module"}))
    return !startsWithWord(Code.drop_front(strlen("module")).ltrim(), {"asm"});
  return startsWithWord(Code.ltrim('"'),
                        {"builtin.module", "func.func", "gpu.module",
                         "llvm.func", "llvm.mlir.global"}) ||
         ((Code.starts_with("#") || Code.starts_with("!")) &&
          (Code.contains("\nmodule {") || Code.contains("\nfunc.func ") ||
           Code.contains("\nmodule attributes {")));
}

InputKind nvvmify::identifyText(StringRef Name, StringRef Text) {
  StringRef Code = skipComments(Text);
  if (Code.empty())
    return InputKind::Auto;
  if (startsWithWord(Code, {".version"}))
    return InputKind::PTX;
  if (startsWithWord(Code, {"source_filename", "target", "define", "declare",
                            "attributes", "module"}) ||
      StringRef("@%!$").contains(Code.front()))
    return InputKind::IR;
  bool IsCUDA = Name.ends_with_insensitive(".cu") ||
                Code.contains("__global__") || Code.contains("__device__");
  return IsCUDA ? InputKind::CUDA : InputKind::IR;
}

static Error checkArchive(StringRef Data) {
  auto Archive = object::Archive::create(MemoryBufferRef(Data, ""));
  if (!Archive)
    return Archive.takeError();
  Error E = Error::success();
  for ([[maybe_unused]] const auto &Member : (*Archive)->children(E))
    ;
  return E;
}

static Error checkStructure(InputKind Kind, StringRef Data) {
  switch (Kind) {
  case InputKind::Cubin:
  case InputKind::Object:
    return checkELF(Data);
  case InputKind::Archive:
    return checkArchive(Data);
  case InputKind::Fatbin:
    return fatbinEntries(Data)
               ? Error::success()
               : createStringError("an entry runs past its end");
  default:
    return Error::success();
  }
}

bool nvvmify::hasRelocatableCode(StringRef Data) {
  return Data.contains("__nv_relfatbin");
}

Error nvvmify::checkContainer(const Input &In) {
  if (Error E = checkStructure(In.Kind, In.Data))
    return failIn(
        In.Name,
        "this is " + describe(In.Kind) +
            " that is cut short or damaged: " + toString(std::move(E)),
        "build or copy it again");
  if ((In.Kind == InputKind::Object || In.Kind == InputKind::Archive) &&
      !hasRelocatableCode(In.Data))
    return failIn(In.Name,
                  "this is " + describe(In.Kind) +
                      " with no relocatable device code",
                  "build it with 'nvcc -dc', or leave it out");
  return Error::success();
}

std::vector<DeviceSymbol> nvvmify::symbolsOf(const Input &In) {
  if (In.Kind == InputKind::PTX)
    return ptxSymbols(In.Data);
  if (In.Kind == InputKind::Cubin)
    return cubinSymbols(In.Data);
  return {};
}

bool nvvmify::showsSymbols(const Input &In) {
  return In.Kind == InputKind::PTX || In.Kind == InputKind::Cubin;
}

bool nvvmify::holdsLTOIR(const Input &In) {
  return is_contained(
             {InputKind::Fatbin, InputKind::Object, InputKind::Archive},
             In.Kind) &&
         embedsLTOIR(In.Data);
}

Expected<OutputKind> nvvmify::identifyImage(StringRef Image) {
  InputKind Kind = identifyBinary(Image);
  if (Kind == InputKind::Object && Image.size() >= sizeof(ELF::Elf64_Ehdr))
    return fail(FailureKind::Input, "a host object can't be loaded on a GPU",
                "link it into a cubin first");
  if (is_contained({InputKind::Cubin, InputKind::Fatbin, InputKind::Object},
                   Kind)) {
    bool IsFatbin = Kind == InputKind::Fatbin;
    if (errorToBool(checkStructure(Kind, Image)))
      return fail(FailureKind::Input,
                  Twine(IsFatbin ? "the fatbin" : "the cubin") +
                      " is cut short");
    return IsFatbin ? OutputKind::Fatbin : OutputKind::Cubin;
  }
  if (Image.contains(".version") && Image.contains(".target") &&
      !Image.rtrim('\0').contains('\0'))
    return OutputKind::PTX;
  return fail(FailureKind::Input,
              "only a cubin, a fatbin or PTX can be loaded on a GPU",
              "compile or link the input to one of those first");
}
