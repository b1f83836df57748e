//===- Plugin.cpp - The plugin for opt, llc and clang ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"
#include "nvvmify/Pipeline.h"

#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;
using namespace nvvmify;

static void registerCallbacks(PassBuilder &PB) {
  registerPasses(PB);
  if (plugin::Clang::get())
    plugin::adaptClangPipeline(PB);
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "nvvmify", NVVMIFY_VERSION,
          registerCallbacks, plugin::generateCode};
}
