//===- Adapter.h - A kernel that is compiled for its launches -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This carries out the Policy. Adapter.cpp has the way of a launch,
// Variants.cpp compiles and loads, and Remember.cpp deals with what outlasts
// the process.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_RUNTIME_ADAPTER_H
#define NVVMIFY_LIB_RUNTIME_ADAPTER_H

#include "Adapt/Policy.h"
#include "Cache/Key.h"
#include "Toolkit/Driver.h"
#include "nvvmify/Runtime.h"

#include "llvm/Support/JSON.h"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace nvvmify {

/// What the load options and the environment ask of a module's kernels.
struct AdaptSettings {
  static llvm::Expected<AdaptSettings> resolve(const LoadOptions &Opts);

  AdaptMode Mode = AdaptMode::On;
  std::string ChoicesPath;
  llvm::json::Object Choices;
  Options Host;
  /// Why the above could not be resolved, for a caller that can't say so.
  std::string Problem;
};

llvm::Expected<AdaptMode> parseAdaptMode(llvm::StringRef Text);

/// Lets a thread use the driver while another captures a graph.
class BesideCaptures {
public:
  BesideCaptures() { Driver::loaded().ThreadExchangeStreamCaptureMode(&Mode); }
  BesideCaptures(const BesideCaptures &) = delete;
  BesideCaptures &operator=(const BesideCaptures &) = delete;
  ~BesideCaptures() { Driver::loaded().ThreadExchangeStreamCaptureMode(&Mode); }

private:
  int Mode = cuda::CaptureModeRelaxed;
};

/// Reads a variable that the compiler has put beside a kernel. It is empty if
/// there is none.
llvm::Expected<std::string> readBeside(CUmod_st *Module,
                                       const llvm::Twine &Symbol);

class Adapter : public std::enable_shared_from_this<Adapter> {
public:
  struct PlainKernel {
    CUctx_st *Context;
    CUmod_st *Module;
    CUfunc_st *Function;
    std::string Symbol;
    /// Given if the context may be reset while we hold its events.
    std::optional<uint64_t> ContextID = std::nullopt;
  };

  /// \p Embedded is what the kernel's ProfilePrefix variable holds.
  static std::shared_ptr<Adapter> create(PlainKernel Plain,
                                         llvm::StringRef Embedded,
                                         const AdaptSettings &Settings);

  Adapter(PlainKernel Plain, Profile P, Hardware GPU)
      : Plain(std::move(Plain)), Learned(std::move(P), GPU) {}

  /// Launches the plain kernel or a variant, once. The context is current.
  /// \p LaunchPlain does all that is not timed or varied, and so is the one to
  /// meet each error.
  cuda::Result launch(const LaunchConfig &Config,
                      llvm::ArrayRef<KernelArg> Args,
                      llvm::function_ref<cuda::Result()> LaunchPlain);

  const Profile &profile() const { return Learned.profile(); }

  llvm::Expected<bool> settle();
  std::string report();

  /// Stores what has been learned, and ends all work in the background.
  /// Returns false if that was done before.
  bool close();
  /// After that, frees what the variants take.
  void unload();

private:
  using CaseRef = std::shared_ptr<Case>;
  using Lock = std::unique_lock<std::mutex>;

  struct Timing {
    CaseRef Of;
    Policy::Choice Made;
    uint64_t Blocks = 0;
    CUevent_st *Start = nullptr, *End = nullptr;
  };
  static constexpr size_t MaxTimings = 64;

  bool hasContext() const;
  bool plainAccepts(const LaunchConfig &Config) const;
  // Those that take a Lock may release it for a while.
  std::optional<Observation> observe(const LaunchConfig &Config,
                                     llvm::ArrayRef<KernelArg> Args);
  cuda::Result run(Lock &Held, const CaseRef &C, Policy::Choice Made,
                   const LaunchConfig &Config, llvm::ArrayRef<KernelArg> Args);
  void readConstants();
  void collectTimes();
  void awaitTimes(Lock &Held);
  void tune(Lock &Held, const CaseRef &C, const Observation &Launch,
            const LaunchConfig &Config, llvm::ArrayRef<KernelArg> Args);

  void compileInBackground(const CaseRef &C);
  void compileAll(Lock &Held, const CaseRef &C);
  void compile(Lock &Held, Case &C, unsigned Index);
  llvm::Expected<CUfunc_st *> load(llvm::StringRef Code, unsigned &Registers,
                                   std::vector<Reach> *Reaches = nullptr);
  void abandon(Case &C, unsigned Index, llvm::Error Why);

  void recall(const AdaptSettings &Settings);
  llvm::Error store();

  const PlainKernel Plain;
  AdaptMode Mode = AdaptMode::On;
  std::string Bitcode, ChoicesPath;
  /// For compiling variants.
  Options Opts;
  CacheKey Key = {};
  const pid_t Process = getpid();

  /// Guards all below it.
  std::mutex Mutex;
  Policy Learned;
  std::vector<std::string> Notes;
  std::optional<std::pair<unsigned, unsigned>> Overlap;
  /// IR that defines the known constants, its hash, and when that was so.
  std::string Contents;
  uint64_t ContentsHash = 0, ContentsVersion = 0;
  std::deque<Timing> Timings;
  std::vector<CUevent_st *> FreeEvents;
  /// The unsettled cases that have been launched since settle().
  std::vector<CaseRef> Open;
  bool HasBackgroundJob = false, HasLaunched = false;
  /// Whether the latest settle() found all settled, and stored it.
  bool IsStored = false;
  std::condition_variable Progress;

  /// Held while a variant is loaded, which must not outlast the plain module.
  std::mutex LoadMutex;
  std::atomic<bool> IsClosed = false;
  std::vector<CUmod_st *> Modules;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_RUNTIME_ADAPTER_H
