//===- Library.cpp - Loading NVIDIA's libraries ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Toolkit/Library.h"
#include "Support/Errors.h"
#include "Toolkit/Environment.h"

#include "llvm/ADT/StringExtras.h"

#include <atomic>
#include <dlfcn.h>

using namespace llvm;
using namespace nvvmify;

std::string nvvmify::formatRelease(unsigned Release) {
  return utostr(Release / 1000) + "." + utostr(Release % 1000 / 10);
}

static std::atomic<bool> EnvironmentChanged;

void Library::noteEnvironment() {
  static const auto &First = *new auto(libraryEnvironment());
  if (libraryEnvironment() != First)
    EnvironmentChanged = true;
}

bool Library::sawEnvironmentChange() { return EnvironmentChanged; }

/// The loader takes a name that it knows for the library that it has, even if
/// the file has since been replaced. Under another spelling it looks at the
/// file, and loads that unless it has it already.
static void *openCurrentFile(std::string Path) {
  constexpr int Mode = RTLD_LAZY | RTLD_LOCAL;
  static unsigned Respelled = 0;
  if (dlopen(Path.c_str(), Mode | RTLD_NOLOAD))
    Path.insert(Path.rfind('/'), ++Respelled, '/');
  return dlopen(Path.c_str(), Mode);
}

Error Library::open(Piece P, const Location &Found,
                    function_ref<Error()> Bind) {
  Where = Found;
  auto Broken = [&](const Twine &Cause) {
    return fail(FailureKind::Toolkit,
                "can't load " + pieceName(P) + " from " + quote(Where.Path) +
                    " (" + Where.FoundBy + "): " + Cause,
                "reinstall it, or choose another toolkit with --cuda-path");
  };
  Handle = openCurrentFile(Where.Path);
  if (!Handle)
    return Broken(dlerror());
  watchForExit();
  if (fileIdentity(Where.Path) != Where.Identity)
    return Broken("it was replaced just now");
  if (Error E = Bind())
    return E;
  if (!isComplete())
    return Broken("it lacks " + Missing);
  shieldFromExit(Handle, AnyFunction);
  return Error::success();
}

void *Library::lookUp(const Twine &Name) const {
  return dlsym(Handle, Name.str().c_str());
}

std::vector<const char *> Library::cStrings(ArrayRef<std::string> Strings) {
  std::vector<const char *> Pointers;
  for (const std::string &String : Strings)
    Pointers.push_back(String.c_str());
  return Pointers;
}

std::string Library::Getter::bytes(void *Handle) const {
  size_t Count = 0;
  if (Size(Handle, &Count) || !Count)
    return "";
  // Some versions write a NUL beyond the size that they gave.
  std::string Buffer(Count + 1, '\0');
  Buffer.resize(Get(Handle, Buffer.data()) ? 0 : Count);
  return Buffer;
}

std::string Library::Getter::text(void *Handle) const {
  std::string Text = bytes(Handle);
  erase(Text, '\0');
  return Text;
}
