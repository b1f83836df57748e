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
typedef struct nvvmify_device_s *nvvmify_device;
typedef struct nvvmify_event_s *nvvmify_event;
typedef struct nvvmify_array_s *nvvmify_array;
typedef struct nvvmify_texture_s *nvvmify_texture;
typedef struct nvvmify_surface_s *nvvmify_surface;

/** As in "1.1.0". */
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
  NVVMIFY_ERROR_INTERNAL = 5,
  /** The caller cancelled the compile. */
  NVVMIFY_ERROR_CANCELLED = 6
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

/** Both are empty unless a linker ran. This struct never grows. */
typedef struct {
  const char *info;
  const char *errors;
} nvvmify_linker_logs;

/** The linker's logs of that failure. Never null. */
const nvvmify_linker_logs *nvvmify_error_linker_logs(void);

/*===-- Compiling and linking ---------------------------------------------===*
 *
 * Options are strings such as "arch=sm_90" or "no-fma". An input's kind is
 * "ir", "cuda", "ptx", "cubin", "fatbin", "ltoir", "object" or "archive", or
 * null to tell it by content. Inputs are copied. An output is "llvm", "nvvm",
 * "ptx", "ltoir", "cubin" or "fatbin", or null for a cubin.
 */

/** A flag for IR inputs: link only what other inputs use. */
#define NVVMIFY_LAZY 1U

/** The versions of NVVM IR and of its debug metadata. This struct never grows.
 */
typedef struct {
  int major, minor;
  int debug_major, debug_minor;
} nvvmify_ir_versions;

/** What the libNVVM that these options find reads. */
nvvmify_status nvvmify_get_ir_versions(const char *const *options, size_t count,
                                       nvvmify_ir_versions *versions);

/**
 * Asked on the thread that called for a compile, at its start and then every
 * few milliseconds. Anything but 0 cancels that compile.
 */
typedef int (*nvvmify_cancel_callback)(void *data);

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
/** From any thread, cancels the program's compiles: running and later ones. */
nvvmify_status nvvmify_program_cancel(nvvmify_program program);
/** Sets the callback of later compiles, or with null removes it. */
nvvmify_status nvvmify_program_cancel_when(nvvmify_program program,
                                           nvvmify_cancel_callback callback,
                                           void *data);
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
/** Which linker would link: "nvjitlink" or "driver". */
nvvmify_status nvvmify_linker_get_backend(nvvmify_linker linker,
                                          const char **name);
nvvmify_status nvvmify_linker_cancel(nvvmify_linker linker);
nvvmify_status nvvmify_linker_cancel_when(nvvmify_linker linker,
                                          nvvmify_cancel_callback callback,
                                          void *data);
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
  /** The linker's part of the log, with its two kinds apart. */
  nvvmify_linker_logs linker_logs;
} nvvmify_artifact_info;

nvvmify_status nvvmify_artifact_get_info(nvvmify_artifact artifact,
                                         const nvvmify_artifact_info **info);
/** Writes the output atomically: a failure leaves the old file as it was. */
nvvmify_status nvvmify_artifact_save(nvvmify_artifact artifact,
                                     const char *path);
/** All but from_cache, as bytes that any later release reads back. */
nvvmify_status nvvmify_artifact_serialize(nvvmify_artifact artifact,
                                          const void **data, size_t *size);
nvvmify_status nvvmify_artifact_deserialize(const void *data, size_t size,
                                            nvvmify_artifact *artifact);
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
  /** The CUcontext. */
  void *context;
  const char *name;
  /** As in "sm_90", or empty for a GPU that is newer than any known. */
  const char *arch;
  unsigned ordinal;
} nvvmify_device_info;

nvvmify_status nvvmify_device_count(unsigned *count);
/** A GPU, through the context in which new objects are made. */
nvvmify_status nvvmify_device_get_current(nvvmify_device *device);
nvvmify_status nvvmify_device_get_info(nvvmify_device device,
                                       const nvvmify_device_info **info);
/** The value of a CUdevice_attribute. */
nvvmify_status nvvmify_device_get_attribute(nvvmify_device device,
                                            int attribute, int *value);
