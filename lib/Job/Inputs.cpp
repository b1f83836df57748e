//===- Inputs.cpp - Reading and vetting inputs ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Job/Inputs.h"
#include "Formats/Identify.h"
#include "Formats/PTX.h"
#include "Support/Errors.h"
#include "Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/ConvertUTF.h"

#include <unistd.h>

using namespace llvm;
using namespace nvvmify;

static Error tooLarge(StringRef Name) {
  return failIn(Name,
                "the input is larger than the limit of " +
                    Twine(MaxInputSize >> 20) + " MiB",
                "split it into several");
}

Expected<Input> Input::fromFile(StringRef Path) {
  Input In{Path == "-" ? "<stdin>" : Path.str(), ""};
  std::error_code EC = Path == "-"
                           ? readAll(STDIN_FILENO, MaxInputSize, In.Data)
                           : readFile(In.Name, MaxInputSize, In.Data);
  if (EC == std::errc::file_too_large)
    return tooLarge(In.Name);
  if (EC == std::errc::is_a_directory)
    return failIn(In.Name, "this is a folder, not a file",
                  "name the files in it");
  if (EC)
    return failIn(In.Name, "can't read it: " + EC.message());
  return In;
}

template <size_t Size>
static bool startsWith(StringRef Data, const char (&Bytes)[Size]) {
  return Data.starts_with(StringRef(Bytes, Size - 1));
}

/// Converts UTF-16 and UTF-32, and leaves anything else. Returns false if the
/// text is malformed.
static bool convertToUTF8(std::string &Text) {
  // Without a mark, the zeros in the first characters give UTF-16 away.
  if (Text.size() >= 4 && Text[0] && !Text[1] && Text[2] && !Text[3])
    Text.insert(0, "\xFF\xFE");
  else if (Text.size() >= 4 && !Text[0] && Text[1] && !Text[2] && Text[3])
    Text.insert(0, "\xFE\xFF");

  ArrayRef<char> Bytes(Text.data(), Text.size());
  std::string Converted;
  if (startsWith(Text, "\xFF\xFE\0\0") || startsWith(Text, "\0\0\xFE\xFF")) {
    if (!convertUTF32ToUTF8String(Bytes, Converted))
      return false;
  } else if (!hasUTF16ByteOrderMark(Bytes)) {
    return true;
  } else if (!convertUTF16ToUTF8String(Bytes, Converted)) {
    return false;
  }
  Text = std::move(Converted);
  return true;
}

static void normalizeText(std::string &Text) {
  if (StringRef(Text).starts_with("\xEF\xBB\xBF"))
    Text.erase(0, 3);
  // A C string's terminator, or the end-of-file mark of DOS.
  Text.resize(StringRef(Text).rtrim(StringRef("\0\x1A", 2)).size());
}

/// A string in LLVM IR may hold any byte, and is left alone.
static void normalizeLineEnds(std::string &Text, bool IsIR) {
  bool InString = false, InComment = false;
  size_t End = 0;
  for (size_t I = 0; I != Text.size(); ++I) {
    char C = Text[I];
    if (C == '\r' && !InString) {
      if (Text[I + 1] == '\n')
        continue;
      C = '\n';
    }
    InString ^= IsIR && C == '"' && !InComment;
    InComment = !InString && C != '\n' && (InComment || C == ';');
    Text[End++] = C;
  }
  Text.resize(End);
}

static Expected<InputKind> prepareText(Input &In) {
  if (!convertToUTF8(In.Data))
    return failIn(In.Name,
                  "the text is broken UTF-16 or UTF-32; it may have "
                  "been cut short",
                  "save it again, as UTF-8");
  normalizeText(In.Data);
  std::string Original = StringRef(In.Data).contains('\r') ? In.Data : "";
  if (!Original.empty())
    normalizeLineEnds(In.Data, /*IsIR=*/false);
  StringRef Text = In.Data;
  if (isMLIR(Text))
    return failIn(In.Name, "this is MLIR, not LLVM IR",
                  "convert its gpu.module, without the module around it: "
                  "mlir-opt FILE --convert-scf-to-cf --convert-gpu-to-nvvm "
                  "--reconcile-unrealized-casts | sed '/^module/d;/^}/d' | "
                  "mlir-translate --no-implicit-module --mlir-to-llvmir");
  if (Text.contains('\0') || Text.starts_with("\x1F\x8B"))
    return failIn(In.Name,
                  "this is binary data, but not LLVM bitcode, LTO-IR, a cubin, "
                  "a fatbin, an object or an archive",
                  Text.starts_with("BC")
                      ? "it looks like bitcode that was re-encoded as text, as "
                        "PowerShell's '>' does; write it with -o instead"
                      : "if it is compressed, unpack it first");

  InputKind Kind = identifyText(In.Name, Text);
  if (Kind == InputKind::Auto)
    return failIn(In.Name,
                  Text.trim().empty() ? "the input is empty"
                                      : "the input has only comments",
                  "check the step that wrote it");
  if (In.Kind != InputKind::Auto)
    Kind = In.Kind;
  if (Kind == InputKind::IR && !Original.empty()) {
    In.Data = std::move(Original);
    normalizeLineEnds(In.Data, /*IsIR=*/true);
  }
  return Kind;
}

Error nvvmify::prepareInput(Input &In) {
  if (In.Data.size() > MaxInputSize)
    return tooLarge(In.Name);
  InputKind Found = identifyBinary(In.Data);
  if (Found == InputKind::Auto) {
    bool WantsText = is_contained(
        {InputKind::Auto, InputKind::IR, InputKind::CUDA, InputKind::PTX},
        In.Kind);
    if (!WantsText)
      return failIn(In.Name, "this was given as " + describe(In.Kind) +
                                 ", but does not start like that");
    if (Error E = prepareText(In).moveInto(Found))
      return E;
  }
  if (In.Kind != InputKind::Auto && In.Kind != Found)
    return failIn(In.Name, "this was given as " + describe(In.Kind) +
                               ", but is " + describe(Found));
  In.Kind = Found;
  if (Found == InputKind::PTX)
    escapeForAssembler(In.Data);
  return checkContainer(In);
}

/// Nothing if \p In is damaged, which prepareInput then reports.
static std::vector<Input> bitcodeMembers(const Input &In) {
  auto Archive =
      expectedToOptional(object::Archive::create({In.Data, In.Name}));
  if (!Archive)
    return {};
  // LLVM finds that a member is cut short only as it steps past it.
  std::vector<object::Archive::Child> Children;
  Error E = Error::success();
  for (const object::Archive::Child &Member : (*Archive)->children(E))
    Children.push_back(Member);
  if (errorToBool(std::move(E)))
    return {};
  std::vector<Input> Members;
  for (const object::Archive::Child &Member : Children)
    if (auto File = expectedToOptional(Member.getMemoryBufferRef());
        File && identifyBinary(File->getBuffer()) == InputKind::IR)
      Members.push_back(
          {In.Name + "(" + File->getBufferIdentifier().str() + ")",
           File->getBuffer().str(), InputKind::IR, /*Lazy=*/true});
  return Members;
}

std::vector<Input> nvvmify::unpackBitcodeArchives(std::vector<Input> Inputs) {
  std::vector<Input> All;
  for (Input &In : Inputs) {
    std::vector<Input> Members;
    if (identifyBinary(In.Data) == InputKind::Archive)
      Members = bitcodeMembers(In);
    if (Members.empty() || hasRelocatableCode(In.Data))
      All.push_back(std::move(In));
    llvm::move(Members, std::back_inserter(All));
  }
  return All;
}
