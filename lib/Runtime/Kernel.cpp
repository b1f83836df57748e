//===- Kernel.cpp - Launching a kernel ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime/Adapter.h"
#include "Runtime/KernelImpl.h"
#include "Support/Errors.h"
#include "Support/Shape.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;
using cuda::FunctionAttribute;
using cuda::Result;

/// Beyond 48 KiB, a kernel must opt in.
Error Kernel::Impl::allowSharedMemory(const Driver &CUDA, unsigned Bytes) {
  if (Bytes <= SharedMemoryLimit.load(std::memory_order_acquire))
    return Error::success();
  std::lock_guard Lock(LimitMutex);
  constexpr auto Limit = FunctionAttribute::MaxDynamicSharedSize;
  int Allowed = 0;
  Result R = CUDA.FuncGetAttribute(&Allowed, Limit, Function);
  if (R == Result::Success && Bytes > static_cast<unsigned>(Allowed)) {
    Allowed = std::min<unsigned>(Bytes, INT_MAX);
    R = CUDA.FuncSetAttribute(Function, Limit, Allowed);
  }
  if (R != Result::Success)
    return CUDA.error(R,
                      "give kernel " + quote(Name) + " " + Twine(Bytes) +
                          " bytes of dynamic shared memory",
                      R == Result::InvalidValue
                          ? "with its static shared memory, that is more than "
                            "this GPU has for a block"
                          : "");
  SharedMemoryLimit.store(Allowed, std::memory_order_release);
  return Error::success();
}

static Result launchWithAttributes(const Driver &CUDA, CUfunc_st *Function,
                                   const LaunchConfig &Config,
                                   const void **Args) {
  SmallVector<cuda::LaunchAttribute, 2> Attributes;
  if (Config.Cooperative)
    Attributes.push_back({cuda::LaunchAttribute::Cooperative, {1}});
  if (std::optional<Dim3> Cluster = Config.Cluster) {
    Attributes.push_back({cuda::LaunchAttribute::ClusterDimension,
                          {Cluster->X, Cluster->Y, Cluster->Z}});
    constexpr unsigned PortableClusterSize = 8;
    // If the GPU has no larger clusters, the launch says so.
    if (volume(*Cluster) > PortableClusterSize)
      CUDA.FuncSetAttribute(
          Function, FunctionAttribute::NonPortableClusterSizeAllowed, 1);
  }
  cuda::LaunchConfig Launch{{Config.Grid.X, Config.Grid.Y, Config.Grid.Z},
                            {Config.Block.X, Config.Block.Y, Config.Block.Z},
                            Config.SharedMemory,
                            Config.On,
                            Attributes.data(),
                            static_cast<unsigned>(Attributes.size())};
  return CUDA.LaunchKernelEx(&Launch, Function, Args, nullptr);
}

Result nvvmify::launchOnce(CUfunc_st *Function, Merging How,
                           const LaunchConfig &Config,
                           ArrayRef<KernelArg> Args) {
  const Driver &CUDA = Driver::loaded();
  SmallVector<const void *, 32> Values;
  for (const KernelArg &Arg : Args)
    Values.push_back(Arg.Data);
  if (Config.Cluster || Config.Cooperative)
    return launchWithAttributes(CUDA, Function, Config, Values.data());
  if (How.Blocks > 1)
    Values.push_back(&extent(Config.Grid, How.Axis));
  Dim3 Grid = How.shrink(Config.Grid), Block = Config.Block;
  return CUDA.LaunchKernel(Function, Grid.X, Grid.Y, Grid.Z, Block.X, Block.Y,
                           Block.Z, Config.SharedMemory, Config.On,
                           Values.data(), nullptr);
}

/// The driver says little more than "invalid argument", so find the cause.
Error Kernel::Impl::explainRefusal(const Driver &CUDA, Result R,
                                   const LaunchConfig &Config) const {
  Dim3 Grid = Config.Grid, Cluster = Config.Cluster.value_or(Dim3());
  int MaxThreads = 0;
  CUDA.FuncGetAttribute(&MaxThreads, FunctionAttribute::MaxThreadsPerBlock,
                        Function);
  std::string Hint;
  if (!volume(Grid) || !volume(Config.Block) || !volume(Cluster))
    Hint = "no extent may be zero";
  else if (MaxThreads &&
           volume(Config.Block) > static_cast<unsigned>(MaxThreads))
    Hint = "its blocks can have at most " + itostr(MaxThreads) + " threads";
  else if (Grid.X % Cluster.X || Grid.Y % Cluster.Y || Grid.Z % Cluster.Z)
    Hint = "the grid must be a multiple of the cluster, " + Cluster.str();
  else if (R == Result::InvalidValue)
    Hint = "check the shape against the kernel's launch bounds and the GPU's "
           "limits";
  return CUDA.error(R,
                    "launch kernel " + quote(Name) + " with grid " +
                        Grid.str() + " and block " + Config.Block.str(),
                    Hint);
}

