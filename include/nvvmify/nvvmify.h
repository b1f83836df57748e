/*===- nvvmify.h - The C API ----------------------------------------------===*
 *
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 *===----------------------------------------------------------------------===*
 *
 * libnvvmify.so works on bytes and hides its LLVM, so it suits a compiler on
 * another LLVM or in another language.
 *
 * A function that can fail returns a status, and leaves the details for
 * nvvmify_error_message. A handle that is null, destroyed or of another type is
 * such a failure. Handles may be shared between threads, and destroyed in any
 * order. What a function points you to lives as long as the handle that it came
 * from. Structs that the library returns may gain fields at their end.
 *
 *===----------------------------------------------------------------------===*/

#ifndef NVVMIFY_NVVMIFY_H
#define NVVMIFY_NVVMIFY_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
/* NOLINTBEGIN(readability-identifier-naming) */

typedef struct nvvmify_program_s *nvvmify_program;
typedef struct nvvmify_linker_s *nvvmify_linker;
typedef struct nvvmify_artifact_s *nvvmify_artifact;
typedef struct nvvmify_module_s *nvvmify_module;
typedef struct nvvmify_kernel_s *nvvmify_kernel;
typedef struct nvvmify_buffer_s *nvvmify_buffer;

/** As in "1.0.0". */
const char *nvvmify_version(void);

/*===-- Errors ------------------------------------------------------------===*/

typedef enum {
  NVVMIFY_SUCCESS = 0,
  /** A bad option, handle or argument. */
  NVVMIFY_ERROR_USAGE = 1,
  /** An input is malformed, or can't be compiled or linked for the target. */
  NVVMIFY_ERROR_INPUT = 2,
  /** A piece of the CUDA toolkit is missing, or doesn't fit the others. */
  NVVMIFY_ERROR_TOOLKIT = 3,
  /** There is no driver or GPU, or the driver refused. */
  NVVMIFY_ERROR_DRIVER = 4,
  /** A bug in nvvmify or a library under it, such as a crash or a hang. */
  NVVMIFY_ERROR_INTERNAL = 5
} nvvmify_status;

/** No string is null. Unknown parts are empty or zero. */
typedef struct {
  /** All of the rest, as it is shown to a user. */
  const char *text;
  /** "error", "warning" or "note". */
  const char *severity;
  const char *message;
  const char *hint;
  const char *module;
  const char *function;
  const char *file;
  unsigned line;
  unsigned column;
} nvvmify_diagnostic;

/** This thread's latest failure, valid until its next one. Never null. */
const char *nvvmify_error_message(void);

/** The parts of that failure, and null past the last. */
const nvvmify_diagnostic *nvvmify_error_diagnostic(size_t index);

/*===-- Compiling and linking ---------------------------------------------===*
 *
 * Options are strings such as "arch=sm_90" or "no-fma". An input's kind is
 * "ir", "cuda", "ptx", "cubin", "fatbin", "ltoir", "object" or "archive", or
 * null to tell it by content. Inputs are copied. An output is "llvm", "nvvm",
 * "ptx", "ltoir", "cubin" or "fatbin", or null for a cubin.
 */

/** A flag for IR inputs: link only what other inputs use. */
#define NVVMIFY_LAZY 1U

nvvmify_status nvvmify_program_create(const char *const *options, size_t count,
                                      nvvmify_program *program);
nvvmify_status nvvmify_program_add(nvvmify_program program, const char *name,
                                   const void *data, size_t size,
                                   const char *kind, unsigned flags);
nvvmify_status nvvmify_program_add_file(nvvmify_program program,
                                        const char *path, unsigned flags);
nvvmify_status nvvmify_program_compile(nvvmify_program program,
                                       const char *output,
                                       nvvmify_artifact *artifact);
/** Finds all that can't be compiled, with no CUDA. Gives only diagnostics. */
nvvmify_status nvvmify_program_check(nvvmify_program program,
                                     nvvmify_artifact *artifact);
/** Asks libNVVM's own verifier. Gives only a log. */
nvvmify_status nvvmify_program_verify(nvvmify_program program,
                                      nvvmify_artifact *artifact);
nvvmify_status nvvmify_program_destroy(nvvmify_program program);

nvvmify_status nvvmify_linker_create(const char *const *options, size_t count,
                                     nvvmify_linker *linker);
nvvmify_status nvvmify_linker_add(nvvmify_linker linker, const char *name,
                                  const void *data, size_t size,
                                  const char *kind);
nvvmify_status nvvmify_linker_add_file(nvvmify_linker linker, const char *path);
/** The link's result then describes the artifact's kernels too. */
nvvmify_status nvvmify_linker_add_artifact(nvvmify_linker linker,
                                           const char *name,
                                           nvvmify_artifact artifact);
nvvmify_status nvvmify_linker_link(nvvmify_linker linker, const char *output,
                                   nvvmify_artifact *artifact);
nvvmify_status nvvmify_linker_destroy(nvvmify_linker linker);

/** The kinds of parameters and arguments. Bytes suit any kind of their size. */
enum {
  NVVMIFY_BYTES = 0,
  NVVMIFY_POINTER = 1,
  NVVMIFY_INTEGER = 2,
  NVVMIFY_FLOAT = 3
};

/** A parameter's place in the parameter buffer. This struct never grows. */
typedef struct {
  /** As the IR spells it, or empty if the IR is not known. */
  const char *type;
  size_t offset;
  size_t size;
  size_t alignment;
  int kind;
} nvvmify_parameter;

typedef struct {
  /** The names in the input and in the output. */
  const char *name;
  const char *symbol;
  const nvvmify_parameter *parameters;
  size_t parameter_count;
} nvvmify_signature;

