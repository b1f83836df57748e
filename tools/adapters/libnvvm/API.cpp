//===- API.cpp - The functions of nvvm.h ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StandIn.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"

#include <mutex>

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::standin;

namespace {
struct ClientProgram {
  std::mutex Mutex;
  std::vector<Source> Sources;
  Answer Latest;
};
} // namespace

template <typename Fn> static Status with(ClientProgram *P, Fn Do) {
  if (!P)
    return Status::InvalidProgram;
  std::lock_guard Guard(P->Mutex);
  try {
    return Do();
  } catch (const std::bad_alloc &) {
    return Status::OutOfMemory;
  }
}

template <typename T> static void give(T *To, T Value) {
  if (To)
    *To = Value;
}

static Status add(ClientProgram *P, const char *Data, size_t Size,
                  const char *Name, bool IsLazy) {
  return with(P, [&] {
    if (!Data)
      return Status::InvalidInput;
    P->Sources.push_back({Name ? Name : "<unnamed>", {Data, Size}, IsLazy});
    return Status::Success;
  });
}

static Status run(ClientProgram *P, int Count, const char **Given,
                  decltype(compile) Action) {
  return with(P, [&] {
    if (Count < 0 || (Count && !Given) ||
        is_contained(ArrayRef(Given, Count), nullptr))
      return Status::InvalidOption;
    if (all_of(P->Sources, [](const Source &S) { return S.IsLazy; }))
      return Status::NoModuleInProgram;
    Answer Made =
        Action(P->Sources, std::vector<std::string>(Given, Given + Count));
    if (Action == verify)
      Made.Output = std::move(P->Latest.Output);
    P->Latest = std::move(Made);
    return P->Latest.Is;
  });
}

#pragma GCC visibility push(default)
extern "C" {

/// The search for NVIDIA's library passes over a file with this symbol.
extern const char NVVMifyStandIn = 0;

const char *nvvmGetErrorString(Status Code) {
  static constexpr const char *Names[] = {"NVVM_SUCCESS",
                                          "NVVM_ERROR_OUT_OF_MEMORY",
                                          "NVVM_ERROR_PROGRAM_CREATION_FAILURE",
                                          "NVVM_ERROR_IR_VERSION_MISMATCH",
                                          "NVVM_ERROR_INVALID_INPUT",
                                          "NVVM_ERROR_INVALID_PROGRAM",
                                          "NVVM_ERROR_INVALID_IR",
                                          "NVVM_ERROR_INVALID_OPTION",
                                          "NVVM_ERROR_NO_MODULE_IN_PROGRAM",
                                          "NVVM_ERROR_COMPILATION",
                                          "NVVM_ERROR_CANCELLED"};
  auto Index = static_cast<size_t>(Code);
  return Index < std::size(Names) ? Names[Index] : "NVVM_ERROR not found";
}

Status nvvmVersion(int *Major, int *Minor) {
  give(Major, 2);
  give(Minor, 0);
  return Status::Success;
}

Status nvvmIRVersion(int *Major, int *Minor, int *DebugMajor, int *DebugMinor) {
  NVVMIRVersions Versions = irVersions();
  give(Major, Versions.Major);
  give(Minor, Versions.Minor);
  give(DebugMajor, Versions.DebugMajor);
  give(DebugMinor, Versions.DebugMinor);
  return Status::Success;
}

/// Clients refuse a library that answers anything but 7 below sm_100.
Status nvvmLLVMVersion(const char *Name, int *Major) {
  std::optional<Arch> Target =
      Name ? expectedToOptional(Arch::parse(Name)) : std::nullopt;
  if (!Target || !Major ||
      checkFlags({"-arch=" + std::string(Name)}).Is == Status::InvalidOption)
    return Status::InvalidInput;
  *Major = Target->number() < 100 ? 7 : LLVM_VERSION_MAJOR;
  return Status::Success;
}

Status nvvmCreateProgram(ClientProgram **P) {
  if (!P)
    return Status::InvalidProgram;
  *P = new (std::nothrow) ClientProgram;
  return *P ? Status::Success : Status::OutOfMemory;
}

Status nvvmDestroyProgram(ClientProgram **P) {
  if (!P || !*P)
    return Status::InvalidProgram;
  delete std::exchange(*P, nullptr);
  return Status::Success;
}

Status nvvmAddModuleToProgram(ClientProgram *P, const char *Data, size_t Size,
                              const char *Name) {
  return add(P, Data, Size, Name, /*IsLazy=*/false);
}

Status nvvmLazyAddModuleToProgram(ClientProgram *P, const char *Data,
                                  size_t Size, const char *Name) {
  return add(P, Data, Size, Name, /*IsLazy=*/true);
}

Status nvvmCompileProgram(ClientProgram *P, int Count, const char **Flags) {
  return run(P, Count, Flags, compile);
}

Status nvvmVerifyProgram(ClientProgram *P, int Count, const char **Flags) {
  return run(P, Count, Flags, verify);
}

Status nvvmGetCompiledResultSize(ClientProgram *P, size_t *Size) {
  return with(P, [&] {
    give(Size, P->Latest.Output.size());
    return Status::Success;
  });
}

Status nvvmGetCompiledResult(ClientProgram *P, char *Buffer) {
  return with(P, [&] {
    if (Buffer)
      copy(P->Latest.Output, Buffer);
    return Status::Success;
  });
}

Status nvvmGetProgramLogSize(ClientProgram *P, size_t *Size) {
  return with(P, [&] {
    give(Size, P->Latest.Log.size() + 1);
    return Status::Success;
  });
}

Status nvvmGetProgramLog(ClientProgram *P, char *Buffer) {
  return with(P, [&] {
    if (Buffer)
      *copy(P->Latest.Log, Buffer) = '\0';
    return Status::Success;
  });
}
}
#pragma GCC visibility pop
