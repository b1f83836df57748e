//===- config.h - Says when CUTLASS leaves kernels out --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// CUTLASS turns its Blackwell kernels off when it sees clang, and says nothing.
// They can't just be turned on: clang refuses some of their inline PTX.
//
//===----------------------------------------------------------------------===//

#pragma once
#pragma clang system_header

#include_next "cutlass/arch/config.h"

#if CUTLASS_CLANG_CUDA && __CUDA_ARCH__ >= 1000 &&                             \
    !defined(CUTLASS_ARCH_MMA_SM100_SUPPORTED)
#warning "CUTLASS leaves out its kernels for sm_100 and later under clang; build the files that need them with nvcc"
#endif
