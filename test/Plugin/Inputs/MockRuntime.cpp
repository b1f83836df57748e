//===- MockRuntime.cpp - A CUDA runtime over the mock driver --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// It takes PTX in place of a fatbin, and says which launches reach it.
//
//===----------------------------------------------------------------------===//

#include <cstdio>
#include <map>
#include <string>
#include <tuple>
#include <utility>

namespace {
struct Shape {
  unsigned X, Y, Z;
};

struct Configuration {
  Shape Grid, Block;
  size_t Shared;
  void *Stream;
};

struct Image {
  int Magic, Version;
  const char *Text;
};

struct State {
  std::map<const void *, std::pair<const Image *, std::string>> Symbols;
  std::map<const Image *, void *> Modules;
  Configuration Pushed = {};
  int LastError = 0;
};
} // namespace

static State &state() {
  static auto *Only = new State;
  return *Only;
}

static int remember(int Status) {
  return Status ? state().LastError = Status : 0;
}

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
extern "C" {
int cuDevicePrimaryCtxRetain(void **, int);
int cuDevicePrimaryCtxReset(int);
int cuCtxSetCurrent(void *);
int cuModuleLoadDataEx(void **, const char *, unsigned, void *, void *);
int cuModuleGetFunction(void **, void *, const char *);
int cuModuleGetGlobal_v2(void **, size_t *, void *, const char *);
int cuMemAlloc_v2(void **, size_t);
int cuLaunchKernel(void *, unsigned, unsigned, unsigned, unsigned, unsigned,
                   unsigned, unsigned, void *, void **, void **);

const Image *__cudaRegisterFatBinary(const Image *Given) { return Given; }
void __cudaRegisterFatBinaryEnd(const Image *) {}
void __cudaUnregisterFatBinary(const Image *) {}
void __cudaRegisterFunction(const Image *In, const void *Stub, const char *,
                            const char *Name) {
  state().Symbols[Stub] = {In, Name};
}

void __cudaRegisterVar(const Image *In, const void *Shadow, const char *,
                       const char *Name) {
  state().Symbols[Shadow] = {In, Name};
}

unsigned __cudaPushCallConfiguration(Shape Grid, Shape Block, size_t Shared,
                                     void *Stream) {
  state().Pushed = {Grid, Block, Shared, Stream};
  return 0;
}
int __cudaPopCallConfiguration(Shape *Grid, Shape *Block, size_t *Shared,
                               void **Stream) {
  const Configuration &C = state().Pushed;
  std::tie(*Grid, *Block, *Shared, *Stream) =
      std::tie(C.Grid, C.Block, C.Shared, C.Stream);
  return 0;
}

int cudaPeekAtLastError() { return state().LastError; }
int cudaGetLastError() { return std::exchange(state().LastError, 0); }
int cudaMalloc(void **Out, size_t Size) { return cuMemAlloc_v2(Out, Size); }
int cudaDeviceReset() {
  state().Modules.clear();
  return cuDevicePrimaryCtxReset(0);
}

static void *moduleOf(const void *Symbol) {
  void *Context = nullptr;
  cuDevicePrimaryCtxRetain(&Context, 0);
  cuCtxSetCurrent(Context);
  const Image *In = state().Symbols[Symbol].first;
  void *&Module = state().Modules[In];
  if (!Module)
    cuModuleLoadDataEx(&Module, In->Text, 0, nullptr, nullptr);
  return Module;
}

int cudaGetFuncBySymbol(void **Out, const void *Stub) {
  constexpr int InvalidDeviceFunction = 98;
  if (!state().Symbols.count(Stub))
    return remember(InvalidDeviceFunction);
  return cuModuleGetFunction(Out, moduleOf(Stub),
                             state().Symbols[Stub].second.c_str());
}

int cudaGetSymbolAddress(void **Out, const void *Shadow) {
  size_t Size = 0;
  return cuModuleGetGlobal_v2(Out, &Size, moduleOf(Shadow),
                              state().Symbols[Shadow].second.c_str());
}
int cudaGetSymbolSize(size_t *Out, const void *Shadow) {
  void *Address = nullptr;
  return cuModuleGetGlobal_v2(&Address, Out, moduleOf(Shadow),
                              state().Symbols[Shadow].second.c_str());
}
int cudaMemcpyToSymbol(const void *, const void *, size_t, size_t, int) {
  return 0;
}

int cudaMemcpyToSymbol_ptds(const void *, const void *, size_t, size_t, int) {
  return 0;
}

int cudaLaunchKernel(const void *Stub, Shape Grid, Shape Block, void **Args,
                     size_t Shared, void *Stream) {
  std::puts("through the runtime");
  void *Function = nullptr;
  if (int Status = cudaGetFuncBySymbol(&Function, Stub))
    return Status;
  return remember(cuLaunchKernel(Function, Grid.X, Grid.Y, Grid.Z, Block.X,
                                 Block.Y, Block.Z, Shared, Stream, Args,
                                 nullptr));
}
int cudaLaunchKernel_ptsz(const void *Stub, Shape Grid, Shape Block,
                          void **Args, size_t Shared, void *Stream) {
  return cudaLaunchKernel(Stub, Grid, Block, Args, Shared, Stream);
}
int cudaLaunchKernelExC(const Configuration *C, const void *Stub, void **Args) {
  return cudaLaunchKernel(Stub, C->Grid, C->Block, Args, C->Shared, C->Stream);
}
int cudaLaunchKernelExC_ptsz(const Configuration *C, const void *Stub,
                             void **Args) {
  return cudaLaunchKernelExC(C, Stub, Args);
}
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
