//===- Cache.cpp - Fuzzes cache entries and their kin ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Job/Encoding.h"
#include "Property.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace nvvmify;

/// \p Fields under the header of \p Model, with a checksum that lets them in.
static std::string sealed(StringRef Model, StringRef Fields) {
  constexpr size_t ChecksumAt = 12, HeaderSize = 20;
  std::string Bytes = (Model.take_front(HeaderSize) + Fields).str();
  support::endian::write64le(&Bytes[ChecksumAt], xxh3_64bits(Fields));
  return Bytes;
}

template <typename Record>
static void test(Expected<Record> (&Decode)(StringRef), const Record &Model,
                 StringRef Input) {
  fuzz::refused(Decode(Input).takeError());
  Expected<Record> Read = Decode(sealed(encode(Model), Input));
  if (fuzz::refused(Read.takeError()))
    return;
  std::string Bytes = encode(*Read);
  Expected<Record> Again = Decode(Bytes);
  fuzz::require(!fuzz::refused(Again.takeError()) && encode(*Again) == Bytes,
                "a record survives a round trip");
}

void fuzz::testOne(StringRef Input) {
  static const bool Seals = [] {
    std::string Bytes = encode(Artifact());
    return sealed(Bytes, StringRef(Bytes).drop_front(20)) == Bytes;
  }();
  require(Seals, "this fuzzer knows the header's format");
  test(decodeArtifact, Artifact(), Input);
  test(decodeJob, Job(), Input);
  test(decodeFailure, Failure(FailureKind::Input, {{}}), Input);
}
