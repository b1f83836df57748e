//===- Artifact.cpp - The result of a compile -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Artifact.h"
#include "Job/Encoding.h"
#include "Support/Errors.h"
#include "Support/Files.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace nvvmify;

static constexpr StringLiteral OutputNames[] = {"llvm",  "nvvm",  "ptx",
                                                "ltoir", "cubin", "fatbin"};

Expected<OutputKind> nvvmify::parseOutputKind(StringRef Name) {
  if (Name.equals_insensitive("ll"))
    return OutputKind::LLVM;
  if (Name.equals_insensitive("bc"))
    return OutputKind::NVVM;
  const StringLiteral *Found = find(OutputNames, Name.lower());
  if (Found == std::end(OutputNames))
    return fail(FailureKind::Usage, "unknown kind of output " + quote(Name),
                "use llvm, nvvm, ptx, ltoir, cubin or fatbin");
  return static_cast<OutputKind>(Found - OutputNames);
}

Error Artifact::save(StringRef Path) const {
  if (std::error_code EC = writeFile(Path.str(), Data))
    return fail(FailureKind::Input,
                "can't write " + quote(Path) + ": " + EC.message(),
                EC == std::errc::no_space_on_device
                    ? "make room, or name a file on another disk"
                    : "name a file in a folder that you may write to");
  return Error::success();
}

std::string Artifact::serialize() const { return encode(*this); }

Expected<Artifact> Artifact::deserialize(StringRef Bytes) {
  Expected<Artifact> Result = decodeArtifact(Bytes);
  if (Result)
    return Result;
  Diagnostic Cause = Failure::take(Result.takeError()).diagnostics().front();
  return fail(FailureKind::Input, "can't read this artifact: " + Cause.Message,
              "compile it again");
}

/// JSON has no way to hold bytes that are not UTF-8.
static std::string text(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str()
                             : printable(Bytes, /*MultiLine=*/true);
}

static void write(json::OStream &J, const Parameter &P) {
  static constexpr StringLiteral Kinds[] = {"pointer", "integer", "float",
                                            "aggregate"};
  J.attribute("kind", Kinds[static_cast<int>(P.Kind)]);
  J.attribute("type", text(P.Type));
  J.attribute("offset", P.Offset);
  J.attribute("size", P.Size);
  J.attribute("alignment", P.Alignment);
}

static void write(json::OStream &J, const KernelInfo &Kernel) {
  J.attribute("name", text(Kernel.Name));
  J.attribute("symbol", text(Kernel.Symbol));
  J.attributeArray("parameters", [&] {
    for (const Parameter &P : Kernel.Parameters)
      J.object([&] { write(J, P); });
  });
  if (Kernel.MergedBlocks <= 1)
    return;
  J.attributeObject("merged", [&] {
    std::string Axis(1, "xyz"[Kernel.MergedAxis % 3]);
    const Parameter Last =
        Kernel.Parameters.empty() ? Parameter() : Kernel.Parameters.back();
    J.attribute("blocks", Kernel.MergedBlocks);
    J.attribute("axis", Axis);
    J.attribute(
        "launch_extent",
        formatv("{0} / {1} + {0} % {1}", Axis, Kernel.MergedBlocks).str());
    J.attributeObject("extra_parameter", [&] {
      write(J, {ParameterKind::Integer, "i32",
                alignTo(Last.Offset + Last.Size, 4), 4, 4});
      J.attribute("value", Axis);
    });
  });
}

static void write(json::OStream &J, const Diagnostic &D) {
  static constexpr StringLiteral Levels[] = {"error", "warning", "note"};
  J.attribute("severity", Levels[static_cast<int>(D.Level)]);
  J.attribute("message", text(D.Message));
  J.attribute("hint", text(D.Hint));
  J.attribute("module", text(D.Module));
  J.attribute("function", text(D.Function));
  J.attribute("file", text(D.File));
  J.attribute("line", D.Line);
  J.attribute("column", D.Column);
}

static void write(json::OStream &J, const KernelStats &Stats) {
  J.attribute("symbol", text(Stats.Symbol));
  J.attribute("arch", text(Stats.Arch));
  J.attribute("registers", Stats.Registers);
  J.attribute("stack_frame", Stats.StackFrame);
  J.attribute("spill_stores", Stats.SpillStores);
  J.attribute("spill_loads", Stats.SpillLoads);
  J.attribute("shared_memory", Stats.SharedMemory);
}

static void write(json::OStream &J, const StageTime &Time) {
  J.attribute("stage", text(Time.Stage));
  J.attribute("seconds", Time.Seconds);
}

std::string Artifact::report() const {
  std::string Report;
  raw_string_ostream OS(Report);
  // JSON is written a character at a time, and C makes a report for each hit.
  OS.SetBufferSize(1024);
  json::OStream J(OS, /*IndentSize=*/2);
  auto List = [&](StringRef Name, const auto &Items) {
    J.attributeArray(Name, [&] {
      for (const auto &Item : Items)
        J.object([&] { write(J, Item); });
    });
  };
  J.object([&] {
    J.attribute("version", 1);
    J.attribute("kind", OutputNames[static_cast<int>(Kind)]);
    J.attribute("from_cache", FromCache);
    List("kernels", Kernels);
    J.attributeObject("renames", [&] {
      for (const auto &[Name, Symbol] : Renames)
        J.attribute(text(Name), text(Symbol));
    });
    List("diagnostics", Diagnostics);
    List("stats", Stats);
    List("times", Times);
    J.attribute("log", text(Log));
    J.attribute("linker_info_log", text(Linker.Info));
    J.attribute("linker_error_log", text(Linker.Errors));
  });
  OS << '\n';
  OS.flush();
  return Report;
}
