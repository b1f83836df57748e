//===- MockDriver.cpp - A libcuda.so.1 that needs no GPU ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// It shows two GPUs, whose memory is the host's. It reads the kernels and the
// variables of PTX, and prints launches in place of running them. Entry points
// that it lacks look like those of an old driver. A launch takes a microsecond
// for each block.
//
//===----------------------------------------------------------------------===//

#include "Toolkit/DriverTypes.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <elf.h>
#include <map>
#include <mutex>
#include <sstream>
#include <string>
#include <vector>

using namespace nvvmify::cuda;

// NOLINTBEGIN(readability-identifier-naming)
struct CUctx_st {
  int Device;
  uint64_t ID = Device;
};

struct CUmod_st;

struct CUfunc_st {
  std::string Name;
  CUmod_st *Module;
  CUctx_st *Context;
  std::vector<std::pair<size_t, size_t>> Parameters;
};

struct CUmod_st {
  std::map<std::string, CUfunc_st> Kernels;
  std::map<std::string, std::string> Variables;
};
// NOLINTEND(readability-identifier-naming)

static CUctx_st Contexts[] = {{0}, {1}};
/// It must outlast the handlers that run at exit.
static thread_local auto &Stack = *new std::vector<CUctx_st *>(1);
static std::atomic<uint64_t> Microseconds;
static std::map<uintptr_t, size_t> Allocations;
static std::mutex AllocationsMutex;
static constexpr Result OK = Result::Success;

template <typename T, typename U> static Result give(T *Out, U Value) {
  *Out = Value;
  return OK;
}

template <typename... Ts> static Result say(const char *Format, Ts... Args) {
  std::printf(Format, Args...);
  std::fflush(stdout);
  return OK;
}

namespace {
/// ".align 4 .b8 name[16] = {1, 2}" or ".u32 name".
struct Declaration {
  explicit Declaration(const std::string &Text) {
    size_t End = Text.find_last_not_of(' ', Text.find_first_of("[=;,)\n") - 1);
    size_t Start = Text.rfind(' ', End) + 1;
    Name = Text.substr(Start, End + 1 - Start);
    for (const char *Type : {" .b", " .u", " .f"})
      if (size_t At = Text.find(Type); At < Start)
        Size = Alignment = std::stoul(Text.substr(At + 3)) / 8;
    if (Text[End + 1] == '[') {
      Size *= std::stoul(Text.substr(End + 2));
      Alignment = std::stoul(Text.substr(Text.find(".align") + 6));
    }
    if (size_t Brace = Text.find('{'); Brace != std::string::npos) {
      std::istringstream Values(Text.substr(Brace + 1));
      for (int Byte = 0; Values >> Byte; Values.ignore())
        Bytes += static_cast<char>(Byte);
    }
    Bytes.resize(Size);
  }

  std::string Name, Bytes;
  size_t Size = 0, Alignment = 1;
};
} // namespace

static void readPTX(const char *Image, CUmod_st &Module) {
  std::istringstream Lines(Image);
  CUfunc_st *Kernel = nullptr;
  size_t End = 0;
  for (std::string Line; std::getline(Lines, Line);) {
    Line += '\n';
    if (size_t At = Line.find(".entry "); At != std::string::npos) {
      std::string Name =
          Line.substr(At + 7, Line.find_first_of("(\n") - At - 7);
      Kernel = &(Module.Kernels[Name] = {Name, &Module, Stack.back(), {}});
      End = 0;
    } else if (Kernel && Line.find(".param ") != std::string::npos) {
      Declaration D(Line);
      End = (End + D.Alignment - 1) / D.Alignment * D.Alignment;
      Kernel->Parameters.emplace_back(End, D.Size);
      End += D.Size;
    } else if (Line.rfind(".visible .global", 0) == 0 ||
               Line.rfind(".visible .const", 0) == 0 ||
               Line.rfind(".weak .global", 0) == 0) {
      Declaration D(Line);
      Module.Variables[D.Name] = D.Bytes;
    } else {
      Kernel = nullptr;
    }
  }
}