nvvmify_status nvvmify_device_synchronize(nvvmify_device device);
nvvmify_status nvvmify_device_destroy(nvvmify_device device);

/** What a core dump leaves out, as in CUCoredumpGenerationFlags. */
enum {
  NVVMIFY_CORE_DUMP_SKIP_NON_RELOCATED_IMAGES = 1 << 0,
  NVVMIFY_CORE_DUMP_SKIP_GLOBAL_MEMORY = 1 << 1,
  NVVMIFY_CORE_DUMP_SKIP_SHARED_MEMORY = 1 << 2,
  NVVMIFY_CORE_DUMP_SKIP_LOCAL_MEMORY = 1 << 3,
  /** This one is always added. */
  NVVMIFY_CORE_DUMP_SKIP_ABORT = 1 << 4,
  NVVMIFY_CORE_DUMP_SKIP_CONSTANT_MEMORY = 1 << 5
};

/** Has a fault write a core dump. Call it before anything uses a GPU. */
nvvmify_status nvvmify_enable_core_dump(const char *path, unsigned flags);
nvvmify_status nvvmify_get_core_dump_flags(unsigned *flags);

/** A flag for streams: don't wait for the default stream. */
#define NVVMIFY_NON_BLOCKING 1U

/** Gives a CUstream, which suits every function that takes a stream. */
nvvmify_status nvvmify_stream_create(unsigned flags, void **stream);
/** These also take a stream from elsewhere, if it is of the current context. */
nvvmify_status nvvmify_stream_synchronize(void *stream);
nvvmify_status nvvmify_stream_is_done(void *stream, int *done);
/** Holds the stream's later work back until the event has happened. */
nvvmify_status nvvmify_stream_wait(void *stream, nvvmify_event event);
nvvmify_status nvvmify_stream_destroy(void *stream);

typedef struct {
  /** The CUevent. */
  void *handle;
} nvvmify_event_info;

nvvmify_status nvvmify_event_create(nvvmify_event *event);
nvvmify_status nvvmify_event_get_info(nvvmify_event event,
                                      const nvvmify_event_info **info);
nvvmify_status nvvmify_event_record(nvvmify_event event, void *stream);
nvvmify_status nvvmify_event_synchronize(nvvmify_event event);
nvvmify_status nvvmify_event_is_done(nvvmify_event event, int *done);
/** Waits for the event, and gives the GPU's time since the start. */
nvvmify_status nvvmify_event_seconds_since(nvvmify_event event,
                                           nvvmify_event start,
                                           double *seconds);
nvvmify_status nvvmify_event_destroy(nvvmify_event event);

typedef struct {
  /** The CUmodule. */
  void *handle;
  /** What the driver's compiler logged, and the wall time that it took. */
  const char *log;
  double jit_seconds;
} nvvmify_module_info;

/** Options are those of the driver's compiler, such as "max-registers=32", and
 * those for adapting, such as "adapt=tune". */
nvvmify_status nvvmify_module_load(nvvmify_artifact artifact,
                                   const char *const *options, size_t count,
                                   nvvmify_module *module);
/** Loads a cubin, PTX or a fatbin from anywhere. */
nvvmify_status nvvmify_module_load_data(const void *data, size_t size,
                                        const char *const *options,
                                        size_t count, nvvmify_module *module);
nvvmify_status nvvmify_module_get_info(nvvmify_module module,
                                       const nvvmify_module_info **info);
/** The kernels' names in sorted order, and null past the last. */
nvvmify_status nvvmify_module_get_kernel_name(nvvmify_module module,
                                              size_t index, const char **name);
/** These take the name that the input had, and keep the module loaded. */
nvvmify_status nvvmify_module_get_kernel(nvvmify_module module,
                                         const char *name,
                                         nvvmify_kernel *kernel);
nvvmify_status nvvmify_module_get_global(nvvmify_module module,
                                         const char *name,
                                         nvvmify_buffer *buffer);
/** For kernels that adapt: waits for the compiles and timings that the launches
 * since the last call ask for, and says whether their choices are made. */
