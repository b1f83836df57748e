//===- Cubin.cpp - Reading cubins -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A cubin is an ELF file. What can't be read of a damaged one is left out.
//
//===----------------------------------------------------------------------===//

#include "Formats/Cubin.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace nvvmify;
using namespace llvm::support::endian;
using object::ELF64LEFile;

bool nvvmify::isCubin(StringRef Data) {
  constexpr size_t Machine = offsetof(ELF::Elf64_Ehdr, e_machine);
  return Data.starts_with(ELF::ElfMagic) && Data.size() >= Machine + 2 &&
         read16le(Data.data() + Machine) == ELF::EM_CUDA;
}

Error nvvmify::checkELF(StringRef Data) {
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

bool nvvmify::isLinkedCubin(StringRef Data) {
  auto File = expectedToOptional(ELF64LEFile::create(Data));
  return isCubin(Data) && File && File->getHeader().e_type == ELF::ET_EXEC;
}

unsigned nvvmify::cubinCapability(StringRef Cubin) {
  ELF64LEFile File = cantFail(ELF64LEFile::create(Cubin));
  uint32_t Flags = File.getHeader().e_flags;
  if (File.getHeader().e_ident[ELF::EI_ABIVERSION] >=
      ELF::ELFABIVERSION_CUDA_V2)
    return (Flags & ELF::EF_CUDA_SM_MASK) >> ELF::EF_CUDA_SM_OFFSET;
  return Flags & ELF::EF_CUDA_SM;
}

namespace {
/// The sections and the symbols of a cubin, each with its name.
struct Contents {
  explicit Contents(StringRef Cubin);

  std::vector<std::pair<StringRef, ELF64LEFile::Elf_Shdr>> Sections;
  std::vector<std::pair<StringRef, ELF64LEFile::Elf_Sym>> Symbols;
};
} // namespace

Contents::Contents(StringRef Cubin) {
  auto File = expectedToOptional(ELF64LEFile::create(Cubin));
  auto Headers = File ? expectedToOptional(File->sections()) : std::nullopt;
  if (!Headers)
    return;
  for (const auto &Section : *Headers) {
    Sections.emplace_back(
        expectedToOptional(File->getSectionName(Section)).value_or(""),
        Section);
    if (Section.sh_type != ELF::SHT_SYMTAB)
      continue;
    auto Table = expectedToOptional(File->symbols(&Section));
    auto Names = expectedToOptional(File->getStringTableForSymtab(Section));
    if (Table && Names)
      for (const auto &Symbol : *Table)
        Symbols.emplace_back(
            expectedToOptional(Symbol.getName(*Names)).value_or(""), Symbol);
  }
}

/// By the index of the symbol. A relocatable cubin lists pairs of that index
/// and of an offset into the string table.
static DenseMap<uint64_t, StringRef> prototypesOf(const Contents &File,
                                                  StringRef Cubin) {
  StringRef Pairs, Strings;
  for (auto [Name, Section] : File.Sections)
    if (Name == ".nv.prototype" || Name == ".strtab")
      (Name == ".strtab" ? Strings : Pairs) =
          Cubin.substr(Section.sh_offset, Section.sh_size);
  DenseMap<uint64_t, StringRef> Prototypes;
  for (; Pairs.size() >= 8; Pairs = Pairs.drop_front(8))
    Prototypes[read32le(Pairs.data())] =
        Strings.substr(read32le(Pairs.data() + 4)).split('\0').first;
  return Prototypes;
}

std::optional<Signature> nvvmify::cubinSignature(StringRef Prototype) {
  // A "#" is followed by the result and each parameter: void, an int, a long,
  // or a number of bytes.
  if (!Prototype.consume_front("#") || Prototype.empty())
    return std::nullopt;
  SmallVector<uint64_t> Sizes;
  while (!Prototype.empty()) {
    uint64_t &Size = Sizes.emplace_back(0);
    if (Prototype.consume_front("i"))
      Size = 4;
    else if (Prototype.consume_front("l"))
      Size = 8;
    else if (!Prototype.consume_front("v") &&
             (!Prototype.consume_front("b") ||
              Prototype.consumeInteger(10, Size)))
      return std::nullopt;
  }
  return Signature{to_vector(drop_begin(Sizes)), Sizes.front()};
}

std::vector<DeviceSymbol> nvvmify::cubinSymbols(StringRef Cubin) {
  constexpr unsigned char KernelFlag = 0x10;
  Contents File(Cubin);
  DenseMap<uint64_t, StringRef> Prototypes = prototypesOf(File, Cubin);
  std::vector<DeviceSymbol> Result;
  for (auto [Index, Entry] : enumerate(File.Symbols)) {
    const auto &[Name, Symbol] = Entry;
    // Names such as ".nv.constant0" are the tools' own.
    if (Name.empty() || Name.starts_with("."))
      continue;
    DeviceSymbol &S = Result.emplace_back();
    S.Name = Name;
    S.Prototype = Prototypes.lookup(Index);
    S.IsFunction = Symbol.getType() == ELF::STT_FUNC;
    S.IsKernel = S.IsFunction && (Symbol.st_other & KernelFlag);
    S.Binding = Symbol.isUndefined() ? DeviceSymbol::Undefined
                : Symbol.getBinding() == ELF::STB_LOCAL ? DeviceSymbol::Local
                : Symbol.getBinding() == ELF::STB_GLOBAL && !Symbol.isCommon()
                    ? DeviceSymbol::Strong
                    : DeviceSymbol::Weak;
  }
  return Result;
}

/// Visits the attributes in a section such as .nv.info. Each has a format, a
/// kind and two more bytes, which are its value or the size of a payload.
static void
forEachAttribute(StringRef Info,
                 function_ref<void(uint8_t Kind, StringRef Value)> Visit) {
  constexpr char HasPayload = 4;
  while (Info.size() >= 4) {
    size_t Size = Info[0] == HasPayload ? read16le(Info.data() + 2) : 0;
    Visit(Info[1], Size ? Info.substr(4, Size) : Info.substr(2, 2));
    Info = Info.substr(4 + Size);
  }
}

bool nvvmify::isArchSpecific(StringRef Cubin) {
  ELF64LEFile File = cantFail(ELF64LEFile::create(Cubin));
  bool IsV2 = File.getHeader().e_ident[ELF::EI_ABIVERSION] >=
              ELF::ELFABIVERSION_CUDA_V2;
  bool Result =
      File.getHeader().e_flags &
      (IsV2 ? ELF::EF_CUDA_ACCELERATORS : ELF::EF_CUDA_ACCELERATORS_V1);
  // From CUDA 13 on, an attribute says it instead.
  constexpr uint8_t AcceleratorTarget = 9;
  for (auto [Name, Section] : Contents(Cubin).Sections)
    if (Name == ".nv.compat")
      forEachAttribute(Cubin.substr(Section.sh_offset, Section.sh_size),
                       [&](uint8_t Kind, StringRef Value) {
                         Result |= Kind == AcceleratorTarget &&
                                   Value.starts_with("\1");
                       });
  return Result;
}

void nvvmify::takeParameterOffsets(std::vector<KernelInfo> &Kernels,
                                   StringRef Cubin) {
  StringMap<StringRef> Infos;
  for (auto [Name, Section] : Contents(Cubin).Sections)
    if (Name.consume_front(".nv.info."))
      Infos[Name] = Cubin.substr(Section.sh_offset, Section.sh_size);

  // Both forms have an index of four bytes, then an ordinal and an offset of
  // two.
  constexpr uint8_t ParameterInfo = 0x17, LargeParameterInfo = 0x45;
  for (KernelInfo &Kernel : Kernels)
    forEachAttribute(
        Infos.lookup(Kernel.Symbol), [&](uint8_t Kind, StringRef Value) {
          if ((Kind != ParameterInfo && Kind != LargeParameterInfo) ||
              Value.size() < 8)
            return;
          if (size_t Ordinal = read16le(Value.data() + 4);
              Ordinal < Kernel.Parameters.size())
            Kernel.Parameters[Ordinal].Offset = read16le(Value.data() + 6);
        });
}

void nvvmify::addLinkedStats(std::vector<KernelStats> &All, StringRef Cubin,
                             Arch Target) {
  StringMap<KernelStats *> Kernels;
  for (KernelStats &Stats : All)
    if (Stats.Arch == Target.str())
      Kernels[Stats.Symbol] = &Stats;
  auto Raise = [&](StringRef Name, uint64_t KernelStats::*Field, uint64_t To) {
    if (KernelStats *Stats = Kernels.lookup(Name))
      Stats->*Field = std::max(Stats->*Field, To);
  };

  // From sm_90 on, a kernel's shared memory starts with a part for the driver.
  uint64_t Reserved = Target.number() >= 90 ? 1024 : 0;
  Contents File(Cubin);
  StringRef Info;
  for (auto [Name, Section] : File.Sections)
    if (Name == ".nv.info")
      Info = Cubin.substr(Section.sh_offset, Section.sh_size);
    else if (Name.consume_front(".nv.shared.") && Section.sh_size > Reserved)
      Raise(Name, &KernelStats::SharedMemory, Section.sh_size - Reserved);

  constexpr uint8_t MinStackSize = 0x12, RegisterCount = 0x2F;
  forEachAttribute(Info, [&](uint8_t Kind, StringRef Payload) {
    if (Payload.size() != 8)
      return;
    uint32_t Symbol = read32le(Payload.data()),
             Value = read32le(Payload.data() + 4);
    // The stack of a recursion has no known size, which is written as -1.
    if (Symbol >= File.Symbols.size() || Value == UINT32_MAX)
      return;
    if (Kind == RegisterCount)
      Raise(File.Symbols[Symbol].first, &KernelStats::Registers, Value);
    if (Kind == MinStackSize)
      Raise(File.Symbols[Symbol].first, &KernelStats::StackFrame, Value);
  });
}
