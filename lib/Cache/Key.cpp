//===- Key.cpp - All on which a result depends ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cache/Key.h"
#include "Cache/Headers.h"
#include "Support/OptionTable.h"
#include "Toolkit/Driver.h"
#include "Worker/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace nvvmify;

std::vector<Piece> nvvmify::piecesFor(const Job &J) {
  std::vector<Piece> Pieces;
  if (J.count(InputKind::IR) &&
      (J.What == Action::Verify ||
       (J.Output != OutputKind::LLVM && J.Output != OutputKind::NVVM)))
    Pieces = {Piece::NVVM, Piece::LibDevice};
  if (J.count(InputKind::CUDA))
    Pieces.push_back(Piece::NVRTC);
  if (J.needsLink() && J.Opts.Backend != LinkerBackend::Driver)
    Pieces.push_back(Piece::NVJitLink);
  if (J.Output == OutputKind::Fatbin)
    Pieces.push_back(Piece::NVFatbin);
  return Pieces;
}

/// Tells one build of nvvmify from another of the same version.
static std::string buildIdentity(const Options &Opts) {
  if (Opts.Isolate.value_or(false))
    return fileIdentity(expectedToOptional(findWorker()).value_or(""));
  static const std::string &Own = *new std::string(fileIdentity(ownFile()));
  return Own;
}

std::optional<CacheKey> nvvmify::cacheKey(const Job &J) {
  BLAKE3 Hash;
  auto AddNumber = [&](auto Number) {
    Hash.update(utostr(static_cast<uint64_t>(Number)) + ";");
  };
  auto Add = [&](StringRef Text) {
    AddNumber(Text.size());
    Hash.update(Text);
  };

  Add(NVVMIFY_VERSION);
  Add(buildIdentity(J.Opts));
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
  for (Piece P : piecesFor(J)) {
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
