//===- Imports.cpp - Redirecting a library's calls ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Imports.h"

#include "llvm/ADT/ArrayRef.h"

#include <dlfcn.h>
#include <link.h>

using namespace llvm;

void nvvmify::redirectImport(void *Handle, StringRef Name, void *Replacement) {
  link_map *Library = nullptr;
  if (dlinfo(Handle, RTLD_DI_LINKMAP, static_cast<void *>(&Library)))
    return;
  auto Get = [&](Elf64_Sxword Tag) -> uintptr_t {
    for (const Elf64_Dyn *Entry = Library->l_ld; Entry->d_tag; ++Entry)
      if (Entry->d_tag == Tag)
        return Entry->d_un.d_val;
    return 0;
  };
  // The table of a library that binds lazily stays writable.
  if (Get(DT_FLAGS) & DF_BIND_NOW || Get(DT_FLAGS_1) & DF_1_NOW ||
      Get(DT_PLTREL) != DT_RELA || Get(DT_JMPREL) < Library->l_addr)
    return;

  const auto *Symbols = reinterpret_cast<const Elf64_Sym *>(Get(DT_SYMTAB));
  const auto *Names = reinterpret_cast<const char *>(Get(DT_STRTAB));
  for (const Elf64_Rela &Slot :
       ArrayRef(reinterpret_cast<const Elf64_Rela *>(Get(DT_JMPREL)),
                Get(DT_PLTRELSZ) / sizeof(Elf64_Rela)))
    if (Name == Names + Symbols[ELF64_R_SYM(Slot.r_info)].st_name)
      *reinterpret_cast<void **>(Library->l_addr + Slot.r_offset) = Replacement;
}
