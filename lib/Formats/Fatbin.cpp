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
    Entries.push_back({read16le(Data.data()), Data.substr(Header, Payload)});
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

bool nvvmify::isLinkedFatbin(StringRef Fatbin) {
  auto Entries = fatbinEntries(Fatbin);
  return Entries && any_of(*Entries, [](const FatbinEntry &Entry) {
           return Entry.Kind == FatbinEntry::Cubin &&
                  isLinkedCubin(Entry.Payload);
         });
}
