//===- OwnFile.cpp - Where this code was loaded from ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/OwnFile.h"

#include <dlfcn.h>
#include <link.h>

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
