//===- like-nvcc.h - What nvcc has and clang 22 lacks ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// clang.cfg includes this after clang's own CUDA headers. A function that those
// get wrong can't be defined again, so it is overloaded with one that has
// __NVVMIFY_PREFERRED.
//
//===----------------------------------------------------------------------===//

#ifndef __NVVMIFY_LIKE_NVCC_H
#define __NVVMIFY_LIKE_NVCC_H

#if defined(__CUDA__) && defined(CUDA_VERSION)
#pragma clang system_header

// nvcc includes these in every file.
#include <assert.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>

#define __NVVMIFY_INLINE inline __attribute__((always_inline))
#define __NVVMIFY_PREFERRED __attribute__((enable_if(true, "")))

// Libraries test these before they use a feature. __NVCC__ stays undefined, as
// it stands for nvcc's own pragmas and traits.
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#if CUDA_VERSION >= 12090 &&                                                   \
    (defined(__CUDA_ARCH_FEAT_SM90_ALL) ||                                     \
     defined(__CUDA_ARCH_FEAT_SM100_ALL) ||                                    \
     defined(__CUDA_ARCH_FEAT_SM101_ALL) ||                                    \
     defined(__CUDA_ARCH_FEAT_SM103_ALL) ||                                    \
     defined(__CUDA_ARCH_FEAT_SM110_ALL) ||                                    \
     defined(__CUDA_ARCH_FEAT_SM120_ALL) ||                                    \
     defined(__CUDA_ARCH_FEAT_SM121_ALL))
#define __CUDA_ARCH_SPECIFIC__ __CUDA_ARCH__
#define __CUDA_ARCH_FAMILY_SPECIFIC__ __CUDA_ARCH__
#endif

// Under clang, CUTLASS leaves this attribute off its kernels' parameters. They
// are then copied to the stack, where a tensor map among them faults.
#ifndef CUTLASS_GRID_CONSTANT
#define CUTLASS_GRID_CONSTANT __grid_constant__
#endif

// clang ignores the attribute in CUDA. The plugin acts on the annotation.
#undef __managed__
#define __managed__ __attribute__((device, annotate("nvvmify.managed")))

// Loads and stores with a cache operator. clang has some, but as pure functions
// of the address, so that a second load gives the value of the first.
namespace __nvvmify {
template <int __Size> struct __bits;
template <> struct __bits<1> { unsigned char __x; };
template <> struct __bits<2> { unsigned short __x; };
template <> struct __bits<4> { unsigned __x; };
template <> struct __bits<8> { unsigned long long __x; };
template <> struct __bits<16> { unsigned __x, __y, __z, __w; };
} // namespace __nvvmify

#define __NVVMIFY_LOAD_BITS(__op, __size, __type, __register, __constraint)    \
  __device__ __NVVMIFY_INLINE void __ld##__op(const void *__p,                 \
                                              __bits<__size> &__v) {           \
    __register __r;                                                            \
    asm volatile("ld.global." #__op "." #__type " %0, [%1];"                   \
                 : "=" __constraint(__r)                                       \
                 : "l"(__p));                                                  \
    __v.__x = __r;                                                             \
  }
#define __NVVMIFY_STORE_BITS(__op, __size, __type, __register, __constraint)   \
  __device__ __NVVMIFY_INLINE void __st##__op(void *__p, __bits<__size> __v) { \
    asm volatile("st.global." #__op "." #__type " [%0], %1;" ::"l"(__p),       \
                 __constraint(static_cast<__register>(__v.__x))                \
                 : "memory");                                                  \
  }
#define __NVVMIFY_EACH_SIZE(__define, __op)                                    \
  __define(__op, 1, u8, unsigned, "r")                                         \
  __define(__op, 2, u16, unsigned short, "h")                                  \
  __define(__op, 4, u32, unsigned, "r")                                        \
  __define(__op, 8, u64, unsigned long long, "l")
#define __NVVMIFY_EACH_SIGN(__define, __op, __signed, __unsigned)              \
  __define(__op, __signed) __define(__op, __unsigned)
