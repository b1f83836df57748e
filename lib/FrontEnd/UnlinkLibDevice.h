//===- UnlinkLibDevice.h - Calls in place of copies of libdevice ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FRONTEND_UNLINKLIBDEVICE_H
#define NVVMIFY_LIB_FRONTEND_UNLINKLIBDEVICE_H

#include "Transforms/Pipeline.h"

namespace nvvmify {

/// Turns the untouched copies of libdevice's functions into declarations.
void unlinkLibDevice(llvm::ArrayRef<ModuleToLink> Modules, const Context &Ctx);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FRONTEND_UNLINKLIBDEVICE_H
