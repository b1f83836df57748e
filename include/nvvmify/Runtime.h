//===- Runtime.h - Loading and launching ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every object is made in the calling thread's CUDA context. Where the thread
// has none, the first GPU's primary context becomes current, which is the one
// that the CUDA runtime, PyTorch and CuPy use. An object keeps to its context,
// and may then be used from any thread.
//
// Copies of an object share one resource, and the last of them frees it.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_RUNTIME_H
#define NVVMIFY_RUNTIME_H

#include "nvvmify/Artifact.h"
#include "nvvmify/Options.h"

#include "llvm/ADT/SmallVector.h"

#include <memory>
#include <type_traits>

// The types behind cuda.h's CUcontext, CUevent and so on.
struct CUctx_st;
struct CUevent_st;
struct CUfunc_st;
struct CUmod_st;
struct CUstream_st;

namespace nvvmify {

/// What a core dump leaves out. The values are those of
/// CUCoredumpGenerationFlags.
enum CoreDumpFlags : unsigned {
  CoreDumpSkipNonRelocatedImages = 1 << 0,
  CoreDumpSkipGlobalMemory = 1 << 1,
  CoreDumpSkipSharedMemory = 1 << 2,
  CoreDumpSkipLocalMemory = 1 << 3,
  CoreDumpSkipAbort = 1 << 4,
  CoreDumpSkipConstantMemory = 1 << 5,
};

/// A GPU, through one of its contexts.
class Device {
public:
  static llvm::Expected<unsigned> count();

  /// Where new objects are made.
  static llvm::Expected<Device> current();

  /// Makes the primary context of a GPU current on this thread.
  static llvm::Expected<Device> select(unsigned Ordinal);

  /// Has a fault write a core dump for cuda-gdb. Call it before anything in the
  /// process uses a GPU, since it acts only on contexts that are made later.
  /// The driver may then report success for a kernel that it has dumped.
  static llvm::Error enableCoreDump(llvm::StringRef Path);

  /// The same with CoreDumpFlags, to which CoreDumpSkipAbort is always added.
  /// Other flags, and asking for them, need a driver for CUDA 12.5.
  static llvm::Error enableCoreDump(llvm::StringRef Path, unsigned Flags);
  static llvm::Expected<unsigned> coreDumpFlags();

  unsigned ordinal() const { return Ordinal; }
  llvm::Expected<std::string> name() const;
  llvm::Expected<Arch> arch() const;

  /// The value of a CUdevice_attribute.
  llvm::Expected<int> attribute(int Attribute) const;

  /// Waits for all work in the context, and reports any kernel's fault.
  llvm::Error synchronize() const;

  CUctx_st *handle() const { return Context; }

private:
  Device(CUctx_st *Context, unsigned Ordinal)
      : Context(Context), Ordinal(Ordinal) {}

  CUctx_st *Context;
  unsigned Ordinal;
};

class Event;

/// A queue of work. Functions take a raw CUstream or cudaStream_t, to which a
/// Stream converts; null is the default stream.
class Stream {
public:
  /// A \p NonBlocking stream doesn't wait for the default stream.
  static llvm::Expected<Stream> create(bool NonBlocking = false);

  /// Uses, without owning it, a stream of the current context.
  static llvm::Expected<Stream> borrow(CUstream_st *Handle);

  llvm::Error synchronize() const;
  llvm::Expected<bool> isDone() const;

  /// Holds later work back until \p E has happened.
  llvm::Error wait(const Event &E) const;

  CUstream_st *handle() const { return Handle.get(); }
  operator CUstream_st *() const { return handle(); }

private:
  Stream(CUctx_st *Context, std::shared_ptr<CUstream_st> Handle)
      : Context(Context), Handle(std::move(Handle)) {}

  CUctx_st *Context;
  std::shared_ptr<CUstream_st> Handle;
};

/// A point in a stream.
class Event {
public:
  static llvm::Expected<Event> create();