/// Finds initialized variables and the kernels' names, but no parameters.
static void readCubin(const char *Image, CUmod_st &Module) {
  const auto *Header = reinterpret_cast<const Elf64_Ehdr *>(Image);
  const auto *Sections =
      reinterpret_cast<const Elf64_Shdr *>(Image + Header->e_shoff);
  const char *Names = Image + Sections[Header->e_shstrndx].sh_offset;
  for (unsigned I = 0; I != Header->e_shnum; ++I) {
    const Elf64_Shdr &Section = Sections[I];
    if (std::string Name = Names + Section.sh_name;
        Name.rfind(".text.", 0) == 0)
      Module.Kernels[Name.substr(6)] = {
          Name.substr(6), &Module, Stack.back(), {}};
    for (size_t At = 0; Section.sh_type == SHT_SYMTAB && At != Section.sh_size;
         At += sizeof(Elf64_Sym)) {
      Elf64_Sym Symbol;
      std::memcpy(&Symbol, Image + Section.sh_offset + At, sizeof(Symbol));
      if (Symbol.st_shndx >= Header->e_shnum)
        continue;
      const Elf64_Shdr &Home = Sections[Symbol.st_shndx];
      if (!std::strcmp(Names + Home.sh_name, ".nv.global.init") ||
          !std::strcmp(Names + Home.sh_name, ".nv.constant3"))
        Module
            .Variables[Image + Sections[Section.sh_link].sh_offset +
                       Symbol.st_name]
            .assign(Image + Home.sh_offset + Symbol.st_value, Symbol.st_size);
    }
  }
}

