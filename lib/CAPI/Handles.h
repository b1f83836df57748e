//===- Handles.h - C handles that can't dangle ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A handle is a serial number that is never used again, and a table for each
// type maps it to its object. So a stale or mistyped handle is simply not
// found, and an object lives until the last call that uses it returns.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_CAPI_HANDLES_H
#define NVVMIFY_LIB_CAPI_HANDLES_H

#include "Status.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace nvvmify::capi {

inline std::atomic<uintptr_t> LastHandle = 0;

/// The table of \p Object, which has a Noun and names its C type as Handle.
template <typename Object> class Handles {
  using Handle = typename Object::Handle;

public:
  /// Stores in \p Out a handle for the object that \p Make gives, or else null.
  template <typename Fn> static nvvmify_status create(Handle *Out, Fn Make) {
    return guard([&]() -> llvm::Error {
      if (!Out)
        return nullArgument("place for the new " + Object::Noun);
      *Out = nullptr;
      auto Parts = Make();
      if (!Parts)
        return Parts.takeError();
      auto New = std::make_shared<Object>(std::move(*Parts));
      // The spacing keeps handles aligned, and above the addresses that
      // garbage collectors take for corruption.
      auto H = reinterpret_cast<Handle>(++LastHandle << 16);
      std::lock_guard Lock(table().Mutex);
      table().Objects.emplace(H, std::move(New));
      *Out = H;
      return llvm::Error::success();
    });
  }

  static llvm::Expected<std::shared_ptr<Object>> find(Handle H) {
    if (!H)
      return nullArgument(Object::Noun);
    std::lock_guard Lock(table().Mutex);
    auto It = table().Objects.find(H);
    if (It != table().Objects.end())
      return It->second;
    return fail(FailureKind::Usage,
                "the " + Object::Noun + " was destroyed, or never was one");
  }

  /// What \p Use makes of the object behind \p H: an Error or an Expected.
  template <typename Fn>
  static std::invoke_result_t<Fn, Object &> with(Handle H, Fn Use) {
    llvm::Expected<std::shared_ptr<Object>> Found = find(H);
    if (!Found)
      return Found.takeError();
    return Use(**Found);
  }

  /// As with(), for the whole of a C function.
  template <typename Fn> static nvvmify_status call(Handle H, Fn Use) {
    return guard([&] { return with(H, Use); });
  }

  template <typename Info>
  static nvvmify_status getInfo(Handle H, const Info **Out) {
    if (Out)
      *Out = nullptr;
    return call(H, [&](Object &O) -> llvm::Error {
      if (!Out)
        return nullArgument("place for the info");
      *Out = &O.Info;
      return llvm::Error::success();
    });
  }

  static nvvmify_status destroy(Handle H) {
    // The object goes once the lock is released, as that may wait for the GPU.
    return call(H, [&](Object &) -> llvm::Error {
      std::lock_guard Lock(table().Mutex);
      table().Objects.erase(H);
      return llvm::Error::success();
    });
  }

private:
  struct Table {
    std::mutex Mutex;
    std::unordered_map<Handle, std::shared_ptr<Object>> Objects;
  };

  static Table &table() {
    // Never destroyed, as callers may destroy handles while the process exits.
    static Table &TheTable = *new Table;
    return TheTable;
  }
};

} // namespace nvvmify::capi

#endif // NVVMIFY_LIB_CAPI_HANDLES_H
