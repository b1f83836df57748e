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
#include "Versions/Versions.h"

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

static Error finish(Module &M, bool WasTranslated, Step &S) {
  StringRef Name = M.getModuleIdentifier();
  if (Error E = checkModuleLimits(M))
    return E;
  if (Error E = finishTranslation(M, WasTranslated))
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

static std::string knownVersions(StringRef Producer) {
  return (Producer + " wrote it, and nvvmify knows the IR of LLVM " +
          Twine(OldestLLVM) + " to " + Twine(NewestLLVM))
      .str();
}

/// \p Problem may be in a translation, which has the lines of \p In and more.
static Error syntaxError(const Input &In, const SMDiagnostic &Problem) {
  Diagnostic D = diagnose(Severity::Error, excerpt(Problem.getMessage()));
  D.Module = D.File = In.Name;
  D.Line = std::max(Problem.getLineNo(), 0);
  D.Column = Problem.getColumnNo() + 1;

  StringRef Line, Rest = In.Data;
  for (unsigned Number = 0; Number != D.Line && !Rest.empty(); ++Number)
    std::tie(Line, Rest) = Rest.split('\n');
  if (D.Line > StringRef(In.Data).count('\n') &&
      StringRef(In.Data).ends_with("\n"))
    Line = "";
  if (Line != Problem.getLineContents())
    D.Column = 0;
  if (D.Line && !Rest.ltrim().contains('\n') &&
      (Rest.trim().empty() ||
       Problem.getLineContents().substr(Problem.getColumnNo()).trim().empty()))
    D.Hint = "this is at the end of the input, which may have been cut short";
  else if (std::optional<std::string> Producer = newerProducer(In.Data))
    D.Hint = knownVersions(*Producer);
  else if (Problem.getMessage().starts_with("use of undefined"))
    D.Hint = "define it, or check whether the input was cut short";
  else if (Problem.getMessage() == "expected top-level entity")
    D.Hint = "the input is read as LLVM IR; CUDA C++ needs a name that ends "
             "in .cu";

  constexpr size_t MaxQuoted = 200;
  if (Line = Line.trim(); !Line.empty() && Line.size() <= MaxQuoted)
    D.Message += "\n    " + Line.str();
  return make_error<Failure>(FailureKind::Input, std::vector{std::move(D)});
}

/// Null if \p Text has a \p Problem, which is at \p Offset.
static std::unique_ptr<Module> tryText(StringRef Name, const std::string &Text,
                                       LLVMContext &C, Step &S,
                                       SMDiagnostic &Problem, size_t &Offset) {
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text, Name), SMLoc());
  Sources.setDiagHandler(
      [](const SMDiagnostic &Warning, void *Self) {
        static_cast<Step *>(Self)->warn(Warning.getMessage(), "",
                                        Warning.getFilename());
      },
      &S);
  auto M = std::make_unique<Module>(Name, C);
  if (!LLParser(Text, Sources, Problem, M.get(), /*Index=*/nullptr, C)
           .Run(/*UpgradeDebugInfo=*/false, defaultLayout))
    return M;
  Offset = Problem.getLoc().getPointer() - Text.data();
  return nullptr;
}

/// Text is translated only once LLVM has refused it.
static Expected<std::unique_ptr<Module>>
parseText(const Input &In, LLVMContext &C, Step &S, bool HidesAtomics) {
  if (Error E = checkTextLimits(In.Name, In.Data))
    return E;
  // Each try learns of one field or flag.
  constexpr unsigned MaxTries = 32;
  std::optional<std::string> Translated;
  StringSet<> Unknown;
  std::unique_ptr<Module> M;
  for (unsigned Try = 1;; ++Try) {
    const std::string &Text = Translated ? *Translated : In.Data;
    std::optional<std::string> Renamed =
        HidesAtomics ? std::optional(hideNVVMAtomics(Text)) : std::nullopt;
    SMDiagnostic Problem;
    size_t Offset = 0;
    if ((M = tryText(In.Name, Renamed ? *Renamed : Text, C, S, Problem,
                     Offset)))
      break;
    std::optional<std::string> Word =
        unknownDebugInfo(Text, Offset, Problem.getMessage());
    bool HasLearned = Word && Unknown.insert(*Word).second;
    if (Try == MaxTries || (Translated && !HasLearned))
      return syntaxError(In, Problem);
    if (Translated = translateText(In.Data, Unknown); *Translated == In.Data)
      return syntaxError(In, Problem);
  }
  if (Error E = finish(*M, Translated.has_value(), S))
    return E;
  if (M->global_values().empty())
    S.warn(EmptyModuleWarning, "check whether the input was cut short",
           In.Name);
  return M;
}

