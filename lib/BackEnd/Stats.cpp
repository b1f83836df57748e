//===- Stats.cpp - What kernels take of the GPU ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BackEnd/Stats.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace nvvmify;
using namespace llvm::support::endian;
using object::ELF64LEFile;

std::vector<KernelStats> nvvmify::readAssemblerStats(StringRef Log,
                                                     Arch Target) {
  static constexpr std::pair<StringLiteral, uint64_t KernelStats::*> Units[] = {
      {" registers", &KernelStats::Registers},
      {" bytes stack frame", &KernelStats::StackFrame},
      {" bytes spill stores", &KernelStats::SpillStores},
      {" bytes spill loads", &KernelStats::SpillLoads},
      {" bytes smem", &KernelStats::SharedMemory}};
  std::vector<KernelStats> All;
  bool InKernel = false;
  for (StringRef Line : split(Log, '\n')) {
    if (StringRef Name = Line.split("Compiling entry function '").second;
        !Name.empty())
      All.push_back({Name.split('\'').first.str(), Target.str()});
    if (StringRef Name = Line.split("Function properties for ").second;
        !Name.empty())
      InKernel = !All.empty() && Name.trim() == All.back().Symbol;
    for (auto [Unit, Field] : Units)
      if (InKernel && Line.contains(Unit))
        to_integer(Line.split(Unit).first.rsplit(' ').second, All.back().*Field,
                   10);
  }
  return All;
}

/// Visits the attributes in a .nv.info section that give a symbol a number.
/// Each has a format, a kind and two more bytes, which may be the size of a
/// payload.
static void forEachAttribute(
    StringRef Info,
    function_ref<void(uint8_t Kind, uint32_t Symbol, uint32_t Value)> Visit) {
  constexpr char HasPayload = 4;
  while (Info.size() >= 4) {
    size_t Size = Info[0] == HasPayload ? read16le(Info.data() + 2) : 0;
    if (StringRef Payload = Info.substr(4, Size); Payload.size() == 8)
      Visit(Info[1], read32le(Payload.data()), read32le(Payload.data() + 4));
    Info = Info.substr(4 + Size);
  }
}

static Error readCubin(StringRef Cubin, Arch Target,
                       const StringMap<KernelStats *> &Kernels) {
  auto Raise = [&](StringRef Name, uint64_t KernelStats::*Field, uint64_t To) {
    if (KernelStats *Stats = Kernels.lookup(Name))
      Stats->*Field = std::max(Stats->*Field, To);
  };
  Expected<ELF64LEFile> File = ELF64LEFile::create(Cubin);
  auto Sections = File ? File->sections() : File.takeError();
  if (!Sections)
    return Sections.takeError();

  // From sm_90 on, a kernel's shared memory starts with a part for the driver.
  uint64_t Reserved = Target.number() >= 90 ? 1024 : 0;
  StringRef Info;
  std::vector<StringRef> Symbols;
  for (const auto &Section : *Sections) {
    StringRef Name;
    if (Error E = File->getSectionName(Section).moveInto(Name))
      return E;
    if (Name.consume_front(".nv.shared.") && Section.sh_size > Reserved)
      Raise(Name, &KernelStats::SharedMemory, Section.sh_size - Reserved);
    if (Name == ".nv.info")
      Info = Cubin.substr(Section.sh_offset, Section.sh_size);
    if (Section.sh_type != ELF::SHT_SYMTAB)
      continue;
    auto Table = expectedToOptional(File->symbols(&Section));
    auto Names = expectedToOptional(File->getStringTableForSymtab(Section));
    for (const auto &Symbol : Table.value_or(ELF64LEFile::Elf_Sym_Range()))
      Symbols.push_back(
          expectedToOptional(Symbol.getName(Names.value_or(""))).value_or(""));
  }

  constexpr uint8_t MinStackSize = 0x12, RegisterCount = 0x2F;
  forEachAttribute(Info, [&](uint8_t Kind, uint32_t Symbol, uint32_t Value) {
    // The stack of a recursion has no known size, which is written as -1.
    if (Symbol >= Symbols.size() || Value == UINT32_MAX)
      return;
    if (Kind == RegisterCount)
      Raise(Symbols[Symbol], &KernelStats::Registers, Value);
    if (Kind == MinStackSize)
      Raise(Symbols[Symbol], &KernelStats::StackFrame, Value);
  });
  return Error::success();
}

void nvvmify::addLinkedStats(std::vector<KernelStats> &All, StringRef Cubin,
                             Arch Target) {
  StringMap<KernelStats *> Kernels;
  for (KernelStats &Stats : All)
    if (Stats.Arch == Target.str())
      Kernels[Stats.Symbol] = &Stats;
  // The assembler's figures stand if the cubin can't be read.
  consumeError(readCubin(Cubin, Target, Kernels));
}
