//===- Key.cpp - All on which a result depends ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cache/Key.h"
#include "Cache/Headers.h"
#include "Support/OptionTable.h"
#include "Toolkit/Driver.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace nvvmify;

std::optional<CacheKey> nvvmify::cacheKey(const Job &J, StringRef Build) {
  BLAKE3 Hash;
  auto AddNumber = [&](auto Number) {
    Hash.update(utostr(static_cast<uint64_t>(Number)) + ";");
  };
  auto Add = [&](StringRef Text) {
    AddNumber(Text.size());
    Hash.update(Text);
  };

  Add(NVVMIFY_VERSION);
  Add(Build);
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

  bool HasNVJitLink = false;
  for (Piece P : J.pieces()) {
    std::optional<Location> Where = expectedToOptional(locate(P, J.Opts));
    Add(Where ? Where->Identity : "");
    HasNVJitLink |= Where && P == Piece::NVJitLink;
  }
  if (J.needsLink() && !HasNVJitLink) {
    if (Error E = Driver::get().takeError()) {
      consumeError(std::move(E));
      return std::nullopt;
    }
    Add(fileIdentity(Driver::loaded().path()));
  }

  if (J.count(InputKind::CUDA)) {
    // NVRTC puts absolute paths into debug info.
    SmallString<128> Folder;
    if (sys::fs::current_path(Folder) || !forEachHeader(J, Add))
      return std::nullopt;
    Add(Folder);
  }
  return Hash.final();
}