#define __NVVMIFY_EACH_TYPE(__define, __op)                                    \
  __define(__op, char) __define(__op, float) __define(__op, double)            \
  __define(__op, float2) __define(__op, float4) __define(__op, double2)        \
  __NVVMIFY_EACH_SIGN(__define, __op, signed char, unsigned char)              \
  __NVVMIFY_EACH_SIGN(__define, __op, short, unsigned short)                   \
  __NVVMIFY_EACH_SIGN(__define, __op, int, unsigned)                           \
  __NVVMIFY_EACH_SIGN(__define, __op, long, unsigned long)                     \
  __NVVMIFY_EACH_SIGN(__define, __op, long long, unsigned long long)           \
  __NVVMIFY_EACH_SIGN(__define, __op, char2, uchar2)                           \
  __NVVMIFY_EACH_SIGN(__define, __op, char4, uchar4)                           \
  __NVVMIFY_EACH_SIGN(__define, __op, short2, ushort2)                         \
  __NVVMIFY_EACH_SIGN(__define, __op, short4, ushort4)                         \
  __NVVMIFY_EACH_SIGN(__define, __op, int2, uint2)                             \
  __NVVMIFY_EACH_SIGN(__define, __op, int4, uint4)                             \
  __NVVMIFY_EACH_SIGN(__define, __op, longlong2, ulonglong2)

#define __NVVMIFY_LOAD(__op, __T)                                              \
  __device__ __NVVMIFY_INLINE __T __ld##__op(const __T *__p)                   \
      __NVVMIFY_PREFERRED {                                                    \
    __nvvmify::__bits<sizeof(__T)> __v;                                        \
    __nvvmify::__ld##__op(__p, __v);                                           \
    return __builtin_bit_cast(__T, __v);                                       \
  }
#define __NVVMIFY_STORE(__op, __T)                                             \
  __device__ __NVVMIFY_INLINE void __st##__op(__T *__p, __T __v)               \
      __NVVMIFY_PREFERRED {                                                    \
    __nvvmify::__st##__op(                                                     \
        __p, __builtin_bit_cast(__nvvmify::__bits<sizeof(__T)>, __v));         \
  }

#define __NVVMIFY_LOADS(__op)                                                  \
  namespace __nvvmify {                                                        \
  __NVVMIFY_EACH_SIZE(__NVVMIFY_LOAD_BITS, __op)                               \
  __device__ __NVVMIFY_INLINE void __ld##__op(const void *__p,                 \
                                              __bits<16> &__v) {               \
    asm volatile("ld.global." #__op ".v4.u32 {%0, %1, %2, %3}, [%4];"          \
                 : "=r"(__v.__x), "=r"(__v.__y), "=r"(__v.__z), "=r"(__v.__w)  \
                 : "l"(__p));                                                  \
  }                                                                            \
  }                                                                            \
  __NVVMIFY_EACH_TYPE(__NVVMIFY_LOAD, __op)
#define __NVVMIFY_STORES(__op)                                                 \
  namespace __nvvmify {                                                        \
  __NVVMIFY_EACH_SIZE(__NVVMIFY_STORE_BITS, __op)                              \
  __device__ __NVVMIFY_INLINE void __st##__op(void *__p, __bits<16> __v) {     \
    asm volatile("st.global." #__op ".v4.u32 [%0], {%1, %2, %3, %4};"          \
                 ::"l"(__p), "r"(__v.__x), "r"(__v.__y), "r"(__v.__z),         \
                 "r"(__v.__w)                                                  \
                 : "memory");                                                  \
  }                                                                            \
  }                                                                            \
  __NVVMIFY_EACH_TYPE(__NVVMIFY_STORE, __op)

__NVVMIFY_LOADS(ca) __NVVMIFY_LOADS(cg) __NVVMIFY_LOADS(cs)
__NVVMIFY_LOADS(cv) __NVVMIFY_LOADS(lu)
__NVVMIFY_STORES(cg) __NVVMIFY_STORES(cs) __NVVMIFY_STORES(wb)
__NVVMIFY_STORES(wt)

