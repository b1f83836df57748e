//===- Library.cpp - Loading NVIDIA's libraries ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Toolkit/Library.h"
#include "Support/Errors.h"

#include "llvm/ADT/StringExtras.h"

#include <dlfcn.h>

using namespace llvm;
using namespace nvvmify;

std::string nvvmify::formatRelease(unsigned Release) {
  return utostr(Release / 1000) + "." + utostr(Release % 1000 / 10);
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
  Handle = dlopen(Where.Path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (!Handle)
    return Broken(dlerror());
  if (Error E = Bind())
    return E;
  return isComplete() ? Error::success() : Broken("it lacks " + Missing);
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
