//===- Views.cpp - Results as C structs -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Views.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::capi;

DiagnosticView::DiagnosticView(Diagnostic D)
    : Value(std::move(D)), Text(Value.str()) {
  static constexpr const char *Severities[] = {"error", "warning", "note"};
  Info.text = Text.c_str();
  Info.severity = Severities[static_cast<int>(Value.Level)];
  Info.message = Value.Message.c_str();
  Info.hint = Value.Hint.c_str();
  Info.module = Value.Module.c_str();
  Info.function = Value.Function.c_str();
  Info.file = Value.File.c_str();
  Info.line = Value.Line;
  Info.column = Value.Column;
}

SignatureView::SignatureView(KernelInfo K) : Value(std::move(K)) {
  for (const Parameter &P : Value.Parameters) {
    int Kind = find(ParameterKinds, P.Kind) - ParameterKinds;
    Parameters.push_back({P.Type.c_str(), P.Offset, P.Size, P.Alignment, Kind});
  }
  Info.name = Value.Name.c_str();
  Info.symbol = Value.Symbol.c_str();
  Info.parameters = Parameters.data();
  Info.parameter_count = Parameters.size();
}

ArtifactView::ArtifactView(const Artifact &Value) : Report(Value.report()) {
  for (const Diagnostic &D : Value.Diagnostics)
    DiagnosticList.push_back(&Diagnostics.emplace_back(D).Info);
  for (const KernelInfo &K : Value.Kernels)
    KernelList.push_back(&Kernels.emplace_back(K).Info);
  Info.data = Value.Data.c_str();
  Info.size = Value.Data.size();
  Info.log = Value.Log.c_str();
  Info.report = Report.c_str();
  Info.diagnostics = DiagnosticList.data();
  Info.diagnostic_count = DiagnosticList.size();
  Info.kernels = KernelList.data();
  Info.kernel_count = KernelList.size();
  Info.from_cache = Value.FromCache;
  Info.linker_logs = viewOf(Value.Linker);
}

const nvvmify_artifact_info &ArtifactObject::info() {
  std::call_once(Viewed, [&] { View.emplace(Value); });
  return View->Info;
}

StringRef ArtifactObject::serialized() {
  std::call_once(Serialized, [&] { Bytes = Value.serialize(); });
  return Bytes;
}
