//===- CodeGen.cpp - libNVVM as the back end of clang and llc -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"
#include "Support/Errors.h"
#include "nvvmify/Program.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::plugin;

static StringRef targetName(const Module &M, const TargetMachine &TM) {
  if (!TM.getTargetCPU().empty())
    return TM.getTargetCPU();
  for (const Function &F : M)
    if (F.hasFnAttribute("target-cpu"))
      return F.getFnAttribute("target-cpu").getValueAsString();
  return "";
}

/// The user's options, and the host's flags for those that it omits.
static Expected<Options> optionsFor(const Module &M, const TargetMachine &TM) {
  Expected<Options> Opts = usersOptions();
  if (!Opts)
    return Opts;
  StringRef Target = targetName(M, TM);
  if (Target.empty())
    return createStringError("no architecture was given\n"
                             "  hint: pass one, as in -mcpu=sm_90");
  if (Error E = Opts->set(("arch=" + Target).str()))
    return E;

  if (!Opts->OptLevel)
    Opts->OptLevel = static_cast<unsigned>(TM.getOptLevel());
  Opts->Debug |= any_of(M.debug_compile_units(), [](const DICompileUnit *CU) {
    return CU->getEmissionKind() == DICompileUnit::FullDebug;
  });
  if (!Opts->FMA && TM.Options.AllowFPOpFusion == FPOpFusion::Fast)
    Opts->FMA = true;
  if (!Clang::get())
    return Opts;
  Opts->FastMath |= hasFastMath(M);
  if (Opts->CudaPath.empty())
    Opts->CudaPath = Clang::get()->CudaPath;
  if (Opts->WholeProgram && Clang::get()->IsRelocatable)
    return createStringError(
        "--whole-program removes the device functions that -fgpu-rdc is for\n"
        "  hint: drop one of them");
  Opts->WholeProgram |= isLikeNvcc() && !Clang::get()->IsRelocatable;
  return Opts;
}

static Expected<Artifact> compile(const Module &M, const TargetMachine &TM,
                                  CodeGenFileType Type) {
  Expected<Options> Opts = optionsFor(M, TM);
  if (!Opts)
    return Opts.takeError();
  Program P(std::move(*Opts));
  if (Error E = P.addModule(M))
    return E;
  return P.compile(Type == CodeGenFileType::ObjectFile ? OutputKind::Cubin
                                                       : OutputKind::PTX);
}

static DiagnosticLocation locate(const Diagnostic &D, const Function &F) {
  DISubprogram *Subprogram = F.getSubprogram();
  if (!Subprogram || !D.Line)
    return {};
  LLVMContext &C = F.getContext();
  auto *File = DIFile::get(C, D.File, Subprogram->getDirectory());
  return DebugLoc(DILocation::get(
      C, D.Line, D.Column, DILexicalBlockFile::get(C, Subprogram, File, 0)));
}

/// clang shows the source of a diagnostic that names a function or a line.
static void report(const Module &M, const Diagnostic &D) {
  DiagnosticSeverity Level = D.Level == Severity::Error ? DS_Error : DS_Warning;
  auto Where = find_if(M, [&](const Function &F) {
    return !D.Function.empty() &&
           (F.getName() == D.Function || demangle(F.getName()) == D.Function);
  });
  std::string Text = "nvvmify: ";
  if (Where == M.end() && !D.Function.empty())
    Text += "in function '" + D.Function + "': ";
  Text += D.Message + (D.Hint.empty() ? "" : "\n  hint: " + D.Hint);
  if (Where == M.end())
    M.getContext().diagnose(DiagnosticInfoGeneric(Text, Level));
  else
    M.getContext().diagnose(
        DiagnosticInfoUnsupported(*Where, Text, locate(D, *Where), Level));
}

bool plugin::generateCode(Module &M, TargetMachine &TM, CodeGenFileType Type,
                          raw_pwrite_stream &OS) {
  if (!TM.getTargetTriple().isNVPTX())
    return false;
  Expected<Artifact> Result = compile(M, TM, Type);
  if (!Result) {
    Failure Failed = Failure::take(Result.takeError());
    for (const Diagnostic &D : Failed.diagnostics())
      report(M, D);
    return true;
  }
  // Many files of a CUDA program have only host code.
  for (const Diagnostic &D : Result->Diagnostics)
    if (!Clang::get() || D.Message != EmptyOutputWarning)
      report(M, D);
  if (Type != CodeGenFileType::Null)
    OS << Result->Data;
  return true;
}
