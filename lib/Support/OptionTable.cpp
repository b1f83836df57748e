//===- OptionTable.cpp - Options as text, and their defaults --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each option type has one `read` and one `write`; Options.def does the rest.
//
//===----------------------------------------------------------------------===//

#include "Support/OptionTable.h"
#include "Support/Errata.h"
#include "Support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace nvvmify;

static Error expected(const Twine &What, StringRef Text) {
  return fail(FailureKind::Usage, "expected " + What + ", not " + quote(Text));
}

static constexpr StringLiteral BackendNames[] = {"auto", "nvjitlink", "driver"};

static Error read(StringRef Text, bool &Field) {
  std::optional<bool> Value = StringSwitch<std::optional<bool>>(Text.lower())
                                  .Cases({"1", "true", "yes", "on"}, true)
                                  .Cases({"0", "false", "no", "off"}, false)
                                  .Default(std::nullopt);
  if (!Value)
    return expected("true or false", Text);
  Field = *Value;
  return Error::success();
}

static Error read(StringRef Text, unsigned &Field) {
  return Text.getAsInteger(10, Field) ? expected("a whole number", Text)
                                      : Error::success();
}

static Error read(StringRef Text, std::string &Field) {
  if (Text.empty() || Text.contains('\0'))
    return expected("some text", Text);
  Field = Text;
  return Error::success();
}

static Error read(StringRef Text, LinkerBackend &Field) {
  const StringLiteral *Found = find(BackendNames, Text.lower());
  if (Found == std::end(BackendNames))
    return expected("auto, nvjitlink or driver", Text);
  Field = static_cast<LinkerBackend>(Found - BackendNames);
  return Error::success();
}

template <typename T>
static Error read(StringRef Text, std::optional<T> &Field) {
  T Value{};
  if (Error E = read(Text, Value))
    return E;
  Field = Value;
  return Error::success();
}

static Error read(StringRef Text, std::vector<std::string> &Field) {
  std::string Value;
  if (Error E = read(Text, Value))
    return E;
  Field.push_back(std::move(Value));
  return Error::success();
}

static Error read(StringRef Text, std::vector<Arch> &Field) {
  SmallVector<StringRef> Names;
  Text.split(Names, ',');
  for (StringRef Name : Names) {
    Expected<Arch> Value = Arch::parse(Name);
    if (!Value)
      return Value.takeError();
    Field.push_back(*Value);
  }
  return Error::success();
}

static Error read(StringRef Text, std::vector<Specialization> &Field) {
  Expected<Specialization> Value = Specialization::parse(Text);
  if (!Value)
    return Value.takeError();
  Field.push_back(std::move(*Value));
  return Error::success();
}

// `write` gives the values to set, which are none for a default.
using Values = std::vector<std::string>;

static Values write(bool Field) { return Field ? Values{"1"} : Values{}; }
static Values write(const Values &Field) { return Field; }

static Values write(const std::string &Field) {
  return Field.empty() ? Values{} : Values{Field};
}

static Values write(LinkerBackend Field) {
  if (Field == LinkerBackend::Auto)
    return {};
  return {BackendNames[static_cast<int>(Field)].str()};
}

template <typename T> static Values write(const std::optional<T> &Field) {
  return Field ? Values{utostr(*Field)} : Values{};
}

template <typename T> static Values write(const std::vector<T> &Field) {
  Values Result;
  for (const T &Item : Field)
    Result.push_back(Item.str());
  return Result;
}

namespace {
enum class Group { Code, Link, Host, Hidden };

struct OptionInfo {
  StringRef Name;
  Group InGroup;
  bool IsSwitch;
  Error (*Read)(StringRef, Options &);
  Values (*Write)(const Options &);
};
} // namespace

static constexpr OptionInfo Table[] = {
#define NVVMIFY_OPTION(InGroup, Type, Field, Name, Value, Help)                \
  {Name, Group::InGroup, sizeof(Value) == 1,                                   \
   [](StringRef Text, Options &O) { return read(Text, O.Field); },             \
   [](const Options &O) { return write(O.Field); }},
#include "nvvmify/Options.def"
};

static Error unknownOption(StringRef Name) {
  const OptionInfo *Nearest =
      min_element(Table, [&](const OptionInfo &A, const OptionInfo &B) {
        return A.Name.edit_distance(Name) < B.Name.edit_distance(Name);
      });
  bool IsNear = Nearest->Name.edit_distance(Name) <= 2;
  return fail(FailureKind::Usage, "unknown option " + quote(Name),
              IsNear ? "did you mean " + quote(Nearest->Name) + "?"
                     : "'nvvmify --help' lists the options");
}