nvvmify_status nvvmify_module_settle(nvvmify_module module, int *settled);
/** Text for people, valid until this thread asks for the next report. */
nvvmify_status nvvmify_module_get_adapt_report(nvvmify_module module,
                                               const char **report);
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
  /** The ordinal of its GPU. */
  unsigned device;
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
  /** Other streams, whose work so far the kernel waits for. */
  void *const *after;
  size_t after_count;
} nvvmify_launch;

#define NVVMIFY_LAUNCH_INIT                                                    \
  {sizeof(nvvmify_launch), 0, {1, 1, 1}, {1, 1, 1}, {0, 0, 0}, 0, 0, 0, 0}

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
/** The block size that gives the highest occupancy. */
nvvmify_status nvvmify_kernel_suggest_block_size(nvvmify_kernel kernel,
                                                 unsigned shared_memory,
                                                 unsigned *block_size);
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
  /** The ordinal of its GPU. */
  unsigned device;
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
/** Queues setting every byte. */
nvvmify_status nvvmify_buffer_fill(nvvmify_buffer buffer, unsigned char byte,
                                   void *stream);
/** A part of the buffer, which keeps the whole alive. */
nvvmify_status nvvmify_buffer_slice(nvvmify_buffer buffer, size_t offset,
                                    size_t size, nvvmify_buffer *part);

/** Flags for DLPack: give the older DLManagedTensor; don't wait for the GPU. */
#define NVVMIFY_DLPACK_UNVERSIONED 1U
#define NVVMIFY_DLPACK_NO_WAIT 2U

/**
 * Waits for all work in the buffer's context, and gives its bytes as a
 * DLManagedTensorVersioned. That keeps them alive until its deleter is called.
 */
nvvmify_status nvvmify_buffer_to_dlpack(nvvmify_buffer buffer, unsigned flags,
                                        void **tensor);
nvvmify_status nvvmify_buffer_destroy(nvvmify_buffer buffer);

/*===-- Managed memory and addresses --------------------------------------===*/

/** A location is a GPU's ordinal, or one of these. */
enum { NVVMIFY_HOST_LOCATION = -1, NVVMIFY_NO_LOCATION = -2 };

/** As in CUmem_advise. */
enum {
  NVVMIFY_SET_READ_MOSTLY = 1,
  NVVMIFY_UNSET_READ_MOSTLY = 2,
  NVVMIFY_SET_PREFERRED_LOCATION = 3,
  NVVMIFY_UNSET_PREFERRED_LOCATION = 4,
  NVVMIFY_SET_ACCESSED_BY = 5,
  NVVMIFY_UNSET_ACCESSED_BY = 6
};

nvvmify_status nvvmify_buffer_advise(nvvmify_buffer buffer, int advice,
                                     int location);
nvvmify_status nvvmify_buffer_prefetch(nvvmify_buffer buffer, int location,
                                       void *stream);

/** As in CUmem_range_attribute. A type is a CUmemLocationType. */
enum {
  NVVMIFY_RANGE_READ_MOSTLY = 1,
  NVVMIFY_RANGE_PREFERRED_LOCATION = 2,
  NVVMIFY_RANGE_ACCESSED_BY = 3,
  NVVMIFY_RANGE_LAST_PREFETCH_LOCATION = 4,
  NVVMIFY_RANGE_PREFERRED_LOCATION_TYPE = 5,
  NVVMIFY_RANGE_PREFERRED_LOCATION_ID = 6,
  NVVMIFY_RANGE_LAST_PREFETCH_LOCATION_TYPE = 7,
  NVVMIFY_RANGE_LAST_PREFETCH_LOCATION_ID = 8
};

/**
 * What holds for all of the buffer's pages. Only ACCESSED_BY has more than one
 * value. Places that are left over get NVVMIFY_NO_LOCATION.
 */
nvvmify_status nvvmify_buffer_get_range_attribute(nvvmify_buffer buffer,
                                                  int attribute, int *values,
                                                  size_t count);

enum {
  NVVMIFY_MEMORY_UNREGISTERED = 0,
  NVVMIFY_MEMORY_PINNED_HOST = 1,
  NVVMIFY_MEMORY_DEVICE = 2,
  NVVMIFY_MEMORY_MANAGED = 3
};

