//===- Status.cpp - Errors and arguments at the C boundary ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Status.h"
#include "Views.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::capi;

namespace {
struct LatestFailure {
  std::string Message;
  std::deque<DiagnosticView> Diagnostics;
  LinkerLogs Logs;
  nvvmify_linker_logs LogsView = {"", ""};
};
} // namespace

static thread_local LatestFailure Latest;

nvvmify_status capi::report(Error E) {
  Failure F = Failure::take(std::move(E));
  Latest.Message = F.message();
  Latest.Diagnostics.clear();
  for (const Diagnostic &D : F.diagnostics())
    Latest.Diagnostics.emplace_back(D);
  Latest.Logs = F.linkerLogs();
  Latest.LogsView = viewOf(Latest.Logs);

  switch (F.kind()) {
  case FailureKind::Usage:
    return NVVMIFY_ERROR_USAGE;
  case FailureKind::Input:
    return NVVMIFY_ERROR_INPUT;
  case FailureKind::Toolkit:
    return NVVMIFY_ERROR_TOOLKIT;
  case FailureKind::Driver:
    return NVVMIFY_ERROR_DRIVER;
  case FailureKind::Cancelled:
    return NVVMIFY_ERROR_CANCELLED;
  case FailureKind::Internal:
    break;
  }
  return NVVMIFY_ERROR_INTERNAL;
}

Error capi::nullArgument(const Twine &What) {
  return fail(FailureKind::Usage, "the " + What + " is null");
}

Error capi::checkFlags(unsigned Flags, unsigned Known) {
  if (unsigned Unknown = Flags & ~Known)
    return fail(FailureKind::Usage,
                "unknown flags 0x" + Twine::utohexstr(Unknown));
  return Error::success();
}

Error capi::checkEnum(const Twine &What, int Value, int First, int Last) {
  if (Value < First || Value > Last)
    return fail(FailureKind::Usage, "unknown " + What + " " + Twine(Value));
  return Error::success();
}

Error capi::unknownStructSize(const Twine &What, const Twine &Macro) {
  return fail(FailureKind::Usage, "the " + What + " has an unknown struct_size",
              "start from " + Macro +
                  ", with a library that is at least as new as the header");
}

const char *nvvmify_version() { return NVVMIFY_VERSION; }

const char *nvvmify_error_message() { return Latest.Message.c_str(); }

const nvvmify_diagnostic *nvvmify_error_diagnostic(size_t Index) {
  return Index < Latest.Diagnostics.size() ? &Latest.Diagnostics[Index].Info
                                           : nullptr;
}

const nvvmify_linker_logs *nvvmify_error_linker_logs() {
  return &Latest.LogsView;
}