static Error assign(const OptionInfo &Info, StringRef Text, Options &Opts) {
  Error E = Info.Read(Text, Opts);
  if (!E)
    return E;
  Diagnostic D = Failure::take(std::move(E)).diagnostics().front();
  return fail(FailureKind::Usage,
              "option " + quote(Info.Name) + ": " + D.Message, D.Hint);
}

Error Options::set(StringRef Setting) {
  auto [Key, Text] = Setting.split('=');
  bool HasValue = Key.size() != Setting.size();
  for (const OptionInfo &Info : Table) {
    bool Negated = Info.IsSwitch && !HasValue && Key.starts_with("no-") &&
                   Key.drop_front(3) == Info.Name;
    if (Key != Info.Name && !Negated)
      continue;
    if (!HasValue && !Info.IsSwitch)
      return fail(FailureKind::Usage,
                  "option " + quote(Key) + " needs a value");
    return assign(Info, HasValue ? Text : Negated ? "0" : "1", *this);
  }
  return unknownOption(Key.take_front(100));
}

std::vector<std::string> nvvmify::toSettings(const Options &Opts,
                                             bool OutputOnly) {
  std::vector<std::string> Settings;
  for (const OptionInfo &Info : Table)
    if (!OutputOnly || Info.InGroup != Group::Host)
      for (const std::string &Value : Info.Write(Opts))
        Settings.push_back((Info.Name + "=" + Value).str());
  return Settings;
}

unsigned nvvmify::wantedPTXVersion(const Options &Opts) {
  StringRef Text = Opts.PTXVersion;
  unsigned Major = 0;
  // No PTX is as far as CUDA 11, whose number is an easy mistake.
  if (Text.consumeInteger(10, Major) || Major > 10 ||
      !Text.consume_front(".") || Text.size() != 1 || !isDigit(Text[0]))
    return 0;
  return Major * 10 + (Text[0] - '0');
}

Error nvvmify::validate(const Options &Opts) {
  Options Copy;
  for (const OptionInfo &Info : Table)
    for (const std::string &Value : Info.Write(Opts))
      if (Error E = assign(Info, Value, Copy))
        return E;
  if (optLevel(Opts) > 3)
    return fail(FailureKind::Usage, "option 'opt-level' must be 0 to 3");
  if (Opts.MaxRegisters &&
      (*Opts.MaxRegisters < 16 || *Opts.MaxRegisters > 255))
    return fail(FailureKind::Usage, "option 'max-registers' must be 16 to 255");
  if (StringRef Version = Opts.PTXVersion;
      !Version.empty() && !wantedPTXVersion(Opts))
    return fail(FailureKind::Usage,
                "option 'ptx-version' needs a version such as 8.2, not " +
                    quote(Version),
                "it is that of PTX, and not of CUDA");
  for (const std::string &Name : Opts.DisabledErrata)
    if (!findErratum(Name))
      return fail(FailureKind::Usage, "unknown erratum " + quote(Name),
                  "the manual's page on errata lists them");
  for (StringRef Option : Opts.NVVMOptions)
    if (is_contained({"-arch", "-gen-lto"}, Option.split('=').first))
      return fail(FailureKind::Usage,
                  "option 'nvvm-option' can't pass " + quote(Option) +
                      ", which the other steps must know of",
                  "use the option 'arch', or ask for LTO-IR as the output");
  if (Opts.Raw && (Opts.Adapt || !Opts.Specializations.empty()))
    return fail(FailureKind::Usage,
                "option " + quote(Opts.Adapt ? "adapt" : "specialize") +
                    " changes the IR, which 'raw' forbids",
                "drop one of them");
  if (Opts.WholeProgram && (Opts.Raw || Opts.Relocatable.value_or(false)))
    return fail(FailureKind::Usage,
                "option 'whole-program' removes functions, which " +
                    quote(Opts.Raw ? "raw" : "relocatable") + " must keep",
                "drop one of them");
  return Error::success();
}

Options nvvmify::expandFastMath(Options Opts) {
  if (Opts.FastMath) {
    Opts.FMA = Opts.FMA.value_or(true);
    Opts.FTZ = Opts.FTZ.value_or(true);
    Opts.PrecDiv = Opts.PrecDiv.value_or(false);
    Opts.PrecSqrt = Opts.PrecSqrt.value_or(false);
  }
  return Opts;
}