// CUDA's headers declare these, and leave them to nvcc.
extern "C" {
__device__ __NVVMIFY_INLINE unsigned __nv_isGridConstant_impl(const void *__p) {
  unsigned __is;
  asm("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }"
      : "=r"(__is)
      : "l"(__p));
  return __is;
}
__device__ __NVVMIFY_INLINE unsigned short
__nv_bswap16_impl(unsigned short __x) {
  return __builtin_bswap16(__x);
}
__device__ __NVVMIFY_INLINE unsigned __nv_bswap32_impl(unsigned __x) {
  return __builtin_bswap32(__x);
}
__device__ __NVVMIFY_INLINE unsigned long long
__nv_bswap64_impl(unsigned long long __x) {
  return __builtin_bswap64(__x);
}
}

#if CUDA_VERSION >= 12080
enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD = __MEMORY_SCOPE_SINGLE,
  __NV_THREAD_SCOPE_BLOCK = __MEMORY_SCOPE_WRKGRP,
  __NV_THREAD_SCOPE_CLUSTER = __MEMORY_SCOPE_CLUSTR,
  __NV_THREAD_SCOPE_DEVICE = __MEMORY_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM = __MEMORY_SCOPE_SYSTEM
};

// These differ from clang's scoped atomics in that the scope is optional.
#define __NVVMIFY_LIST(...) __VA_ARGS__
#define __NVVMIFY_ATOMIC(__name, __builtin, __parameters, __arguments)         \
  template <typename __T>                                                      \
  __device__ __NVVMIFY_INLINE auto __nv_atomic_##__name(                       \
      __T *__p, __NVVMIFY_LIST __parameters,                                   \
      int __scope = __MEMORY_SCOPE_SYSTEM)                                     \
      -> decltype(__scoped_atomic_##__builtin(                                 \
          __p, __NVVMIFY_LIST __arguments, __scope)) {                         \
    return __scoped_atomic_##__builtin(__p, __NVVMIFY_LIST __arguments,        \
                                       __scope);                               \
  }
#define __NVVMIFY_UPDATE(__name, __builtin)                                    \
  __NVVMIFY_ATOMIC(__name, __builtin, (decltype(+*__p) __v, int __o),          \
                   (__v, __o))
