//===- Logs.cpp - Reading NVIDIA's messages -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formats/Logs.h"
#include "Support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace nvvmify;

bool nvvmify::logsError(StringRef Log) {
  return any_of(split(Log, '\n'), [](StringRef Line) {
    return Line.starts_with_insensitive("error:") || Line.contains(" error: ");
  });
}

std::vector<StringRef> nvvmify::readWarnings(StringRef Log) {
  std::vector<StringRef> Warnings;
  for (StringRef Line : split(Log, '\n')) {
    size_t At = Line.find_insensitive("warning");
    if (At == StringRef::npos)
      continue;
    StringRef Rest = Line.drop_front(At + strlen("warning")).ltrim();
    // clang marks every kernel noinline, and nothing calls a kernel.
    if (Rest.consume_front(":") && !Rest.contains("overriding noinline"))
      Warnings.push_back(Rest.trim());
  }
  return Warnings;
}

/// Reads lines such as `f.cu(3): error: ...` and `f.cu(7): warning #177-D:
/// ...`.
std::vector<Diagnostic> nvvmify::readNVRTCLog(StringRef Log, StringRef Module) {
  Regex Head("^(.*)\\(([0-9]+)\\): (catastrophic error|error|warning)"
             "( #[-0-9A-Z]+)?: (.*)$");
  std::vector<Diagnostic> Diagnostics;
  bool IsOpen = false;
  for (StringRef Line : split(Log, '\n')) {
    SmallVector<StringRef> Parts;
    if (Head.match(Line, &Parts)) {
      Diagnostic D =
          diagnose(Parts[3] == "warning" ? Severity::Warning : Severity::Error,
                   Parts[5]);
      D.Module = Module;
      D.File = Parts[1];
      to_integer(Parts[2], D.Line, 10);
      if (Parts[5].contains("open source file"))
        D.Hint = "add its folder with -I; NVRTC has no host headers, but has "
                 "<cuda/std/...> where the toolkit's headers are installed";
      Diagnostics.push_back(std::move(D));
      IsOpen = true;
    } else if (IsOpen && Line.starts_with(" ")) {
      Diagnostics.back().Message += "\n" + Line.str();
    } else {
      IsOpen = false;
    }
  }
  return Diagnostics;
}

Complaint nvvmify::complaintIn(StringRef Log) {
  static constexpr std::pair<StringLiteral, Complaint> Phrases[] = {
      {"gpu-architecture", Complaint::UnknownArch},
      {"for option 'gpu-name'", Complaint::UnknownArch},
      {"Unsupported .version", Complaint::NewerInput},
      {"newer version of nvJitLink", Complaint::NewerInput},
      {"newer than target", Complaint::InputForOtherArch},
      {"is higher than", Complaint::InputForOtherArch},
      {"bad input", Complaint::InputForOtherArch},
      {"overlapping non-identical data", Complaint::ClashingDebugInfo}};
  for (auto [Phrase, Meaning] : Phrases)
    if (Log.contains(Phrase))
      return Meaning;
  return Complaint::Other;
}

/// Reads lines such as `Undefined reference to 'name' in 'input'`.
std::vector<UndefinedReference>
nvvmify::readUndefinedReferences(StringRef Log) {
  std::vector<UndefinedReference> All;
  for (StringRef Line : split(Log, '\n'))
    if (auto [Name, Rest] =
            Line.split("Undefined reference to '").second.split('\'');
        !Name.empty())
      All.push_back({Name, Rest.split('\'').second.rsplit('\'').first});
  return All;
}

std::vector<KernelStats> nvvmify::readAssemblerStats(StringRef Log,
                                                     Arch Target) {
  static constexpr std::pair<StringLiteral, uint64_t KernelStats::*> Units[] = {
      {" registers", &KernelStats::Registers},
      {" bytes stack frame", &KernelStats::StackFrame},
      {" bytes spill stores", &KernelStats::SpillStores},
      {" bytes spill loads", &KernelStats::SpillLoads},
      {" bytes smem", &KernelStats::SharedMemory}};
  std::vector<KernelStats> All;
  bool InKernel = false;
  for (StringRef Line : split(Log, '\n')) {
    if (StringRef Name = Line.split("Compiling entry function '").second;
        !Name.empty())
      All.push_back({Name.split('\'').first.str(), Target.str()});
    if (StringRef Name = Line.split("Function properties for ").second;
        !Name.empty())
      InKernel = !All.empty() && Name.trim() == All.back().Symbol;
    for (auto [Unit, Field] : Units)
      if (InKernel && Line.contains(Unit))
        to_integer(Line.split(Unit).first.rsplit(' ').second, All.back().*Field,
                   10);
  }
  return All;
}

std::string nvvmify::withoutTimes(StringRef Log) {
  std::string Kept;
  for (StringRef Line : split(Log, '\n'))
    if (!Line.empty() && !(Line.contains("Link") && Line.contains(" time")))
      Kept += Line.str() + "\n";
  return Kept;
}

/// nvJitLink starts most lines with their level between two signs: "@E@".
PrintedLine nvvmify::readPrintedLine(StringRef Line) {
  if (Line.consume_front("@E@") || Line.starts_with("error   :"))
    return {Line.split(": ").second, /*IsError=*/true};
  bool HasLevel = Line.starts_with("@") && Line.substr(2).starts_with("@");
  return {Line.drop_front(HasLevel ? 3 : 0)};
}
