//===- Views.h - Results as C structs -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each view has a C struct that points into it, so none may move.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_CAPI_VIEWS_H
#define NVVMIFY_LIB_CAPI_VIEWS_H

#include "nvvmify/Artifact.h"
#include "nvvmify/nvvmify.h"

#include <deque>
#include <mutex>

namespace nvvmify::capi {

/// The ParameterKind for each of NVVMIFY_BYTES and its siblings.
inline constexpr ParameterKind ParameterKinds[] = {
    ParameterKind::Aggregate, ParameterKind::Pointer, ParameterKind::Integer,
    ParameterKind::Float};

inline nvvmify_linker_logs viewOf(const LinkerLogs &Logs) {
  return {Logs.Info.c_str(), Logs.Errors.c_str()};
}

struct DiagnosticView {
  explicit DiagnosticView(Diagnostic D);
  DiagnosticView(DiagnosticView &&) = delete;

  const Diagnostic Value;
  const std::string Text;
  nvvmify_diagnostic Info;
};

struct SignatureView {
  explicit SignatureView(KernelInfo K);
  SignatureView(SignatureView &&) = delete;

  const KernelInfo Value;
  std::vector<nvvmify_parameter> Parameters;
  nvvmify_signature Info;
};

struct ArtifactView {
  explicit ArtifactView(const Artifact &Value);
  ArtifactView(ArtifactView &&) = delete;

  const std::string Report;
  std::deque<DiagnosticView> Diagnostics;
  std::deque<SignatureView> Kernels;
  std::vector<const nvvmify_diagnostic *> DiagnosticList;
  std::vector<const nvvmify_signature *> KernelList;
  nvvmify_artifact_info Info;
};

/// A view takes a quarter of a cache hit's time, so it is made on request.
class ArtifactObject {
public:
  using Handle = nvvmify_artifact;
  static constexpr llvm::StringLiteral Noun = "artifact";

  explicit ArtifactObject(Artifact A) : Value(std::move(A)) {}

  const nvvmify_artifact_info &info();
  llvm::StringRef serialized();

  const Artifact Value;

private:
  std::once_flag Viewed, Serialized;
  std::optional<ArtifactView> View;
  std::string Bytes;
};

} // namespace nvvmify::capi

#endif // NVVMIFY_LIB_CAPI_VIEWS_H
