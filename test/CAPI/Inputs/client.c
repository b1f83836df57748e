/* A client as it was written for release 1.0. It must go on working as it is.
 */

#include <nvvmify/nvvmify.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OK(Call)                                                               \
  if (Call) {                                                                  \
    printf("%s: %s\n", #Call, nvvmify_error_message());                        \
    exit(1);                                                                   \
  }

static const char Caller[] = "declare i32 @twice(i32)\n"
                             "@total = addrspace(1) global i32 0\n"
                             "define ptx_kernel void @a.b(i8 %c, ptr %out) {\n"
                             "  %n = zext i8 %c to i32\n"
                             "  %r = call i32 @twice(i32 %n)\n"
                             "  store i32 %r, ptr %out\n"
                             "  store i32 %n, ptr addrspace(1) @total\n"
                             "  ret void\n"
                             "}\n";
static const char Callee[] =
    "extern \"C\" __device__ int twice(int N) { return 2 * N; }";

static void refused(nvvmify_status Status) {
  printf("%d %s\n", Status, Status ? nvvmify_error_message() : "not refused");
}

static nvvmify_artifact compile(const char *Arch, const char *Text,
                                const char *Kind) {
  nvvmify_program Program;
  nvvmify_artifact Result;
  OK(nvvmify_program_create(&Arch, Arch != NULL, &Program));
  OK(nvvmify_program_add(Program, "input", Text, strlen(Text), Kind, 0));
  OK(nvvmify_program_compile(Program, "ptx", &Result));
  OK(nvvmify_program_destroy(Program));
  return Result;
}

static nvvmify_artifact build(const char *Arch) {
  nvvmify_artifact First = compile(Arch, Caller, NULL);
  nvvmify_artifact Second = compile(Arch, Callee, "cuda"), Cubin;
  const nvvmify_artifact_info *Info;
  nvvmify_linker Linker;
  OK(nvvmify_linker_create(&Arch, Arch != NULL, &Linker));
  OK(nvvmify_linker_add_artifact(Linker, "caller", First));
  OK(nvvmify_artifact_get_info(Second, &Info));
  OK(nvvmify_linker_add(Linker, "callee", Info->data, Info->size, "ptx"));
  OK(nvvmify_artifact_destroy(First));
  OK(nvvmify_artifact_destroy(Second));
  OK(nvvmify_linker_link(Linker, NULL, &Cubin));
  OK(nvvmify_linker_destroy(Linker));

  OK(nvvmify_artifact_get_info(Cubin, &Info));
  printf("%.3s, %zu kernel, report %c\n", (const char *)Info->data + 1,
         Info->kernel_count, Info->report[0]);
  const nvvmify_signature *Kernel = Info->kernels[0];
  printf("%s is %s\n", Kernel->name, Kernel->symbol);
  for (size_t I = 0; I != Kernel->parameter_count; ++I) {
    nvvmify_parameter P = Kernel->parameters[I];
    printf("%s: kind %d, offset %zu, size %zu, alignment %zu\n", P.type, P.kind,
           P.offset, P.size, P.alignment);
  }
  return Cubin;
}

static void misuse(void) {
  const char *Options[] = {"arch=sm_90", "no-such-thing", NULL};
  const char Broken[] = "\ndefine void @f() { ret i32 }";
  nvvmify_program Program, Stale;
  nvvmify_artifact Result;
  refused(nvvmify_program_create(Options, 2, &Program));
  refused(nvvmify_program_create(Options + 2, 1, &Program));
  refused(nvvmify_program_create(NULL, 1, &Program));
  refused(nvvmify_program_create(Options, 1, NULL));
  refused(nvvmify_program_compile(Program, NULL, &Result));

  OK(nvvmify_program_create(Options, 1, &Stale));
  OK(nvvmify_program_destroy(Stale));
  OK(nvvmify_program_create(Options, 1, &Program));
  refused(nvvmify_program_add_file(Stale, "a.ll", 0));
  refused(nvvmify_program_destroy(Stale));
  refused(nvvmify_linker_destroy((nvvmify_linker)Program));
  refused(nvvmify_program_add(Program, "a", NULL, 1, NULL, 0));
  refused(nvvmify_program_add(Program, "a", "", 0, "wasm", 0));
  refused(nvvmify_program_add(Program, "a", "", 0, NULL, 6));

  OK(nvvmify_program_add(Program, "a.ll", Broken, strlen(Broken), NULL, 0));
  printf("status %d\n", nvvmify_program_check(Program, &Result));
  const nvvmify_diagnostic *D = nvvmify_error_diagnostic(0);
  printf("%s in %s at line %u, last %d, result %d\n", D->severity, D->module,
         D->line, !nvvmify_error_diagnostic(1), Result != NULL);
  OK(nvvmify_program_destroy(Program));
}

static void launch(nvvmify_artifact Cubin) {
  nvvmify_module Module;
  nvvmify_kernel Kernel;
  nvvmify_buffer Out, Total;
  const nvvmify_buffer_info *Memory;
  const nvvmify_kernel_info *Info;
  OK(nvvmify_select_device(0));
  OK(nvvmify_module_load(Cubin, NULL, 0, &Module));
  OK(nvvmify_module_get_kernel(Module, "a.b", &Kernel));
  OK(nvvmify_module_get_global(Module, "total", &Total));
  OK(nvvmify_module_destroy(Module));
  OK(nvvmify_buffer_create(4, NVVMIFY_MANAGED, &Out));
  OK(nvvmify_buffer_get_info(Out, &Memory));

  unsigned char C = 21;
  unsigned Stored, Blocks;
  nvvmify_launch Launch = NVVMIFY_LAUNCH_INIT;
  nvvmify_argument Args[] = {{&C, 1, NVVMIFY_INTEGER},
                             {&Memory->address, 8, NVVMIFY_POINTER}};
  OK(nvvmify_kernel_launch(Kernel, &Launch, Args, 2));
  OK(nvvmify_synchronize());
  OK(nvvmify_buffer_read(Total, 0, &Stored, 4, NULL));
  OK(nvvmify_kernel_get_info(Kernel, &Info));
  OK(nvvmify_kernel_occupancy(Kernel, 32, 0, &Blocks));
  printf("out %d, total %u, registers %u, blocks %u\n",
         *(int *)Memory->host_pointer, Stored, Info->registers, Blocks);
  Args[1].kind = NVVMIFY_FLOAT;
  refused(nvvmify_kernel_launch(Kernel, &Launch, Args, 2));
  refused(nvvmify_kernel_launch_packed(Kernel, &Launch, &C, 1));
  refused(nvvmify_buffer_write(Total, 4, &C, 1, NULL));
  OK(nvvmify_kernel_destroy(Kernel));
  OK(nvvmify_buffer_destroy(Total));
  OK(nvvmify_buffer_destroy(Out));
}

int main(int Argc, char **Argv) {
  int OnGPU = Argc > 1 && !strcmp(Argv[1], "gpu");
  printf("version %s\n", nvvmify_version());
  nvvmify_artifact Cubin = build(OnGPU ? NULL : "arch=sm_90");
  if (OnGPU)
    launch(Cubin);
  else
    misuse();
  return nvvmify_artifact_destroy(Cubin);
}
