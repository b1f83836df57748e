//===- DriverTypes.h - What we need of cuda.h -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TOOLKIT_DRIVERTYPES_H
#define NVVMIFY_LIB_TOOLKIT_DRIVERTYPES_H

#include <cstddef>
#include <cstdint>

struct CUarray_st;
struct CUctx_st;
struct CUevent_st;
struct CUfunc_st;
struct CUlinkState_st;
struct CUmod_st;
struct CUstream_st;

namespace nvvmify::cuda {

enum class Result : int {
  Success = 0,
  InvalidValue = 1,
  StubLibrary = 34,
  CallRequiresNewerDriver = 36,
  NoBinaryForGPU = 209,
  UnsupportedPTXVersion = 222,
  NotFound = 500,
  NotReady = 600,
  IllegalAddress = 700,
  MisalignedAddress = 716,
  LaunchFailed = 719,
  CooperativeLaunchTooLarge = 720,
};

enum DeviceAttribute : int {
  MultiprocessorCount = 16,
  ComputeCapabilityMajor = 75,
  ComputeCapabilityMinor = 76,
};

enum class JITOption : int {
  MaxRegisters = 0,
  WallTime = 2,
  InfoLogBuffer = 3,
  InfoLogBufferSize = 4,
  ErrorLogBuffer = 5,
  ErrorLogBufferSize = 6,
  OptimizationLevel = 7,
  Target = 9,
  GenerateDebugInfo = 11,
  LogVerbose = 12,
  GenerateLineInfo = 13,
  CacheMode = 14,
  PositionIndependentCode = 30,
  MinBlocksPerSM = 31,
  MaxThreadsPerBlock = 32,
  OverrideDirectiveValues = 33,
};

/// JITOption::Target is Arch::number(), plus one of these for "a" or "f".
inline constexpr unsigned AcceleratedTargetBase = 0x10000;
inline constexpr unsigned FamilyTargetBase = 0x20000;

enum class JITInput : int { Cubin, PTX, Fatbin, Object, Library };

enum class FunctionAttribute : int {
  MaxThreadsPerBlock = 0,
  SharedSize = 1,
  ConstSize = 2,
  LocalSize = 3,
  Registers = 4,
  MaxDynamicSharedSize = 8,
  NonPortableClusterSizeAllowed = 14,
};

enum class PointerAttribute : int {
  MemoryType = 2,
  IsManaged = 8,
  DeviceOrdinal = 9,
  IsLegacyIPCCapable = 10,
  RangeStart = 11,
  RangeSize = 12,
  MemoryPool = 17,
  MappingSize = 18,
  MappingBase = 19,
  MemoryBlockID = 20,
  HardwareDecompression = 21,
};

enum MemoryType : unsigned {
  HostMemory = 1,
  DeviceMemory = 2,
  ArrayMemory = 3
};

enum class RangeAttribute : int {
  ReadMostly = 1,
  PreferredLocation = 2,
  AccessedBy = 3,
  LastPrefetchLocation = 4,
  PreferredLocationType = 5,
  PreferredLocationID = 6,
  LastPrefetchLocationType = 7,
  LastPrefetchLocationID = 8,
};

enum class CoredumpSetting : int {
  EnableOnException = 1,
  TriggerHost = 2,
  File = 5,
  GenerationFlags = 7,
};

inline constexpr unsigned EventDisableTiming = 2;
inline constexpr unsigned MemAttachGlobal = 1;
inline constexpr unsigned StreamNonBlocking = 1;
inline constexpr int CaptureModeRelaxed = 2;
inline constexpr int InvalidDevice = -2;

struct LaunchAttribute {
  enum : int { Cooperative = 2, ClusterDimension = 4 } ID;
  alignas(8) unsigned Value[16];
};

struct LaunchConfig {
  unsigned Grid[3];
  unsigned Block[3];
  unsigned SharedMemory;
  CUstream_st *Stream;
  LaunchAttribute *Attributes;
  unsigned NumAttributes;
};

inline constexpr unsigned ArrayAllowsSurfaces = 2;

struct ArrayDescriptor {
  size_t Width, Height, Depth;
  unsigned Format, Channels, Flags;
};

struct Copy3D {
  struct Side {
    size_t XInBytes = 0, Y = 0, Z = 0, Level = 0;
    MemoryType Type = HostMemory;
    const void *Host = nullptr;
    uint64_t Device = 0;
    CUarray_st *Array = nullptr;
    void *Reserved = nullptr;
    size_t Pitch = 0, Height = 0;
  } From, To;
  size_t WidthInBytes, Height, Depth;
};

/// As it describes an array.
struct ResourceDescriptor {
  int Type = 0;
  CUarray_st *Array = nullptr;
  int Reserved[30] = {};
  unsigned Flags = 0;
};

inline constexpr unsigned TextureReadsIntegers = 1;
inline constexpr unsigned TextureHasNormalizedCoordinates = 2;

struct TextureDescriptor {
  int AddressModes[3] = {};
  int FilterMode = 0;
  unsigned Flags = 0;
  unsigned ForMipmaps[5] = {};
  float BorderColor[4] = {};
  int Reserved[12] = {};
};

} // namespace nvvmify::cuda

#endif // NVVMIFY_LIB_TOOLKIT_DRIVERTYPES_H