  llvm::Error record(CUstream_st *On = nullptr) const;
  llvm::Error synchronize() const;
  llvm::Expected<bool> isDone() const;

  /// Waits for this event, and gives the GPU's time since \p Start.
  llvm::Expected<double> secondsSince(const Event &Start) const;

  CUevent_st *handle() const { return Handle.get(); }

private:
  Event(CUctx_st *Context, std::shared_ptr<CUevent_st> Handle)
      : Context(Context), Handle(std::move(Handle)) {}

  CUctx_st *Context;
  std::shared_ptr<CUevent_st> Handle;
};

/// A place for managed memory is a GPU's ordinal, or this.
inline constexpr int HostLocation = -1;

enum class MemoryKind { Unregistered, PinnedHost, Device, Managed };

/// What the driver knows of an address, whoever allocated it.
struct PointerAttributes {
  MemoryKind Kind = MemoryKind::Unregistered;
  /// The GPU and the allocation. They are zero for unregistered memory.
  unsigned Ordinal = 0;
  uint64_t Base = 0;
  uint64_t Size = 0;

  static llvm::Expected<PointerAttributes> get(uint64_t Address);

  /// These are about the physical memory behind an address, and fail for one
  /// that is unregistered. The last needs a driver for CUDA 12.8.
  static llvm::Expected<uint64_t> mappingBase(uint64_t Address);
  static llvm::Expected<uint64_t> mappingSize(uint64_t Address);
  static llvm::Expected<uint64_t> memoryBlockID(uint64_t Address);
  static llvm::Expected<bool> allowsHardwareDecompression(uint64_t Address);
};

/// The values are those of CUmem_advise.
enum class Advice {
  SetReadMostly = 1,
  UnsetReadMostly,
  SetPreferredLocation,
  UnsetPreferredLocation,
  SetAccessedBy,
  UnsetAccessedBy,
};

/// What holds for all pages of a range of managed memory.
struct RangeAttributes {
  bool ReadMostly = false;
  std::optional<int> PreferredLocation;
  std::optional<int> LastPrefetchLocation;
  std::vector<int> AccessedBy;
};

/// A place for managed memory, as CUmemLocation tells it.
struct ManagedLocation {
  enum Kind { None, GPU, Host, HostNUMA, CurrentHostNUMA } Type = None;
  /// The ordinal of a GPU, or the number of a NUMA node.
  int ID = 0;
};

/// A range of device or managed memory. Sizes and offsets are in bytes.
class Buffer {
public:
  /// The contents start undefined.
  static llvm::Expected<Buffer> allocate(size_t Size);
  static llvm::Expected<Buffer> allocateManaged(size_t Size);

  /// A new buffer with a copy of \p Values.
  template <typename T>
  static llvm::Expected<Buffer> copyOf(llvm::ArrayRef<T> Values) {
    static_assert(std::is_trivially_copyable_v<T>);
    llvm::Expected<Buffer> Result = allocate(Values.size() * sizeof(T));
    if (Result)
      if (llvm::Error E = Result->write(Values.data(), Result->size()))
        return E;
    return Result;
  }

  /// A part of this buffer, which keeps the whole alive.
  llvm::Expected<Buffer> slice(size_t Offset, size_t Bytes) const;

  /// These act on the start of the buffer after the stream's earlier work, and
  /// return when they are done.
  llvm::Error write(const void *From, size_t Bytes,
                    CUstream_st *On = nullptr) const;
  llvm::Error read(void *To, size_t Bytes, CUstream_st *On = nullptr) const;

  /// As many whole values as the buffer holds.
  template <typename T> llvm::Expected<std::vector<T>> read() const {
    static_assert(std::is_trivially_copyable_v<T>);
    std::vector<T> Values(Size / sizeof(T));
    if (llvm::Error E = read(Values.data(), Values.size() * sizeof(T)))
      return E;
    return Values;
  }

  /// Queues setting every byte.
  llvm::Error fill(uint8_t Byte, CUstream_st *On = nullptr) const;

