//===- DriverTypes.h - What we need of cuda.h -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TOOLKIT_DRIVERTYPES_H
#define NVVMIFY_LIB_TOOLKIT_DRIVERTYPES_H

#include <cstdint>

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
  RangeStart = 11,
  RangeSize = 12,
};

enum MemoryType : unsigned { HostMemory = 1, DeviceMemory = 2 };

enum class RangeAttribute : int {
  ReadMostly = 1,
  PreferredLocation = 2,
  AccessedBy = 3,
  LastPrefetchLocation = 4,
};

enum class CoredumpSetting : int {
  EnableOnException = 1,
  TriggerHost = 2,
  File = 5,
  GenerationFlags = 7,
};

inline constexpr unsigned CoredumpSkipAbort = 1 << 4;
inline constexpr unsigned MemAttachGlobal = 1;
inline constexpr unsigned StreamNonBlocking = 1;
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

} // namespace nvvmify::cuda

#endif // NVVMIFY_LIB_TOOLKIT_DRIVERTYPES_H
