//===- StandIns.h - Generic IR for what only a GPU has --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_STANDINS_H
#define NVVMIFY_TOOLS_DEV_FUZZ_STANDINS_H

namespace llvm {
class Module;
} // namespace llvm

namespace fuzz {

/// Replaces libdevice calls, NVVM's arithmetic intrinsics and simple inline PTX
/// with generic IR of the same meaning. What has no stand-in stays.
void insertStandIns(llvm::Module &M);

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_STANDINS_H
