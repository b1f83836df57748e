//===- Identify.cpp - Vetting what goes to the driver's loader ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formats/Identify.h"
#include "Support/Errors.h"

#include "llvm/BinaryFormat/ELF.h"

#include <cstring>

using namespace llvm;
using namespace nvvmify;

static bool contains(StringRef Image, uint64_t Offset, uint64_t Size) {
  return Offset <= Image.size() && Size <= Image.size() - Offset;
}

template <typename T> static T readAt(StringRef Image, uint64_t Offset) {
  T Value;
  std::memcpy(&Value, Image.data() + Offset, sizeof(T));
  return Value;
}

static Error cutShort(StringRef What) {
  return fail(FailureKind::Input, "the " + What + " is cut short");
}

static Expected<OutputKind> identifyELF(StringRef Image) {
  if (Image.size() < sizeof(ELF::Elf64_Ehdr))
    return cutShort("cubin");
  auto Header = readAt<ELF::Elf64_Ehdr>(Image, 0);
  if (Header.e_machine != ELF::EM_CUDA)
    return fail(FailureKind::Input, "a host object can't be loaded on a GPU",
                "link it into a cubin first");
  if (!contains(Image, Header.e_shoff,
                Header.e_shnum * sizeof(ELF::Elf64_Shdr)) ||
      !contains(Image, Header.e_phoff,
                Header.e_phnum * sizeof(ELF::Elf64_Phdr)))
    return cutShort("cubin");
  return OutputKind::Cubin;
}

static Expected<OutputKind> identifyFatbin(StringRef Image) {
  struct FatbinHeader {
    uint32_t Magic;
    uint16_t Version;
    uint16_t Size;
    uint64_t PayloadSize;
  };
  if (Image.size() < sizeof(FatbinHeader))
    return cutShort("fatbin");
  auto Header = readAt<FatbinHeader>(Image, 0);
  if (!contains(Image, Header.Size, Header.PayloadSize))
    return cutShort("fatbin");
  return OutputKind::Fatbin;
}

Expected<OutputKind> nvvmify::identifyImage(StringRef Image) {
  if (Image.starts_with(ELF::ElfMagic))
    return identifyELF(Image);
  if (Image.starts_with("\x50\xED\x55\xBA"))
    return identifyFatbin(Image);
  if (Image.contains(".version") && Image.contains(".target") &&
      !Image.rtrim('\0').contains('\0'))
    return OutputKind::PTX;
  return fail(FailureKind::Input,
              "only a cubin, a fatbin or PTX can be loaded on a GPU",
              "compile or link the input to one of those first");
}