  /// For managed memory, the address for the host to use; otherwise null.
  void *hostPointer() const;

  /// These are for managed memory.
  llvm::Error advise(Advice What, int Location = HostLocation) const;
  llvm::Error prefetch(int Location, CUstream_st *On = nullptr) const;
  llvm::Expected<RangeAttributes> rangeAttributes() const;

  /// So are these, which need a driver for CUDA 12.2.
  llvm::Expected<ManagedLocation> preferredLocation() const;
  llvm::Expected<ManagedLocation> lastPrefetchLocation() const;

  size_t size() const { return Size; }

  /// The CUdeviceptr.
  uint64_t handle() const { return Address; }

private:
  friend class KernelArg;
  friend class LoadedModule;

  Buffer() = default;
  static llvm::Expected<Buffer> create(size_t Size, bool Managed);

  CUctx_st *Context = nullptr;
  std::shared_ptr<const void> Owner;
  uint64_t Address = 0;
  size_t Size = 0;
  bool Managed = false;
};

/// Refers to the value of an argument, which must outlive it: a Buffer, a
/// pointer, a number, a texture object, a tensor map or any other plain struct.
class KernelArg {
public:
  KernelArg(const void *Data, size_t Size,
            ParameterKind Kind = ParameterKind::Aggregate)
      : Data(Data), Size(Size), Kind(Kind) {}

  KernelArg(const Buffer &B)
      : KernelArg(&B.Address, 8, ParameterKind::Pointer) {}

  template <typename T>
  KernelArg(const T &Value) : KernelArg(&Value, sizeof(T), kindOf<T>()) {
    static_assert(std::is_trivially_copyable_v<T>,
                  "a kernel gets the bytes of its arguments");
  }

  const void *Data;
  size_t Size;
  /// An Aggregate is just bytes, and suits any parameter of its size.
  ParameterKind Kind;

private:
  template <typename T> static constexpr ParameterKind kindOf() {
    if (std::is_pointer_v<T> || std::is_null_pointer_v<T>)
      return ParameterKind::Pointer;
    if (std::is_integral_v<T> || std::is_enum_v<T>)
      return ParameterKind::Integer;
    return std::is_floating_point_v<T> ? ParameterKind::Float
                                       : ParameterKind::Aggregate;
  }
};

/// Checks the number, sizes and kinds of arguments, as every launch does. This
/// needs no GPU.
llvm::Error checkArguments(const KernelInfo &Signature,
                           llvm::ArrayRef<KernelArg> Args);

struct LaunchConfig {
  LaunchConfig(Dim3 Grid = {}, Dim3 Block = {}, unsigned SharedMemory = 0,
               CUstream_st *On = nullptr)
      : Grid(Grid), Block(Block), SharedMemory(SharedMemory), On(On) {}

  /// In blocks, also with clusters.
  Dim3 Grid;
  Dim3 Block;
  /// Dynamic shared memory in bytes, up to all that the GPU has.
  unsigned SharedMemory;
  CUstream_st *On;
  std::optional<Dim3> Cluster;
  /// Keep all blocks resident, so that the whole grid can synchronize.
  bool Cooperative = false;
  /// Other streams, whose work so far the kernel waits for.
  llvm::SmallVector<CUstream_st *, 2> After;
};

/// What a kernel uses. Sizes are in bytes.
struct KernelAttributes {
  unsigned Registers = 0;
  /// Spills and the stack frame of one thread.
  unsigned LocalMemory = 0;
  unsigned StaticSharedMemory = 0;
  unsigned ConstantMemory = 0;
  unsigned MaxThreadsPerBlock = 0;
};

/// A kernel, which keeps its module loaded.
class Kernel {
public:
  /// Queues a launch. It is refused if the arguments don't suit the signature,
  /// or if it contradicts what the kernel was specialized for.
  llvm::Error launchWith(const LaunchConfig &Config,
                         llvm::ArrayRef<KernelArg> Args) const;

