//===- Cubin.cpp - Cubins, fatbins, objects and archives ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formats/Cubin.h"
#include "Job/Inputs.h"
#include "Support/Errors.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace nvvmify;
using object::ELF64LEFile;
using namespace llvm::support::endian;

static constexpr StringLiteral FatbinMagic = "\x50\xED\x55\xBA\x01";
static constexpr StringLiteral LTOIRMagic = "\xED\x43\x4E\x7F";

InputKind nvvmify::identifyBinary(StringRef Data) {
  if (Data.starts_with(FatbinMagic))
    return InputKind::Fatbin;
  if (Data.starts_with(LTOIRMagic))
    return InputKind::LTOIR;
  if (Data.starts_with(ELF::ElfMagic)) {
    constexpr size_t Machine = offsetof(ELF::Elf64_Ehdr, e_machine);
    return Data.size() >= Machine + 2 &&
                   read16le(Data.data() + Machine) == ELF::EM_CUDA
               ? InputKind::Cubin
               : InputKind::Object;
  }
  file_magic Magic = identify_magic(Data);
  if (Magic == file_magic::archive)
    return InputKind::Archive;
  return Magic == file_magic::bitcode ? InputKind::IR : InputKind::Auto;
}

namespace {
struct FatbinEntry {
  enum : uint16_t { Cubin = 2, LTOIR = 8 };
  uint16_t Kind;
  /// It may be compressed.
  StringRef Payload;
};
} // namespace

/// The entries of the fatbin that \p Data starts with, if it is whole. The
/// fatbin and its entries each have a header of at least 16 bytes, which gives
/// its own size and that of what follows.
static std::optional<SmallVector<FatbinEntry>> fatbinEntries(StringRef Data) {
  constexpr size_t MinHeader = 16;
  auto Fits = [](StringRef Bytes, uint64_t Header, uint64_t Payload) {
    return Header >= MinHeader && Header <= Bytes.size() &&
           Payload <= Bytes.size() - Header;
  };
  if (Data.size() < MinHeader)
    return std::nullopt;
  uint64_t Header = read16le(Data.data() + 6);
  uint64_t Payload = read64le(Data.data() + 8);
  if (!Fits(Data, Header, Payload))
    return std::nullopt;

  SmallVector<FatbinEntry> Entries;
  for (Data = Data.substr(Header, Payload); Data.size() >= MinHeader;
       Data = Data.drop_front(Header + Payload)) {
    Header = read32le(Data.data() + 4);
    Payload = read64le(Data.data() + 8);
    if (!Fits(Data, Header, Payload))
      return std::nullopt;
    Entries.push_back({read16le(Data.data()), Data.substr(Header, Payload)});
  }
  return Entries;
}

bool nvvmify::holdsLTOIR(const Input &In) {

  if (!is_contained({InputKind::Fatbin, InputKind::Object, InputKind::Archive},
                    In.Kind))
    return false;
  StringRef Data = In.Data;
  for (size_t At = Data.find(FatbinMagic); At != StringRef::npos;
       At = Data.find(FatbinMagic, At + 1))
    if (auto Entries = fatbinEntries(Data.drop_front(At));
        Entries && any_of(*Entries, [](const FatbinEntry &Entry) {
          return Entry.Kind == FatbinEntry::LTOIR;
        }))
      return true;
  return false;
}

static Error checkELF(StringRef Data) {
  Expected<ELF64LEFile> File = ELF64LEFile::create(Data);
  if (!File)
    return File.takeError();
  auto Sections = File->sections();
  if (!Sections)
    return Sections.takeError();
  // Some of NVIDIA's own types of section take no room in the file either.
  for (const auto &Section : *Sections)
    if (Section.sh_type != ELF::SHT_NOBITS && Section.sh_type < ELF::SHT_LOOS)
      if (Error E = File->getSectionContents(Section).takeError())
        return E;
  return File->program_headers().takeError();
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

static Error checkStructure(const Input &In) {
  switch (In.Kind) {
  case InputKind::Cubin:
  case InputKind::Object:
    return checkELF(In.Data);
  case InputKind::Archive:
    return checkArchive(In.Data);
  case InputKind::Fatbin:
    return fatbinEntries(In.Data)
               ? Error::success()
               : createStringError("an entry runs past its end");
  default:
    return Error::success();
  }
}

Error nvvmify::checkContainer(const Input &In) {
  if (Error E = checkStructure(In))
    return failIn(
        In.Name,
        "this is " + describe(In.Kind) +
            " that is cut short or damaged: " + toString(std::move(E)),
        "build or copy it again");
  if ((In.Kind == InputKind::Object || In.Kind == InputKind::Archive) &&
      !StringRef(In.Data).contains("__nv_relfatbin"))
    return failIn(In.Name,
                  "this is " + describe(In.Kind) +
                      " with no relocatable device code",
                  "build it with 'nvcc -dc', or leave it out");
  return Error::success();
}

bool nvvmify::isFullyLinked(StringRef Data) {
  if (Data.starts_with(FatbinMagic)) {
    auto Entries = fatbinEntries(Data);
    return Entries && any_of(*Entries, [](const FatbinEntry &Entry) {
             return Entry.Kind == FatbinEntry::Cubin &&
                    Entry.Payload.starts_with(ELF::ElfMagic) &&
                    isFullyLinked(Entry.Payload);
           });
  }
  auto File = expectedToOptional(ELF64LEFile::create(Data));
  return File && File->getHeader().e_type == ELF::ET_EXEC;
}

unsigned nvvmify::cubinCapability(StringRef Cubin) {
  ELF64LEFile File = cantFail(ELF64LEFile::create(Cubin));
  uint32_t Flags = File.getHeader().e_flags;
  if (File.getHeader().e_ident[ELF::EI_ABIVERSION] >=
      ELF::ELFABIVERSION_CUDA_V2)
    return (Flags & ELF::EF_CUDA_SM_MASK) >> ELF::EF_CUDA_SM_OFFSET;
  return Flags & ELF::EF_CUDA_SM;
}

std::vector<DeviceSymbol> nvvmify::cubinSymbols(StringRef Cubin) {
  constexpr unsigned char KernelFlag = 0x10;
  auto File = expectedToOptional(ELF64LEFile::create(Cubin));
  auto Sections = File ? expectedToOptional(File->sections()) : std::nullopt;
  if (!Sections)
    return {};

  std::vector<DeviceSymbol> Result;
  for (const auto &Section : *Sections) {
    if (Section.sh_type != ELF::SHT_SYMTAB)
      continue;
    auto Symbols = expectedToOptional(File->symbols(&Section));
    auto Names = expectedToOptional(File->getStringTableForSymtab(Section));
    if (!Symbols || !Names)
      continue;
    for (const auto &Symbol : *Symbols) {
      DeviceSymbol S;
      S.Name = expectedToOptional(Symbol.getName(*Names)).value_or("");
      S.IsKernel =
          Symbol.getType() == ELF::STT_FUNC && (Symbol.st_other & KernelFlag);
      S.Binding = Symbol.isUndefined() ? DeviceSymbol::Undefined
                  : Symbol.getBinding() == ELF::STB_LOCAL ? DeviceSymbol::Local
                  : Symbol.getBinding() == ELF::STB_GLOBAL && !Symbol.isCommon()
                      ? DeviceSymbol::Strong
                      : DeviceSymbol::Weak;
      // Names such as ".nv.constant0" are the tools' own.
      if (!S.Name.empty() && !S.Name.starts_with("."))
        Result.push_back(S);
    }
  }
  return Result;
}
