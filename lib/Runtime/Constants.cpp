//===- Constants.cpp - What constant memory is known to hold --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime/Constants.h"
#include "Runtime/Adapter.h"
#include "Runtime/LaunchMemory.h"
#include "Support/Fork.h"

#include "llvm/ADT/bit.h"

using namespace llvm;
using namespace nvvmify;

namespace {
struct Mirror {
  std::string Bytes;
  unsigned Changes = 0;
  const void *Owner = nullptr;
};
} // namespace

static std::atomic<uint64_t> Version;

static std::map<ConstantID, Mirror> &mirrors(const ProcessLock &) {
  static auto *All = new std::map<ConstantID, Mirror>;
  return *All;
}

void nvvmify::noteConstantWrite(ConstantID Variable, const void *Owner,
                                size_t Size, size_t Offset,
                                std::optional<StringRef> Bytes) {
  // A variable that keeps changing is not worth following.
  constexpr unsigned MaxChanges = 64;
  ProcessLock Guard(SharedState::Launches);
  auto [It, IsNew] = mirrors(Guard).try_emplace(Variable);
  Mirror &M = It->second;
  M.Owner = Owner;
  if (IsNew && Bytes) {
    // The bytes that this write leaves alone have never changed.
    M.Bytes.resize(Size);
    if (BesideCaptures Allowed;
        Bytes->size() != Size &&
        copyAside(bit_cast<uint64_t>(M.Bytes.data()), Variable.second, Size) !=
            cuda::Result::Success)
      M.Bytes.clear();
  }
  if (M.Bytes.empty() ||
      (!IsNew &&
       Bytes == StringRef(M.Bytes).substr(Offset, Bytes.value_or("").size())))
    return;
  if (Bytes && Offset + Bytes->size() <= M.Bytes.size() &&
      ++M.Changes <= MaxChanges)
    M.Bytes.replace(Offset, Bytes->size(), *Bytes);
  else
    M.Bytes.clear();
  ++Version;
}

void nvvmify::forgetConstants(const void *Owner) {
  ProcessLock Guard(SharedState::Launches);
  for (auto &[Variable, M] : make_early_inc_range(mirrors(Guard)))
    if (M.Owner == Owner)
      mirrors(Guard).erase(ConstantID(Variable));
  ++Version;
}

std::string nvvmify::constantContents(ConstantID Variable) {
  ProcessLock Guard(SharedState::Launches);
  auto It = mirrors(Guard).find(Variable);
  return It == mirrors(Guard).end() ? "" : It->second.Bytes;
}

uint64_t nvvmify::constantsVersion() { return Version; }
