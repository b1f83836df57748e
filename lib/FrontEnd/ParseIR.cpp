//===- ParseIR.cpp - Reading LLVM IR that nobody vouches for --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's usual entry points end in UpgradeDebugInfo, which prints and aborts if
// the module is invalid. So they are taken apart here, to verify before that.
//
//===----------------------------------------------------------------------===//

#include "FrontEnd/ParseIR.h"
#include "Formats/Identify.h"
#include "FrontEnd/Limits.h"
#include "FrontEnd/NVVMAtomics.h"
#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Support/Symbols.h"

#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace nvvmify;

std::unique_ptr<LLVMContext> nvvmify::makeContext(Step &S) {
  auto C = std::make_unique<LLVMContext>();
  C->setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *Info, void *Self) {
        if (Info->getSeverity() != DS_Error &&
            Info->getSeverity() != DS_Warning)
          return;
        std::string Text;
        raw_string_ostream OS(Text);
        DiagnosticPrinterRawOStream Printer(OS);
        Info->print(Printer);
        static_cast<Step *>(Self)->warn(Text);
      },
      &S);
  return C;
}

/// The parsers need a layout to fill in the alignments that the IR leaves out.
static std::optional<std::string> defaultLayout(StringRef Triple,
                                                StringRef Layout) {
  return Layout.empty() ? std::optional(UpstreamLayout.str()) : std::nullopt;
}

/// The first lines of a message that may quote any amount of IR.
static std::string excerpt(StringRef Text) {
  constexpr size_t MaxSize = 1000;
  return Text.take_front(MaxSize).rtrim().str() +
         (Text.size() > MaxSize ? "..." : "");
}

static Error invalidIR(const Module &M, StringRef Problems) {
  Diagnostic D = diagnose(Severity::Error, "invalid IR: " + excerpt(Problems),
                          "fix the front end that wrote it; 'opt -passes="
                          "verify' finds the same");
  D.Module = M.getModuleIdentifier();
  for (const Function &F : M) {
    std::string Own;
    raw_string_ostream OS(Own);
    if (!F.isDeclaration() && verifyFunction(F, &OS) &&
        Problems.starts_with(StringRef(Own).split('\n').first)) {
      D.Function = displayName(F.getName());
      break;
    }
  }
  return make_error<Failure>(FailureKind::Input, std::vector{std::move(D)});
}

static Error verify(Module &M, Step &S) {
  StringRef Name = M.getModuleIdentifier();
  if (Error E = checkModuleLimits(M))
    return E;
  if (getDebugMetadataVersionFromModule(M) != DEBUG_METADATA_VERSION &&
      StripDebugInfo(M))
    S.warn("ignoring debug info of an unknown version",
           "set the module flag \"Debug Info Version\" to 3", Name);

  std::string Problems;
  raw_string_ostream OS(Problems);
  bool BrokenDebugInfo = false;
  if (verifyModule(M, &OS, &BrokenDebugInfo))
    return invalidIR(M, Problems);
  if (BrokenDebugInfo) {
    StripDebugInfo(M);
    S.warn("ignoring invalid debug info: " +
               StringRef(Problems).split('\n').first,
           "'opt -passes=verify' shows the details", Name);
  }
  return Error::success();
}

static Error syntaxError(const Input &In, const SMDiagnostic &Problem) {
  Diagnostic D = diagnose(Severity::Error, excerpt(Problem.getMessage()));
  D.Module = D.File = In.Name;
  D.Line = std::max(Problem.getLineNo(), 0);
  D.Column = Problem.getColumnNo() + 1;

  StringRef Text = In.Data;
  const char *At = Problem.getLoc().getPointer();
  bool AtLastLine = At >= Text.begin() && At <= Text.end() &&
                    !Text.substr(At - Text.begin()).ltrim().contains('\n');
  if (AtLastLine)
    D.Hint = "this is at the end of the input, which may have been cut short";
  else if (Problem.getMessage().starts_with("use of undefined"))
    D.Hint = "define it, or check whether the input was cut short";
  else if (Problem.getMessage() == "expected top-level entity")
    D.Hint = "the input is read as LLVM IR; CUDA C++ needs a name that ends "
             "in .cu";

  constexpr size_t MaxQuoted = 200;
  StringRef Line = Problem.getLineContents().trim();
  if (!Line.empty() && Line.size() <= MaxQuoted)
    D.Message += "\n    " + Line.str();
  return make_error<Failure>(FailureKind::Input, std::vector{std::move(D)});
}

