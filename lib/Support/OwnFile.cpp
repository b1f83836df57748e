//===- OwnFile.cpp - Where this code was loaded from ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/OwnFile.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>
#include <link.h>

using namespace llvm;
using namespace nvvmify;

std::string nvvmify::fileHolding(const void *Address) {
  Dl_info Info = {};
  link_map *Map = nullptr;
  // The main program is the object without a name.
  if (dladdr1(Address, &Info, reinterpret_cast<void **>(&Map),
              RTLD_DL_LINKMAP) &&
      Map->l_name[0])
    return Map->l_name;
  return "/proc/self/exe";
}

std::string nvvmify::ownFile() {
  static const char Anchor = 0;
  return fileHolding(&Anchor);
}

const std::string &nvvmify::ownFolder() {
  static const std::string &Folder = *[] {
    SmallString<128> File;
    std::ignore = sys::fs::real_path(ownFile(), File);
    return new std::string(sys::path::parent_path(File));
  }();
  return Folder;
}

// A fork must not interrupt the first call, and the file's name may be
// relative.
[[maybe_unused]] static const std::string &FolderAtLoad = ownFolder();