static Error unreadableBitcode(const Input &In, Error Cause) {
  bool IsUnknown = false;
  std::string Why;
  handleAllErrors(std::move(Cause), [&](const ErrorInfoBase &Info) {
    IsUnknown = Info.convertToErrorCode() == std::errc::not_supported;
    Why = Info.message();
  });
  std::optional<std::string> Producer = newerProducer(In.Data);
  if (!Producer)
    return failIn(In.Name, "the bitcode is cut short or damaged: " + Why,
                  "write or copy it again");
  return failIn(In.Name,
                IsUnknown ? "the bitcode has " + Why +
                                ", whose meaning nvvmify doesn't know"
                          : "the bitcode is damaged, or too new: " + Why,
                knownVersions(*Producer) + "; as text, the error has a line");
}

static Expected<std::unique_ptr<Module>>
parseBitcode(const Input &In, LLVMContext &C, Step &S, bool HidesAtomics) {
  std::optional<std::string> Changed;
  bool IsNewer = newerProducer(In.Data).has_value();
  if (Error E = IsNewer ? translateBitcode(In.Data).moveInto(Changed)
                        : Error::success())
    return unreadableBitcode(In, std::move(E));
  if (HidesAtomics)
    Changed = hideNVVMAtomics(Changed ? *Changed : In.Data);

  Expected<std::unique_ptr<Module>> Lazy = getLazyBitcodeModule(
      {Changed ? *Changed : In.Data, In.Name}, C,
      /*ShouldLazyLoadMetadata=*/false, /*IsImporting=*/false,
      ParserCallbacks(defaultLayout));
  if (!Lazy)
    return unreadableBitcode(In, Lazy.takeError());
  Module &M = **Lazy;
  if (getDebugMetadataVersionFromModule(M) == DEBUG_METADATA_VERSION) {
    for (Function &F : M)
      if (Error E = F.materialize())
        return unreadableBitcode(In, std::move(E));
    if (Error E = finish(M, IsNewer, S))
      return E;
  }
  if (Error E = M.materializeAll())
    return unreadableBitcode(In, std::move(E));
  if (Error E = finish(M, IsNewer, S))
    return E;
  return Lazy;
}

static void noteProducer(Module &M, const Input &In) {
  auto Unknown = make_filter_range(M, [](const Function &F) {
    return F.isIntrinsic() && !F.getIntrinsicID();
  });
  if (auto Producer = Unknown.empty() ? std::nullopt : newerProducer(In.Data))
    for (Function &F : Unknown)
      F.addFnAttr(ProducerAttribute, *Producer);
}

Expected<std::unique_ptr<Module>> nvvmify::parseIR(const Input &In,
                                                   LLVMContext &C, Step &S) {
  auto Parse =
      identifyBinary(In.Data) == InputKind::IR ? parseBitcode : parseText;
  bool HidesAtomics = mayHaveNVVMAtomics(In.Data);
  Expected<std::unique_ptr<Module>> M = Parse(In, C, S, HidesAtomics);
  if (M && HidesAtomics)
    revealNVVMAtomics(**M);
  if (M)
    noteProducer(**M, In);
  if (M || !HidesAtomics)
    return M;
  // The message must quote the input as it is.
  Expected<std::unique_ptr<Module>> Original = Parse(In, C, S, false);
  if (Original)
    return M;
  consumeError(M.takeError());
  return Original;
}