enum {
  /** One of NVVMIFY_MEMORY_*. */
  NVVMIFY_POINTER_KIND = 0,
  /** The GPU and the allocation. They are zero for unregistered memory. */
  NVVMIFY_POINTER_DEVICE = 1,
  NVVMIFY_POINTER_BASE = 2,
  NVVMIFY_POINTER_SIZE = 3,
  /** These are about the physical memory, and fail for unregistered memory. */
  NVVMIFY_POINTER_MAPPING_BASE = 4,
  NVVMIFY_POINTER_MAPPING_SIZE = 5,
  NVVMIFY_POINTER_MEMORY_BLOCK_ID = 6,
  NVVMIFY_POINTER_HARDWARE_DECOMPRESSION = 7
};

/** What the driver knows of an address, whoever allocated it. */
nvvmify_status nvvmify_pointer_get_attribute(uint64_t address, int attribute,
                                             uint64_t *value);

/*===-- Arrays, textures and surfaces -------------------------------------===*
 *
 * A format is "uint8", "uint16", "uint32", "int8", "int16", "int32", "float16"
 * or "float32"; or one that a texture reads as floats from 0 or -1 to 1:
 * "unorm8", "unorm16", "snorm8", "snorm16" or "unorm1010102". There are 1, 2 or
 * 4 channels, and 4 in the last format.
 */

typedef struct {
  /** The CUarray. */
  void *handle;
  /** In bytes. */
  size_t size;
} nvvmify_array_info;

/** A flag for arrays: allow surfaces. */
#define NVVMIFY_SURFACES 1U

/** Extents are in elements. One that the array lacks is 0. */
nvvmify_status nvvmify_array_create(const char *format, unsigned channels,
                                    size_t width, size_t height, size_t depth,
                                    unsigned flags, nvvmify_array *array);
nvvmify_status nvvmify_array_get_info(nvvmify_array array,
                                      const nvvmify_array_info **info);
/** These copy the whole array, row after row, and return when they are done. */
nvvmify_status nvvmify_array_write(nvvmify_array array, const void *from,
                                   size_t size, void *stream);
nvvmify_status nvvmify_array_read(nvvmify_array array, void *to, size_t size,
                                  void *stream);
nvvmify_status nvvmify_array_destroy(nvvmify_array array);

/** As in CUaddress_mode. WRAP and MIRROR need normalized coordinates. */
enum {
  NVVMIFY_ADDRESS_WRAP = 0,
  NVVMIFY_ADDRESS_CLAMP = 1,
  NVVMIFY_ADDRESS_MIRROR = 2,
  NVVMIFY_ADDRESS_BORDER = 3
};

/** Start from NVVMIFY_TEXTURE_OPTIONS_INIT, so that fields can be added. */
typedef struct {
  size_t struct_size;
  /** For x, y and z. */
  int address_modes[3];
  float border_color[4];
  int linear_filter;
  int normalized_coordinates;
} nvvmify_texture_options;

#define NVVMIFY_TEXTURE_OPTIONS_INIT                                           \
  {sizeof(nvvmify_texture_options), {1, 1, 1}, {0, 0, 0, 0}, 0, 0}

/** Of a texture or a surface. */
typedef struct {
  /** The CUtexObject or CUsurfObject, which is the argument for a kernel. */
  uint64_t handle;
} nvvmify_view_info;

/** A texture or a surface keeps its array alive. The options may be null. */
nvvmify_status nvvmify_texture_create(nvvmify_array array,
                                      const nvvmify_texture_options *options,
                                      nvvmify_texture *texture);
nvvmify_status nvvmify_texture_get_info(nvvmify_texture texture,
                                        const nvvmify_view_info **info);
nvvmify_status nvvmify_texture_destroy(nvvmify_texture texture);

nvvmify_status nvvmify_surface_create(nvvmify_array array,
                                      nvvmify_surface *surface);
nvvmify_status nvvmify_surface_get_info(nvvmify_surface surface,
                                        const nvvmify_view_info **info);
nvvmify_status nvvmify_surface_destroy(nvvmify_surface surface);

/* NOLINTEND(readability-identifier-naming) */
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif /* NVVMIFY_NVVMIFY_H */
