//===- Plugin.h - What the plugin's parts share ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_PLUGIN_PLUGIN_H
#define NVVMIFY_TOOLS_PLUGIN_PLUGIN_H

#include "nvvmify/Options.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/CodeGen.h"

namespace llvm {
class GlobalObject;
class Module;
class PassBuilder;
class TargetMachine;
class raw_pwrite_stream;
} // namespace llvm

namespace nvvmify::plugin {

/// What clang was asked to do, and tells no plugin.
struct Clang {
  /// Whether the output is IR, so that no code is generated.
  bool EmitsIR = false;
  /// The toolkit whose ptxas will read our PTX, if known.
  std::string CudaPath;
  /// Whether device code will be linked with that of other files.
  bool IsRelocatable = false;
  /// Whether the command line has -ffast-math or -Ofast, for host or device.
  bool NamesFastMath = false;

  /// Nothing if the host is another program.
  static const std::optional<Clang> &get();
};

/// The options in NVVMIFY_OPTIONS and on the command line.
llvm::Expected<Options> usersOptions();

/// Whether nvcc's defaults stand in for clang's, as clang.cfg asks.
bool isLikeNvcc();

/// Whether clang compiled \p M with -ffast-math.
bool hasFastMath(const llvm::Module &M);

/// Takes back what clang's fast math assumes and nvcc's does not: that there
/// are no NaNs, infinities or signed zeros, and that sums may be reordered.
void keepOnlyContraction(llvm::Module &M);

/// Answers the calls of __nvvm_reflect for which clang's answer is not ours.
void answerAsClang(llvm::Module &M);

/// What has the attribute `annotate(Mark)`, which is removed.
llvm::SetVector<llvm::GlobalObject *> takeMarked(llvm::Module &M,
                                                 llvm::StringRef Mark);

/// Gives the destructor of cuda::barrier the work that our header took from it.
void restoreBarrierDestructor(llvm::Module &M);

/// Gives the variables that like-nvcc.h marks as `__managed__` that meaning, in
/// device code or in host code.
void lowerManagedVariables(llvm::Module &M);

/// Has the launches in host code go through the runtime, so that they adapt.
void hookLaunches(llvm::Module &M);

/// Readies clang's optimizer for device code that libNVVM will compile.
void adaptClangPipeline(llvm::PassBuilder &PB);

/// Stands in for the NVPTX back end. Returns false for any other target.
bool generateCode(llvm::Module &M, llvm::TargetMachine &TM,
                  llvm::CodeGenFileType Type, llvm::raw_pwrite_stream &OS);

} // namespace nvvmify::plugin

#endif // NVVMIFY_TOOLS_PLUGIN_PLUGIN_H
