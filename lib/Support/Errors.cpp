//===- Errors.cpp - Making diagnostics and errors -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace nvvmify;

char Failure::ID;

std::string nvvmify::printable(StringRef Text, bool MultiLine) {
  std::string Result;
  while (!Text.empty()) {
    unsigned char C = Text.front();
    unsigned Length = getUTF8SequenceSize(Text.bytes_begin(), Text.bytes_end());
    bool IsSpace = MultiLine && (C == '\n' || C == '\t');
    if (Length > 1 || isPrint(Text.front()) || IsSpace) {
      Result += Text.take_front(Length);
    } else {
      Result += "\\" + utohexstr(C, /*LowerCase=*/false, /*Width=*/2);
      Length = 1;
    }
    Text = Text.drop_front(Length);
  }
  return Result;
}

std::string nvvmify::quote(StringRef Name) {
  return "'" + printable(Name) + "'";
}

std::string Diagnostic::str() const {
  std::string Place = printable(File);
  if (Line)
    Place += ":" + utostr(Line);
  if (Line && Column)
    Place += ":" + utostr(Column);
  bool PlaceLeads = !File.empty() && (Module.empty() || Module == File);

  std::string Text = PlaceLeads ? Place : printable(Module);
  if (!Text.empty())
    Text += ": ";
  static constexpr const char *Levels[] = {"error: ", "warning: ", "note: "};
  Text += Levels[static_cast<int>(Level)];
  SmallVector<std::string, 2> Where;
  if (!Function.empty())
    Where.push_back("in function " + quote(Function));
  if (!File.empty() && !PlaceLeads)
    Where.push_back("at " + Place);
  if (!Where.empty())
    Text += join(Where, " ") + ": ";
  Text += printable(Message, /*MultiLine=*/true);
  if (!Hint.empty())
    Text += "\n  hint: " + printable(Hint, /*MultiLine=*/true);
  return Text;
}

void Failure::log(raw_ostream &OS) const {
  ListSeparator Newline("\n");
  for (const Diagnostic &D : Diagnostics)
    OS << Newline << D.str();
}

std::error_code Failure::convertToErrorCode() const {
  return std::make_error_code(std::errc::invalid_argument);
}

Failure Failure::take(Error E) {
  Failure Result(FailureKind::Internal, {});
  handleAllErrors(
      std::move(E),
      [&](const Failure &F) {
        Result.Kind = F.Kind;
        append_range(Result.Diagnostics, F.Diagnostics);
        appendLogs(Result.Logs, F.Logs);
      },
      [&](const ErrorInfoBase &Other) {
        Result.Diagnostics.push_back(
            diagnose(Severity::Error, Other.message()));
      });
  return Result;
}

Diagnostic nvvmify::diagnose(Severity Level, const Twine &Message,
                             const Twine &Hint) {
  Diagnostic D;
  D.Level = Level;
  D.Message = Message.str();
  D.Hint = Hint.str();
  return D;
}

Error nvvmify::fail(FailureKind Kind, const Twine &Message, const Twine &Hint) {
  return make_error<Failure>(
      Kind, std::vector{diagnose(Severity::Error, Message, Hint)});
}

Error nvvmify::failIn(StringRef Module, const Twine &Message,
                      const Twine &Hint) {
  Diagnostic D = diagnose(Severity::Error, Message, Hint);
  D.Module = Module;
  return make_error<Failure>(FailureKind::Input, std::vector{std::move(D)});
}

Error nvvmify::cancelled() {
  return fail(FailureKind::Cancelled, "the compile was cancelled");
}

void nvvmify::appendLogs(LinkerLogs &To, const LinkerLogs &More) {
  To.Info += More.Info;
  To.Errors += More.Errors;
}