typedef struct {
  /** The output. A NUL follows it. */
  const void *data;
  size_t size;
  /** What NVIDIA's libraries logged. */
  const char *log;
  /** Everything but the output, as JSON: also renames, stats and times. */
  const char *report;
  const nvvmify_diagnostic *const *diagnostics;
  size_t diagnostic_count;
  /** The kernels, but for those of machine code or LTO-IR from elsewhere. */
  const nvvmify_signature *const *kernels;
  size_t kernel_count;
  int from_cache;
} nvvmify_artifact_info;

nvvmify_status nvvmify_artifact_get_info(nvvmify_artifact artifact,
                                         const nvvmify_artifact_info **info);
/** Writes the output atomically: a failure leaves the old file as it was. */
nvvmify_status nvvmify_artifact_save(nvvmify_artifact artifact,
                                     const char *path);
nvvmify_status nvvmify_artifact_destroy(nvvmify_artifact artifact);

/*===-- Loading and launching ---------------------------------------------===*
 *
 * Objects are made in the thread's CUDA context, else in the first GPU's
 * primary one. A stream is a CUstream or cudaStream_t; null is the default.
 */

/** Makes the primary context of a GPU current on this thread. */
nvvmify_status nvvmify_select_device(unsigned ordinal);
/** Waits for all work in the current context, and reports a kernel's fault. */
nvvmify_status nvvmify_synchronize(void);

typedef struct {
  /** The CUmodule. */
  void *handle;
  /** What the driver's compiler logged, and the wall time that it took. */
  const char *log;
  double jit_seconds;
} nvvmify_module_info;

/** Options are those of the driver's compiler, such as "max-registers=32". */
nvvmify_status nvvmify_module_load(nvvmify_artifact artifact,
                                   const char *const *options, size_t count,
                                   nvvmify_module *module);
/** Loads a cubin, PTX or a fatbin from anywhere. */
nvvmify_status nvvmify_module_load_data(const void *data, size_t size,
                                        const char *const *options,
                                        size_t count, nvvmify_module *module);
nvvmify_status nvvmify_module_get_info(nvvmify_module module,
                                       const nvvmify_module_info **info);
/** These take the name that the input had, and keep the module loaded. */
nvvmify_status nvvmify_module_get_kernel(nvvmify_module module,
                                         const char *name,
                                         nvvmify_kernel *kernel);
nvvmify_status nvvmify_module_get_global(nvvmify_module module,
                                         const char *name,
                                         nvvmify_buffer *buffer);
nvvmify_status nvvmify_module_destroy(nvvmify_module module);

/** Sizes are in bytes. */
typedef struct {
  /** The CUfunction. */
  void *handle;
  /** Null if there is no artifact, and the driver is older than CUDA 12.4. */
  const nvvmify_signature *signature;
  unsigned registers;
  /** Spills and the stack frame of one thread. */
  unsigned local_memory;
  unsigned static_shared_memory;
  unsigned constant_memory;
  unsigned max_threads_per_block;
} nvvmify_kernel_info;

/** Start from NVVMIFY_LAUNCH_INIT, so that fields can be added. */
typedef struct {
  size_t struct_size;
  void *stream;
  unsigned grid[3];
  unsigned block[3];
  /** All zero for no clusters. */
  unsigned cluster[3];
  /** Dynamic shared memory, in bytes. */
  unsigned shared_memory;
  int cooperative;
} nvvmify_launch;

#define NVVMIFY_LAUNCH_INIT                                                    \
  {sizeof(nvvmify_launch), 0, {1, 1, 1}, {1, 1, 1}, {0, 0, 0}, 0, 0}

/** Points to an argument's value. This struct never grows. */
typedef struct {
  const void *data;
  size_t size;
  int kind;
} nvvmify_argument;

nvvmify_status nvvmify_kernel_get_info(nvvmify_kernel kernel,
                                       const nvvmify_kernel_info **info);
/** How many such blocks one multiprocessor runs at once. */
nvvmify_status nvvmify_kernel_occupancy(nvvmify_kernel kernel,
                                        unsigned block_size,
                                        unsigned shared_memory,
                                        unsigned *blocks);
/** Queues a launch, unless it contradicts the signature or a specialization. */
nvvmify_status nvvmify_kernel_launch(nvvmify_kernel kernel,
                                     const nvvmify_launch *launch,
                                     const nvvmify_argument *arguments,
                                     size_t count);
/** The same, with the arguments in one buffer, at the signature's offsets. */
nvvmify_status nvvmify_kernel_launch_packed(nvvmify_kernel kernel,
                                            const nvvmify_launch *launch,
                                            const void *arguments, size_t size);
nvvmify_status nvvmify_kernel_destroy(nvvmify_kernel kernel);

typedef struct {
  /** The CUdeviceptr. */
  uint64_t address;
  size_t size;
  /** For managed memory, the address for the host to use; otherwise null. */
  void *host_pointer;
} nvvmify_buffer_info;

/** A flag for buffers: memory that the host can use too. */
#define NVVMIFY_MANAGED 1U

nvvmify_status nvvmify_buffer_create(size_t size, unsigned flags,
                                     nvvmify_buffer *buffer);
nvvmify_status nvvmify_buffer_get_info(nvvmify_buffer buffer,
                                       const nvvmify_buffer_info **info);
/** These follow the stream's earlier work, and return when they are done. */
nvvmify_status nvvmify_buffer_write(nvvmify_buffer buffer, size_t offset,
                                    const void *from, size_t size,
                                    void *stream);
nvvmify_status nvvmify_buffer_read(nvvmify_buffer buffer, size_t offset,
                                   void *to, size_t size, void *stream);
nvvmify_status nvvmify_buffer_destroy(nvvmify_buffer buffer);

/* NOLINTEND(readability-identifier-naming) */
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif /* NVVMIFY_NVVMIFY_H */