static Expected<std::unique_ptr<Module>> parseText(const Input &In,
                                                   LLVMContext &C, Step &S) {
  if (Error E = checkTextLimits(In.Name, In.Data))
    return E;
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(In.Data, In.Name),
                             SMLoc());
  Sources.setDiagHandler(
      [](const SMDiagnostic &Warning, void *Self) {
        static_cast<Step *>(Self)->warn(Warning.getMessage(), "",
                                        Warning.getFilename());
      },
      &S);
  auto M = std::make_unique<Module>(In.Name, C);
  SMDiagnostic Problem;
  if (LLParser(In.Data, Sources, Problem, M.get(), /*Index=*/nullptr, C)
          .Run(/*UpgradeDebugInfo=*/false, defaultLayout))
    return syntaxError(In, Problem);
  if (Error E = verify(*M, S))
    return E;
  if (M->global_values().empty())
    S.warn("the module has no functions or variables",
           "check whether the input was cut short", In.Name);
  return M;
}

static Error unreadableBitcode(const Input &In, Error Cause) {
  std::string Producer =
      expectedToOptional(getBitcodeProducerString({In.Data, In.Name}))
          .value_or("");
  StringRef Version = Producer;
  unsigned Major = 0;
  if (Version.consume_front("LLVM") && !Version.consumeInteger(10, Major) &&
      Major > LLVM_VERSION_MAJOR) {
    consumeError(std::move(Cause));
    return failIn(In.Name,
                  "this bitcode is from LLVM " + Twine(Major) +
                      ", which is newer than nvvmify's LLVM " +
                      Twine(LLVM_VERSION_MAJOR),
                  "use a front end on an older LLVM, or try its IR as text");
  }
  return failIn(In.Name,
                "the bitcode is cut short or damaged: " +
                    toString(std::move(Cause)),
                "write or copy it again");
}

static Expected<std::unique_ptr<Module>> parseBitcode(const Input &In,
                                                      LLVMContext &C, Step &S) {
  Expected<std::unique_ptr<Module>> Lazy = getLazyBitcodeModule(
      {In.Data, In.Name}, C, /*ShouldLazyLoadMetadata=*/false,
      /*IsImporting=*/false, ParserCallbacks(defaultLayout));
  if (!Lazy)
    return unreadableBitcode(In, Lazy.takeError());
  Module &M = **Lazy;
  if (getDebugMetadataVersionFromModule(M) == DEBUG_METADATA_VERSION) {
    for (Function &F : M)
      if (Error E = F.materialize())
        return unreadableBitcode(In, std::move(E));
    if (Error E = verify(M, S))
      return E;
  }
  if (Error E = M.materializeAll())
    return unreadableBitcode(In, std::move(E));
  if (Error E = verify(M, S))
    return E;
  return Lazy;
}

static Expected<std::unique_ptr<Module>> parse(const Input &In, LLVMContext &C,
                                               Step &S) {
  return identifyBinary(In.Data) == InputKind::IR ? parseBitcode(In, C, S)
                                                  : parseText(In, C, S);
}

Expected<std::unique_ptr<Module>> nvvmify::parseIR(const Input &In,
                                                   LLVMContext &C, Step &S) {
  std::optional<std::string> Renamed = hideNVVMAtomics(In.Data);
  if (!Renamed)
    return parse(In, C, S);
  Expected<std::unique_ptr<Module>> M =
      parse({In.Name, std::move(*Renamed), In.Kind}, C, S);
  if (M) {
    revealNVVMAtomics(**M);
    return M;
  }
  // The message must quote the input as it is.
  Expected<std::unique_ptr<Module>> Original = parse(In, C, S);
  if (Original)
    return M;
  consumeError(M.takeError());
  return Original;
}