/// Holds later work in \p Waiting back until \p Other has done what it has now.
static Result waitFor(const Driver &CUDA, CUstream_st *Waiting,
                      CUstream_st *Other) {
  // A stream that is captured into a graph does no work now, and asking whether
  // it is done would spoil the capture.
  for (CUstream_st *Each : {Waiting, Other}) {
    int IsCapturing = 0;
    CUDA.StreamIsCapturing(Each, &IsCapturing);
    if (IsCapturing)
      return Result::Success;
  }
  Result R = CUDA.StreamQuery(Other);
  if (R != Result::NotReady)
    return R;

  CUctx_st *Context = nullptr;
  CUevent_st *Point = nullptr;
  if ((R = CUDA.StreamGetCtx(Other, &Context)) != Result::Success)
    return R;
  {
    ContextScope InOthers(Context);
    if ((R = CUDA.EventCreate(&Point, cuda::EventDisableTiming)) !=
        Result::Success)
      return R;
    R = CUDA.EventRecord(Point, Other);
  }
  if (R == Result::Success)
    R = CUDA.StreamWaitEvent(Waiting, Point, 0);
  CUDA.EventDestroy(Point);
  return R;
}

Error Kernel::Impl::launch(const LaunchConfig &Config,
                           ArrayRef<KernelArg> Args) {
  if (Signature)
    if (Error E = checkArguments(*Signature, Args))
      return E;
  if (Facts)
    if (Error E = Facts->check(Config, Args))
      return E;

  ContextScope CUDA(Context);
  if (Error E = allowSharedMemory(*CUDA, Config.SharedMemory))
    return E;
  for (CUstream_st *Other : Config.After)
    if (Result R = waitFor(*CUDA, Config.On, Other); R != Result::Success)
      return CUDA->error(R, "have kernel " + quote(Name) +
                                " wait for another stream");
  auto LaunchPlain = [&] {
    return launchOnce(Function, Facts ? Facts->merging() : Merging(), Config,
                      Args);
  };
  Result R = Adapts && !Config.Cluster && !Config.Cooperative
                 ? Adapts->launch(Config, Args, LaunchPlain)
                 : LaunchPlain();
  return R == Result::Success ? Error::success()
                              : explainRefusal(*CUDA, R, Config);
}

Error Kernel::launchWith(const LaunchConfig &Config,
                         ArrayRef<KernelArg> Args) const {
  return Self->launch(Config, Args);
}

const KernelInfo *Kernel::signature() const {
  return Self->Signature ? &*Self->Signature : nullptr;
}

CUfunc_st *Kernel::handle() const { return Self->Function; }

Expected<KernelAttributes> Kernel::attributes() const {
  ContextScope CUDA(Self->Context);
  KernelAttributes Info;
  for (auto [Key, Field] :
       {std::pair{FunctionAttribute::Registers, &Info.Registers},
        {FunctionAttribute::LocalSize, &Info.LocalMemory},
        {FunctionAttribute::SharedSize, &Info.StaticSharedMemory},
        {FunctionAttribute::ConstSize, &Info.ConstantMemory},
        {FunctionAttribute::MaxThreadsPerBlock, &Info.MaxThreadsPerBlock}}) {
    int Value = 0;
    if (Error E = CUDA->check(CUDA->FuncGetAttribute(&Value, Key, handle()),
                              "query kernel " + quote(Self->Name)))
      return E;
    *Field = Value;
  }
  return Info;
}

Expected<unsigned> Kernel::occupancy(unsigned BlockSize,
                                     unsigned SharedMemory) const {
  ContextScope CUDA(Self->Context);
  if (Error E = Self->allowSharedMemory(*CUDA, SharedMemory))
    return E;
  int Blocks = 0;
  if (Error E =
          CUDA->check(CUDA->OccupancyMaxActiveBlocks(&Blocks, handle(),
                                                     BlockSize, SharedMemory),
                      "find the occupancy of kernel " + quote(Self->Name)))
    return E;
  return Blocks;
}

Expected<unsigned> Kernel::suggestBlockSize(unsigned SharedMemory) const {
  ContextScope CUDA(Self->Context);
  if (Error E = Self->allowSharedMemory(*CUDA, SharedMemory))
    return E;
  int MinGrid = 0, BlockSize = 0;
  if (Error E = CUDA->check(
          CUDA->OccupancyMaxPotentialBlockSize(&MinGrid, &BlockSize, handle(),
                                               nullptr, SharedMemory, 0),
          "find a block size for kernel " + quote(Self->Name)))
    return E;
  return BlockSize;
}
