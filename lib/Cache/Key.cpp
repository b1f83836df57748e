//===- Key.cpp - All on which a result depends ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cache/Key.h"
#include "Cache/Headers.h"
#include "Support/OptionTable.h"
#include "Toolkit/Driver.h"
#include "Toolkit/Environment.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace nvvmify;

std::string
nvvmify::toolkitIdentity(const Job &J,
                         ArrayRef<std::shared_ptr<const Location>> Pieces) {
  std::optional<std::string> Identity = libraryEnvironment();
  if (!Identity)
    return "";
  bool HasNVJitLink = false;
  for (auto [P, Where] : zip_equal(J.pieces(), Pieces)) {
    *Identity += '\n';
    if (Where)
      (*Identity += Where->Identity) += Where->Companions;
    HasNVJitLink |= Where && P == Piece::NVJitLink;
  }
  *Identity += '\n';
  if (!J.needsLink() || HasNVJitLink)
    return std::move(*Identity);
  if (errorToBool(Driver::get().takeError()))
    return "";
  return *Identity + Driver::loaded().identity();
}

std::optional<CacheKey> nvvmify::cacheKey(const Job &J, StringRef Build,
                                          StringRef Toolkit) {
  if (Toolkit.empty())
    return std::nullopt;
  BLAKE3 Hash;
  auto AddNumber = [&](auto Number) {
    uint8_t Bytes[8];
    support::endian::write64le(Bytes, static_cast<uint64_t>(Number));
    Hash.update(Bytes);
  };
  auto Add = [&](StringRef Text) {
    AddNumber(Text.size());
    Hash.update(Text);
  };

  Add(NVVMIFY_VERSION);
  Add(Build);
  Add(Toolkit);
  AddNumber(J.What);
  AddNumber(J.Output);
  std::vector<std::string> Settings = toSettings(J.Opts, /*OutputOnly=*/true);
  AddNumber(Settings.size());
  for_each(Settings, Add);
  AddNumber(J.Inputs.size());
  for (const Input &In : J.Inputs) {
    Add(In.Name);
    Add(In.Data);
    AddNumber(In.Kind);
    AddNumber(In.Lazy);
  }

  auto AddFile = [&](StringRef Path, StringRef Content) {
    Add(Path);
    Add(Content);
  };
  if (!forEachOptionFile(J.Opts, AddFile))
    return std::nullopt;

  if (J.count(InputKind::CUDA)) {
    // NVRTC puts absolute paths into debug info. This heeds PWD, as it does.
    SmallString<128> Folder;
    Unknowns Beyond = forEachHeader(J, [&](StringRef Path, StringRef Content) {
      // `#pragma once` tells a link from a copy.
      SmallString<128> Real;
      std::ignore = sys::fs::real_path(Path, Real);
      Add(Real);
      AddFile(Path, Content);
    });
    if (sys::fs::current_path(Folder) || Beyond.Headers || Beyond.Time)
      return std::nullopt;
    Add(Folder);
  }
  return Hash.final();
}
