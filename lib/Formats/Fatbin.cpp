//===- Fatbin.cpp - Reading fatbins ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A fatbin is a list of entries, each of which holds a cubin, PTX or LTO-IR.
// The fatbin and each entry start with a header of at least 16 bytes, which
// gives its own size and the size of what follows it.
//
//===----------------------------------------------------------------------===//

#include "Formats/Fatbin.h"
#include "Formats/Cubin.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace nvvmify;
using namespace llvm::support::endian;

std::optional<SmallVector<FatbinEntry>> nvvmify::fatbinEntries(StringRef Data) {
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
    Entries.push_back({read16le(Data.data()), Data.take_front(Header),
                       Data.substr(Header, Payload)});
  }
  return Entries;
}

bool nvvmify::embedsLTOIR(StringRef Data) {
  for (size_t At = Data.find(FatbinMagic); At != StringRef::npos;
       At = Data.find(FatbinMagic, At + 1))
    if (auto Entries = fatbinEntries(Data.drop_front(At));
        Entries && any_of(*Entries, [](const FatbinEntry &Entry) {
          return Entry.Kind == FatbinEntry::LTOIR;
        }))
      return true;
  return false;
}

/// The first \p Size bytes of a block in LZ4's format, which LLVM can't read.
static std::string expandLZ4(StringRef Block, size_t Size) {
  auto Byte = [&]() -> size_t {
    StringRef First = Block.take_front();
    Block = Block.substr(1);
    return First.empty() ? 0 : First.bytes_begin()[0];
  };
  auto Length = [&](size_t Start) {
    for (size_t More = Start == 15 ? 255 : 0; More == 255; Start += More)
      More = Byte();
    return Start;
  };
  std::string Out;
  while (Out.size() < Size && !Block.empty()) {
    size_t Token = Byte(), Literals = Length(Token >> 4);
    Out += Block.take_front(Literals);
    Block = Block.substr(Literals);
    size_t Distance = Byte();
    Distance |= Byte() << 8;
    if (!Distance || Distance > Out.size())
      break;
    for (size_t Left = Length(Token & 15) + 4; Left && Out.size() < Size;
         --Left)
      Out += Out[Out.size() - Distance];
  }
  return Out;
}

/// At least the first \p Size bytes of what \p Entry holds, unless it is
/// damaged.
static std::string startOf(const FatbinEntry &Entry, size_t Size) {
  constexpr size_t PackedSizeAt = 16, FlagsAt = 40, FullSizeAt = 56;
  constexpr uint64_t IsLZ4 = 0x2000, IsZstd = 0x8000, MaxSize = 1 << 30;
  const char *Header = Entry.Header.data();
  uint64_t Flags =
      Entry.Header.size() < FullSizeAt + 8 ? 0 : read64le(Header + FlagsAt);
  if (Flags & IsLZ4)
    return expandLZ4(Entry.Payload, Size);
  if (!(Flags & IsZstd))
    return Entry.Payload.take_front(Size).str();
  SmallVector<uint8_t, 0> Bytes;
  if (!compression::zstd::isAvailable() ||
      errorToBool(compression::zstd::decompress(
          arrayRefFromStringRef(
              Entry.Payload.take_front(read32le(Header + PackedSizeAt))),
          Bytes, std::min(read64le(Header + FullSizeAt), MaxSize))))
    return "";
  return toStringRef(Bytes).take_front(Size).str();
}

bool nvvmify::isLinkedFatbin(StringRef Fatbin) {
  auto Entries = fatbinEntries(Fatbin);
  return Entries && any_of(*Entries, [](const FatbinEntry &Entry) {
           return Entry.Kind == FatbinEntry::Cubin &&
                  isLinkedCubin(startOf(Entry, sizeof(ELF::Elf64_Ehdr)));
         });
}
