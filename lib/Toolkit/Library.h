//===- Library.h - Loading NVIDIA's libraries -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TOOLKIT_LIBRARY_H
#define NVVMIFY_LIB_TOOLKIT_LIBRARY_H

#include "Support/Fork.h"
#include "Support/Imports.h"
#include "Toolkit/Discovery.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <memory>

namespace nvvmify {

/// A CUDA release as CUDA_VERSION spells it, 12040, in the form "12.4".
std::string formatRelease(unsigned Release);

constexpr unsigned makeRelease(unsigned Major, unsigned Minor) {
  return Major * 1000 + Minor * 10;
}

/// What a call into a library gave. A failure is not yet an llvm::Error, since
/// the caller knows more about the inputs, and so can explain it better.
struct Reply {
  /// The library's status code, which is 0 for success.
  int Status = 0;
  std::string Output;
  std::string Log;
  /// Of a linker, Log in its two parts.
  LinkerLogs Parts = {};
};

/// One of the toolkit's shared libraries. It stays loaded for good: none of
/// them is safe to unload.
class Library {
public:
  const Location &location() const { return Where; }

  /// The libraries read some variables only once. This says whether they have
  /// been used under more than one libraryEnvironment.
  static bool sawEnvironmentChange();

protected:
  /// Loads the piece's file if it is new, and has T::bind look up its
  /// functions.
  template <typename T>
  static llvm::Expected<const T &> load(Piece P, const Options &Opts) {
    llvm::Expected<Location> Where = locate(P, Opts);
    if (!Where)
      return Where.takeError();
    ProcessLock Guard(SharedState::Libraries);
    static auto &Loaded = *new std::map<std::string, std::unique_ptr<T>>;
    noteEnvironment();
    std::unique_ptr<T> &Slot = Loaded[Where->Path + '\0' + Where->Identity];
    if (!Slot) {
      auto New = std::make_unique<T>();
      if (llvm::Error E = New->open(P, *Where, [&] { return New->bind(); }))
        return E;
      Slot = std::move(New);
    }
    keepLocation(P, Opts, *Where);
    return *Slot;
  }

  /// Has the library call \p Replacement for the function \p Name.
  template <typename T> void redirect(llvm::StringRef Name, T *Replacement) {
    redirectImport(Handle, Name, reinterpret_cast<void *>(Replacement));
  }

  void *lookUp(const llvm::Twine &Name) const;

  /// Sets \p Pointer to a function without which the library is of no use.
  template <typename T> void require(T *&Pointer, const llvm::Twine &Name) {
    Pointer = reinterpret_cast<T *>(lookUp(Name));
    AnyFunction = reinterpret_cast<void *>(Pointer);
    if (!Pointer && Missing.empty())
      Missing = Name.str();
  }

  /// Whether every required function was there.
  bool isComplete() const { return Missing.empty(); }

  static std::vector<const char *>
  cStrings(llvm::ArrayRef<std::string> Strings);

  /// The two functions by which these libraries hand out a buffer.
  struct Getter {
    int (*Size)(void *, size_t *) = nullptr;
    int (*Get)(void *, char *) = nullptr;

    std::string bytes(void *Handle) const;
    std::string text(void *Handle) const;
  };

private:
  static void noteEnvironment();
  llvm::Error open(Piece P, const Location &Where,
                   llvm::function_ref<llvm::Error()> Bind);

  Location Where;
  void *Handle = nullptr, *AnyFunction = nullptr;
  std::string Missing;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_TOOLKIT_LIBRARY_H
