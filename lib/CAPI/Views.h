//===- Views.h - Results as C structs -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each view owns a result and a C struct that points into it, so none may move.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_CAPI_VIEWS_H
#define NVVMIFY_LIB_CAPI_VIEWS_H

#include "nvvmify/Artifact.h"
#include "nvvmify/nvvmify.h"

#include <deque>

namespace nvvmify::capi {

/// The ParameterKind for each of NVVMIFY_BYTES and its siblings.
inline constexpr ParameterKind ParameterKinds[] = {
    ParameterKind::Aggregate, ParameterKind::Pointer, ParameterKind::Integer,
    ParameterKind::Float};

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
  using Handle = nvvmify_artifact;
  static constexpr llvm::StringLiteral Noun = "artifact";

  explicit ArtifactView(Artifact A);
  ArtifactView(ArtifactView &&) = delete;

  const Artifact Value;
  const std::string Report;
  std::deque<DiagnosticView> Diagnostics;
  std::deque<SignatureView> Kernels;
  std::vector<const nvvmify_diagnostic *> DiagnosticList;
  std::vector<const nvvmify_signature *> KernelList;
  nvvmify_artifact_info Info;
};

} // namespace nvvmify::capi

#endif // NVVMIFY_LIB_CAPI_VIEWS_H