extern "C" {
Result cuInit(unsigned) { return OK; }
Result cuDriverGetVersion(int *Out) { return give(Out, 12040); }
Result cuDeviceGetCount(int *Out) { return give(Out, 2); }
Result cuDeviceGetName(char *Out, int Size, int) {
  std::snprintf(Out, Size, "Mock GPU");
  return OK;
}
Result cuDeviceGetAttribute(int *Out, int Key, int Device) {
  return give(Out, Key == ComputeCapabilityMajor ? 9 - Device : 0);
}
Result cuDevicePrimaryCtxRetain(CUctx_st **Out, int Device) {
  return give(Out, &Contexts[Device]);
}
Result cuCtxGetCurrent(CUctx_st **Out) { return give(Out, Stack.back()); }
Result cuCtxSetCurrent(CUctx_st *Context) {
  return give(&Stack.back(), Context);
}
Result cuCtxGetDevice(int *Out) {
  return Stack.back() ? give(Out, Stack.back()->Device) : Result::InvalidValue;
}
Result cuCtxGetId(CUctx_st *Context, uint64_t *Out) {
  return give(Out, (Context ? Context : Stack.back())->ID);
}
Result cuDevicePrimaryCtxGetState(int, unsigned *, int *Out) {
  return give(Out, 1);
}
Result cuDevicePrimaryCtxReset(int Device) {
  Contexts[Device].ID += 2;
  return say("%s\n", "reset");
}
Result cuCtxSynchronize() { return OK; }
Result cuStreamSynchronize(CUstream_st *) { return OK; }

// A stream is a number, and an event holds that of its stream and a time. Stream 99 is
// being captured, and the other odd ones are busy.
Result cuStreamCreate(uintptr_t *Out, unsigned Flags) {
  return give(Out, 100 + Flags);
}
Result cuStreamIsCapturing(uintptr_t Stream, int *Out) {
  return give(Out, Stream == 99);
}
Result cuStreamQuery(uintptr_t Stream) {
  return Stream % 2 ? Result::NotReady : OK;
}
Result cuStreamGetCtx(uintptr_t, CUctx_st **Out) {
  return cuCtxGetCurrent(Out);
}
Result cuStreamWaitEvent(uintptr_t Stream, uintptr_t *Event, unsigned) {
  return say("stream %zu waits for %zu\n", Stream, *Event);
}
Result cuEventCreate(uintptr_t **Out, unsigned) {
  return give(Out, new uintptr_t[2]);
}
Result cuEventRecord(uintptr_t *Event, uintptr_t Stream) {
  Event[1] = Microseconds;
  return give(Event, Stream);
}
Result cuEventQuery(uintptr_t *) { return OK; }
Result cuEventElapsedTime(float *Out, uintptr_t *Start, uintptr_t *End) {
  return give(Out, (End[1] - Start[1]) / 1e3);
}

Result cuTexObjectCreate(uint64_t *Out, const ResourceDescriptor *,
                         const TextureDescriptor *T, void *) {
  *Out = 0x77;
  return say("texture: modes %d %d %d, filter %d, flags %u, border %g\n",
             T->AddressModes[0], T->AddressModes[1], T->AddressModes[2],
             T->FilterMode, T->Flags, T->BorderColor[3]);
}
Result cuTexObjectDestroy(uint64_t) { return say("%s\n", "destroy texture"); }
Result cuArrayDestroy(uintptr_t) { return say("%s\n", "destroy array"); }

Result cuModuleLoadDataEx(CUmod_st **Out, const char *Image, unsigned Count,
                          JITOption *Keys, uintptr_t *Values) {
  if (std::strstr(Image, ".version 99."))
    return Result::UnsupportedPTXVersion;
  if (std::strstr(Image, ".target sm_121"))
    return Result::NoBinaryForGPU;
  for (unsigned I = 0; I != Count; ++I)
    if (Keys[I] < JITOption::WallTime ||
        Keys[I] > JITOption::ErrorLogBufferSize)
      say("jit option %d = %zu\n", static_cast<int>(Keys[I]), Values[I]);
  *Out = new CUmod_st;
  (Image[0] == ELFMAG0 ? readCubin : readPTX)(Image, **Out);
  return OK;
}
Result cuModuleUnload(CUmod_st *Module) {
  delete Module;
  return say("%s\n", "unload");
}
Result cuModuleGetFunction(CUfunc_st **Out, CUmod_st *Module,
                           const char *Name) {
  auto It = Module->Kernels.find(Name);
  return It == Module->Kernels.end() ? Result::NotFound
                                     : give(Out, &It->second);
}
Result cuModuleGetFunctionCount(unsigned *Out, CUmod_st *Module) {
  return give(Out, Module->Kernels.size());
}
Result cuModuleEnumerateFunctions(CUfunc_st **Out, unsigned, CUmod_st *Module) {
  for (auto &[Name, Kernel] : Module->Kernels)
    *Out++ = &Kernel;
  return OK;
}
Result cuFuncGetModule(CUmod_st **Out, CUfunc_st *Kernel) {
  return give(Out, Kernel->Module);
}
Result cuFuncGetName(const char **Out, CUfunc_st *Kernel) {
  return give(Out, Kernel->Name.c_str());
}
Result cuFuncGetAttribute(int *Out, FunctionAttribute Key, CUfunc_st *) {
  if (Key == FunctionAttribute::MaxDynamicSharedSize)
    return give(Out, 48 << 10);
  return give(Out, Key == FunctionAttribute::MaxThreadsPerBlock ? 1024 : 0);
}
Result cuFuncSetAttribute(CUfunc_st *, int Key, int Value) {
  return say("attribute %d = %d\n", Key, Value);
}
Result cuFuncGetParamInfo(CUfunc_st *Kernel, size_t Index, size_t *Offset,
                          size_t *Size) {
  if (Index >= Kernel->Parameters.size())
    return Result::InvalidValue;
  std::tie(*Offset, *Size) = Kernel->Parameters[Index];
  return OK;
}

Result cuLaunchKernel(CUfunc_st *Kernel, unsigned GX, unsigned GY, unsigned GZ,
                      unsigned BX, unsigned BY, unsigned BZ, unsigned Shared,
                      uintptr_t Stream, unsigned char **Args, void **) {
  if (Kernel->Context != Stack.back() || BX * BY * BZ > 1024)
    return Result::InvalidValue;
  Microseconds += GX * GY * GZ;
  say("launch %s<<<%ux%ux%u, %ux%ux%u, %u, %zu>>> on GPU %d:",
      Kernel->Name.c_str(), GX, GY, GZ, BX, BY, BZ, Shared, Stream,
      Kernel->Context->Device);
  for (auto [Offset, Size] : Kernel->Parameters) {
    for (size_t I = Size; I-- != 0;)
      say(I + 1 == Size ? " %02x" : "%02x", (*Args)[I]);
    ++Args;
  }
  return say("%s", "\n");
}
Result cuLaunchKernelEx(const LaunchConfig *C, CUfunc_st *Kernel,
                        unsigned char **Args, void **) {
  for (unsigned I = 0; I != C->NumAttributes; ++I) {
    const LaunchAttribute &A = C->Attributes[I];
    say("launch attribute %d = %u %u %u\n", A.ID, A.Value[0], A.Value[1],
        A.Value[2]);
  }
  return cuLaunchKernel(Kernel, C->Grid[0], C->Grid[1], C->Grid[2], C->Block[0],
                        C->Block[1], C->Block[2], C->SharedMemory,
                        reinterpret_cast<uintptr_t>(C->Stream), Args, nullptr);
}

Result cuMemcpyAsync(void *To, const void *From, size_t Size, CUstream_st *) {
  std::memcpy(To, From, Size);
  return OK;
}
Result cuMemsetD8Async(void *To, unsigned char Byte, size_t Size,
                       CUstream_st *) {
  std::memset(To, Byte, Size);
  return OK;
}
Result cuPointerGetAttributes(unsigned Count, PointerAttribute *Keys,
                              void **Values, uint64_t Address) {
  std::lock_guard Guard(AllocationsMutex);
  for (auto [Base, Size] : Allocations)
    for (unsigned I = 0; I != Count && Address - Base < Size; ++I)
      if (Keys[I] == PointerAttribute::RangeStart ||
          Keys[I] == PointerAttribute::RangeSize)
        give(static_cast<uint64_t *>(Values[I]),
             Keys[I] == PointerAttribute::RangeStart ? Base : Size);
      else if (Keys[I] == PointerAttribute::MemoryType ||
               Keys[I] == PointerAttribute::IsLegacyIPCCapable)
        give(static_cast<unsigned *>(Values[I]), DeviceMemory);
  return OK;
}

// NOLINTBEGIN(readability-identifier-naming)
Result cuDevicePrimaryCtxRelease_v2(int) { return OK; }
Result cuDeviceTotalMem_v2(size_t *Out, int) { return give(Out, 1 << 30); }
Result cuCtxPushCurrent_v2(CUctx_st *Context) {
  Stack.push_back(Context);
  return OK;
}
Result cuCtxPopCurrent_v2(CUctx_st **Out) {
  *Out = Stack.back();
  Stack.pop_back();
  return OK;
}
Result cuModuleGetGlobal_v2(char **Out, size_t *Size, CUmod_st *Module,
                            const char *Name) {
  auto It = Module->Variables.find(Name);
  if (It == Module->Variables.end())
    return Result::NotFound;
  *Size = It->second.size();
  return give(Out, It->second.data());
}
Result cuStreamDestroy_v2(uintptr_t Stream) {
  return say("destroy stream %zu\n", Stream);
}
Result cuEventDestroy_v2(uintptr_t *Event) {
  delete[] Event;
  return OK;
}
Result cuArray3DCreate_v2(uintptr_t *Out, const ArrayDescriptor *A) {
  *Out = 1;
  return say("array %zux%zux%zu: format %#x, %u channels, flags %u\n", A->Width,
             A->Height, A->Depth, A->Format, A->Channels, A->Flags);
}
Result cuMemAlloc_v2(void **Out, size_t Size) {
  *Out = std::memset(std::malloc(Size), 0xCD, Size);
  std::lock_guard Guard(AllocationsMutex);
  return give(&Allocations[reinterpret_cast<uintptr_t>(*Out)], Size);
}
Result cuMemFree_v2(void *Address) {
  std::lock_guard Guard(AllocationsMutex);
  Allocations.erase(reinterpret_cast<uintptr_t>(Address));
  std::free(Address);
  return say("%s\n", "free");
}
// NOLINTEND(readability-identifier-naming)
}
