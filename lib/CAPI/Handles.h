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
#include "Support/Fork.h"

#include <atomic>
#include <functional>
#include <memory>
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
      table(ProcessLock(SharedState::Handles)).emplace(H, std::move(New));
      *Out = H;
      return llvm::Error::success();
    });
  }

  static llvm::Expected<std::shared_ptr<Object>> find(Handle H) {
    if (!H)
      return nullArgument(Object::Noun);
    ProcessLock Lock(SharedState::Handles);
    if (auto It = table(Lock).find(H); It != table(Lock).end())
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
    return getInfo(H, Out, &Object::Info);
  }

  /// \p Get is a field or a method of the object.
  template <typename Info, typename Member>
  static nvvmify_status getInfo(Handle H, const Info **Out, Member Get) {
    if (Out)
      *Out = nullptr;
    return call(H, [&](Object &O) -> llvm::Error {
      if (!Out)
        return nullArgument("place for the info");
      *Out = &std::invoke(Get, O);
      return llvm::Error::success();
    });
  }

  static nvvmify_status destroy(Handle H) {
    // The object goes once the lock is released, as that may wait for the GPU.
    return call(H, [&](Object &) -> llvm::Error {
      table(ProcessLock(SharedState::Handles)).erase(H);
      return llvm::Error::success();
    });
  }

private:
  using Table = std::unordered_map<Handle, std::shared_ptr<Object>>;

  static Table &table(const ProcessLock &) {
    // Never destroyed, as callers may destroy handles while the process exits.
    static Table &TheTable = *new Table;
    return TheTable;
  }
};

} // namespace nvvmify::capi

#endif // NVVMIFY_LIB_CAPI_HANDLES_H
