//===- Route.h - The ways from a case to its results ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_ROUTE_H
#define NVVMIFY_TOOLS_DEV_FUZZ_ROUTE_H

#include "Case.h"

#include "nvvmify/Runtime.h"

namespace fuzz {

/// How to compile a case, and where to run it.
struct Route {
  enum Destination {
    /// Interpret the bitcode that libNVVM would get.
    CPU,
    /// Compile, and count the volatile accesses.
    PTX,
    /// Compile and assemble, but run nothing.
    Cubin,
    GPU,
  };

  /// Reads "cpu", "ptx", "cubin" or "gpu", and then any of "+modern", "+sm75",
  /// "+O0", "+lto", "+jit", "+apart", "+g", "+coarsen" and "+vector".
  static llvm::Expected<Route> parse(llvm::StringRef Text);

  std::string Name;
  Destination Where = CPU;
  /// Compile for sm_100, which libNVVM reads with its modern reader.
  bool Modern = false;
  /// Compile for sm_75, which leaves the most to be expanded in IR.
  bool Oldest = false;
  bool Unoptimized = false;
  bool LTO = false;
  /// Have the driver assemble the PTX.
  bool JIT = false;
  /// Compile each module but the first on its own, to PTX or for LTO to LTO-IR.
  bool Apart = false;
  /// Make up debug info, and compile with -g.
  bool Debug = false;
  /// Merge blocks, or threads. A kernel that is refused for that is skipped.
  bool Coarsen = false, Vector = false;
  /// If not empty, the `opt` of LLVM 7, which verifies the bitcode.
  std::string Verifier;
  /// What the route itself does not set.
  nvvmify::Options Opts;
};

/// A case that has been compiled for a route, and loaded.
class Executable {
public:
  /// Fails with an unsupported Fault if the code is too new for the GPU.
  static llvm::Expected<Executable> build(const llvm::Module &M, Launch Grid,
                                          const Route &R);

  /// The results of a kernel for the first \p Rounds inputs.
  llvm::Expected<std::vector<Words>> run(llvm::StringRef Kernel, Launch Grid,
                                         unsigned Rounds) const;

  llvm::StringRef ptx() const { return PTX; }

private:
  std::string PTX;
  llvm::StringMap<unsigned> Merged;
  std::unique_ptr<llvm::Module> Written;
  std::optional<nvvmify::LoadedModule> Loaded;
};

/// Whether a kernel's fault has spoilt this process's CUDA context for good.
bool isGPULost();

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_ROUTE_H