#define __NVVMIFY_FETCH(__name)                                                \
  __NVVMIFY_UPDATE(__name, fetch_##__name)                                     \
  __NVVMIFY_UPDATE(fetch_##__name, fetch_##__name)
__NVVMIFY_FETCH(add) __NVVMIFY_FETCH(sub) __NVVMIFY_FETCH(min)
__NVVMIFY_FETCH(max)
__NVVMIFY_UPDATE(fetch_and, fetch_and) __NVVMIFY_UPDATE(fetch_or, fetch_or)
__NVVMIFY_UPDATE(fetch_xor, fetch_xor) __NVVMIFY_UPDATE(and, fetch_and)
__NVVMIFY_UPDATE(or, fetch_or) __NVVMIFY_UPDATE(xor, fetch_xor)
__NVVMIFY_UPDATE(store_n, store_n) __NVVMIFY_UPDATE(exchange_n, exchange_n)
__NVVMIFY_ATOMIC(load_n, load_n, (int __o), (__o))
__NVVMIFY_ATOMIC(load, load, (__remove_cv(__T) *__r, int __o), (__r, __o))
__NVVMIFY_ATOMIC(store, store, (__remove_cv(__T) *__v, int __o), (__v, __o))
__NVVMIFY_ATOMIC(exchange, exchange, (__T *__v, __T *__r, int __o),
                 (__v, __r, __o))
__NVVMIFY_ATOMIC(compare_exchange, compare_exchange,
                 (__T *__e, __T *__v, bool __w, int __o, int __f),
                 (__e, __v, __w, __o, __f))
__NVVMIFY_ATOMIC(compare_exchange_n, compare_exchange_n,
                 (__T *__e, decltype(+*__p) __v, bool __w, int __o, int __f),
                 (__e, __v, __w, __o, __f))
__device__ __NVVMIFY_INLINE void
__nv_atomic_thread_fence(int __o, int __scope = __MEMORY_SCOPE_SYSTEM) {
  __scoped_atomic_thread_fence(__o, __scope);
}

__device__ __NVVMIFY_INLINE float __tanhf(float __x) {
  asm("tanh.approx.f32 %0, %0;" : "+f"(__x));
  return __x;
}
#endif

// clang declares these and defines neither.
static __device__ __NVVMIFY_INLINE double nan(const char *__tag) {
  return __nv_nan(reinterpret_cast<const signed char *>(__tag));
}
static __device__ __NVVMIFY_INLINE float nanf(const char *__tag) {
  return __nv_nanf(reinterpret_cast<const signed char *>(__tag));
}

// For an exponent beyond int, clang's turn a zero or a NaN into infinity.
namespace __nvvmify {
__device__ __NVVMIFY_INLINE int __exponent(long __n) {
  return __n > INT_MAX ? INT_MAX : __n < INT_MIN ? INT_MIN : __n;
}
} // namespace __nvvmify
__device__ __NVVMIFY_INLINE double scalbln(double __x,
                                           long __n) __NVVMIFY_PREFERRED {
  return __nv_scalbn(__x, __nvvmify::__exponent(__n));
}
__device__ __NVVMIFY_INLINE float scalblnf(float __x,
                                           long __n) __NVVMIFY_PREFERRED {
  return __nv_scalbnf(__x, __nvvmify::__exponent(__n));
}
__device__ __NVVMIFY_INLINE float scalbln(float __x,
                                          long __n) __NVVMIFY_PREFERRED {
  return scalblnf(__x, __n);
}
namespace std {
using ::scalbln;
using ::scalblnf;
} // namespace std

// nvcc has min and max on the host too.
#define __NVVMIFY_MIN_MAX(__prefix, __T, __A, __B)                             \
  __host__ inline __T __prefix##min(__A __a, __B __b) {                        \
    return (__T)__a < (__T)__b || __b != __b ? (__T)__a : (__T)__b;            \
  }                                                                            \
  __host__ inline __T __prefix##max(__A __a, __B __b) {                        \
    return (__T)__a > (__T)__b || __b != __b ? (__T)__a : (__T)__b;            \
  }
#define __NVVMIFY_MIX(__lesser, __greater)                                     \
  __NVVMIFY_MIN_MAX(, __lesser, __lesser, __lesser)                            \
  __NVVMIFY_MIN_MAX(, __greater, __lesser, __greater)                          \
  __NVVMIFY_MIN_MAX(, __greater, __greater, __lesser)                          \
  __NVVMIFY_MIN_MAX(, __greater, __greater, __greater)
__NVVMIFY_MIX(int, unsigned)
__NVVMIFY_MIX(long, unsigned long)
__NVVMIFY_MIX(long long, unsigned long long)
__NVVMIFY_MIX(float, double)
__NVVMIFY_MIN_MAX(u, unsigned, unsigned, unsigned)
__NVVMIFY_MIN_MAX(ll, long long, long long, long long)
__NVVMIFY_MIN_MAX(ull, unsigned long long, unsigned long long,
                  unsigned long long)

#elif defined(__cplusplus) && __has_include(<__utility/declval.h>) &&          \
    !__has_include(<__config>)

// In one command with a CUDA file, plain C++ gets clang's CUDA wrappers of three
// standard headers. The first has device overloads, which would redefine
// functions of GCC 14's library.
#if __has_include(<bits/os_defines.h>)
#define device enable_if(false, "")
#include <bits/c++config.h>
#undef device
#endif

// The third needs these macros, and the second must not see them.
#include <new>
#define __CLANG_CUDA_WRAPPERS_NEW
#define __host__
#define __device__
#include <algorithm>
#undef __host__
#undef __device__

#endif

#endif // __NVVMIFY_LIKE_NVCC_H
