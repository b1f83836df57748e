//===- Encoding.h - Jobs and results as bytes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An encoding is an 8-byte tag, a format version in 4 bytes, a checksum of the
// rest in 8, and then the fields in order. Numbers are little-endian in 8
// bytes, and a string or a list follows its length.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_JOB_ENCODING_H
#define NVVMIFY_LIB_JOB_ENCODING_H

#include "Job/Job.h"

namespace nvvmify {

std::string encode(const Job &J);
std::string encode(const Artifact &A);
std::string encode(const Failure &F);

/// These take any bytes at all. A job that decodes is fit to execute.
llvm::Expected<Job> decodeJob(llvm::StringRef Bytes);
llvm::Expected<Artifact> decodeArtifact(llvm::StringRef Bytes);
llvm::Expected<Failure> decodeFailure(llvm::StringRef Bytes);

} // namespace nvvmify

#endif // NVVMIFY_LIB_JOB_ENCODING_H