  template <typename... Ts>
  llvm::Error launch(const LaunchConfig &Config, const Ts &...Args) const {
    return launchWith(Config, {KernelArg(Args)...});
  }

  /// From the Artifact, else from the driver, which has offsets and sizes but
  /// no types. Null if neither knows: the driver does from CUDA 12.4.
  const KernelInfo *signature() const;

  llvm::Expected<KernelAttributes> attributes() const;

  /// How many such blocks one multiprocessor runs at once.
  llvm::Expected<unsigned> occupancy(unsigned BlockSize,
                                     unsigned SharedMemory = 0) const;

  /// The block size that gives the highest occupancy.
  llvm::Expected<unsigned> suggestBlockSize(unsigned SharedMemory = 0) const;

  CUfunc_st *handle() const;

private:
  friend class LoadedModule;
  class Impl;

  explicit Kernel(std::shared_ptr<Impl> Self) : Self(std::move(Self)) {}

  std::shared_ptr<Impl> Self;
};

/// What to do with kernels that were compiled with the option `adapt`.
enum class AdaptMode {
  /// Watch launches, compile variants in the background, and keep what wins.
  On,
  Off,
  /// Use the choices of earlier runs, and make none.
  Remembered,
  /// Have a launch wait until its choice is made.
  Tune,
};

struct LoadOptions {
  /// These are for the driver's compiler, which acts on PTX.
  std::optional<unsigned> OptLevel;
  std::optional<unsigned> MaxRegisters;
  std::optional<unsigned> MaxThreadsPerBlock;
  std::optional<unsigned> MinBlocksPerSM;
  /// Let the three limits above overrule a kernel's own directives.
  std::optional<bool> OverrideDirectives;
  std::optional<bool> PositionIndependent;
  std::optional<bool> Debug;
  std::optional<bool> LineInfo;
  std::optional<bool> Verbose;

  /// NVVMIFY_ADAPT gives the default, and its "off" overrules this.
  std::optional<AdaptMode> Adapt = {};
  /// A file of choices, which a tuning run writes and other runs read.
  /// NVVMIFY_CHOICES gives the default.
  std::string Choices = {};
  /// Where variants find CUDA and the cache. Of these, only cache, cache-dir,
  /// cache-limit, cuda-path, site-packages and timeout matter.
  Options Host = {};

  /// Sets an option from text: "max-threads-per-block=128", "debug",
  /// "no-position-independent", "adapt=tune" or "cache-dir=here".
  llvm::Error set(llvm::StringRef Setting);
};

/// Code on a GPU. Loading runs its constructors, and unloading its destructors.
class LoadedModule {
public:
  /// Loads a cubin, PTX or a fatbin.
  static llvm::Expected<LoadedModule> load(const Artifact &Compiled,
                                           const LoadOptions &Opts = {});
  static llvm::Expected<LoadedModule> load(llvm::StringRef Image,
                                           const LoadOptions &Opts = {});

  /// These take the name that the input had.
  llvm::Expected<Kernel> kernel(llvm::StringRef Name) const;
  llvm::Expected<Buffer> global(llvm::StringRef Name) const;

  /// Sorted. Drivers before CUDA 12.4 can't add to what an Artifact lists.
  std::vector<std::string> kernelNames() const;

  /// What the driver's compiler logged, and the wall time that it took.
  llvm::StringRef log() const;
  double jitSeconds() const;

  /// Waits for the compiles and the timings that the launches since the last
  /// call ask for. Says whether their choices are made, or need more launches.
  /// It fails if a tuning run could not write its file.
  llvm::Expected<bool> settle() const;

  /// For people: the facts, variants and gains of each kernel that adapts and
  /// has been looked up, and what stood in the way.
  std::string adaptReport() const;

  CUmod_st *handle() const;

private:
  struct Impl;

  explicit LoadedModule(std::shared_ptr<Impl> Self) : Self(std::move(Self)) {}

  std::shared_ptr<Impl> Self;
};

} // namespace nvvmify

#endif // NVVMIFY_RUNTIME_H
