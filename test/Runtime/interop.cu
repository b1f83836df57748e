// The CUDA runtime's memory, streams, textures and tensor maps are arguments.
// REQUIRES: gpu
// RUN: nvcc -arch=native %s -I%root/include -L%build/lib -lnvvmify -ldl \
// RUN:   -Xlinker -rpath,%build/lib -o %t
// RUN: %t %S/Inputs/texture.ll %S/Inputs/tensor-map.ll | FileCheck %s

#include <nvvmify/nvvmify.h>

#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <dlfcn.h>
#include <vector>

#define REQUIRE(Call)                                                          \
  if (int Status = (Call)) {                                                   \
    printf("%s gave %d: %s\n", #Call, Status, nvvmify_error_message());        \
    exit(1);                                                                   \
  }

static void run(const char *Path, const char *Name,
                std::vector<nvvmify_argument> Args) {
  nvvmify_program Program;
  nvvmify_artifact Cubin;
  nvvmify_module Module;
  nvvmify_kernel Kernel;
  REQUIRE(nvvmify_program_create(nullptr, 0, &Program));
  REQUIRE(nvvmify_program_add_file(Program, Path, 0));
  REQUIRE(nvvmify_program_compile(Program, "cubin", &Cubin));
  REQUIRE(nvvmify_module_load(Cubin, nullptr, 0, &Module));
  REQUIRE(nvvmify_module_get_kernel(Module, Name, &Kernel));

  cudaStream_t Stream;
  REQUIRE(cudaStreamCreate(&Stream));
  nvvmify_launch Launch = NVVMIFY_LAUNCH_INIT;
  Launch.stream = Stream;
  REQUIRE(nvvmify_kernel_launch(Kernel, &Launch, Args.data(), Args.size()));
  REQUIRE(cudaStreamSynchronize(Stream));
}

static void sampleTexture(const char *Path, void *Out) {
  float Texels[] = {10, 20, 40, 80};
  cudaChannelFormatDesc Format = cudaCreateChannelDesc<float>();
  cudaResourceDesc Resource = {};
  Resource.resType = cudaResourceTypeArray;
  REQUIRE(cudaMallocArray(&Resource.res.array.array, &Format, 4, 1));
  REQUIRE(cudaMemcpy2DToArray(Resource.res.array.array, 0, 0, Texels, 16, 16, 1,
                              cudaMemcpyHostToDevice));
  cudaTextureDesc Sampling = {};
  Sampling.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t Texture;
  REQUIRE(cudaCreateTextureObject(&Texture, &Resource, &Sampling, nullptr));

  float X = 2, Sample = 0;
  run(Path, "sample",
      {{&Out, 8, NVVMIFY_POINTER},
       {&Texture, 8, NVVMIFY_INTEGER},
       {&X, 4, NVVMIFY_FLOAT}});
  REQUIRE(cudaMemcpy(&Sample, Out, 4, cudaMemcpyDeviceToHost));
  // Halfway between the second texel and the third.
  // CHECK: sample: 30
  printf("sample: %g\n", Sample);
}

static void fetchTile(const char *Path, void *Out) {
  int Words[] = {0, 1, 2, 3, 4, 5, 6, 7}, First = 4;
  void *Tensor;
  REQUIRE(cudaMalloc(&Tensor, sizeof(Words)));
  REQUIRE(cudaMemcpy(Tensor, Words, sizeof(Words), cudaMemcpyHostToDevice));
  auto *Encode = reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(
      dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuTensorMapEncodeTiled"));
  CUtensorMap Map;
  cuuint64_t Extent = 8, Stride = 32;
  cuuint32_t Box = 4, Step = 1;
  REQUIRE(Encode(&Map, CU_TENSOR_MAP_DATA_TYPE_INT32, 1, Tensor, &Extent,
                 &Stride, &Box, &Step, {}, {}, {}, {}));

  run(Path, "fetch",
      {{&Out, 8, NVVMIFY_POINTER},
       {&Map, sizeof(Map), NVVMIFY_BYTES},
       {&First, 4, NVVMIFY_INTEGER}});
  REQUIRE(cudaMemcpy(Words, Out, 16, cudaMemcpyDeviceToHost));
  // CHECK-NEXT: {{tile: 4 5 6 7|no tensor maps before sm_90}}
  printf("tile: %d %d %d %d\n", Words[0], Words[1], Words[2], Words[3]);
}

int main(int, char **Argv) {
  void *Out;
  int Major;
  REQUIRE(cudaMalloc(&Out, 16));
  REQUIRE(cudaDeviceGetAttribute(&Major, cudaDevAttrComputeCapabilityMajor, 0));
  sampleTexture(Argv[1], Out);
  if (Major >= 9)
    fetchTile(Argv[2], Out);
  else
    puts("no tensor maps before sm_90");
}
