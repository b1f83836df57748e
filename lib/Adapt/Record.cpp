//===- Record.cpp - Cases as they are stored ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Adapt/Record.h"
#include "Support/Errors.h"
#include "Support/Files.h"

#include "llvm/Support/Base64.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace nvvmify;

static constexpr int Version = 1;
static constexpr StringLiteral ChoicesTag = "nvvmify choices";

namespace nvvmify {
static json::Value toJSON(Dim3 D) { return D.str(); }

static bool fromJSON(const json::Value &V, Dim3 &D, json::Path) {
  return !errorToBool(Dim3::parse(V.getAsString().value_or("")).moveInto(D));
}

static json::Value toJSON(const Guard::Bound &B) {
  return json::Object{{"least", B.Least},
                      {"most", B.Most},
                      {"multiple", B.Multiple},
                      {"address", B.IsAddress}};
}

static bool fromJSON(const json::Value &V, Guard::Bound &B, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("least", B.Least) && O.map("most", B.Most) &&
         O.map("multiple", B.Multiple) && O.map("address", B.IsAddress) &&
         isPowerOf2_64(B.Multiple) && B.Multiple > 0;
}

static json::Value toJSON(const Reach &R) {
  return json::Object{{"begin", R.Begin}, {"end", R.End}};
}

static bool fromJSON(const json::Value &V, Reach &R, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("begin", R.Begin) && O.map("end", R.End);
}

static json::Value toJSON(const Variant &V) {
  bool IsOpen = V.Is == Variant::Compiling || V.MayRetry;
  return json::Object{{"blocks", V.How.How.Blocks},
                      {"axis", V.How.How.Axis},
                      {"threads", V.How.How.Threads},
                      {"unroll", V.How.Unroll},
                      {"registers", V.How.Registers},
                      {"integers", V.How.UsesIntegers},
                      {"state", int(IsOpen ? Variant::Wanted : V.Is)},
                      {"code", encodeBase64(V.Code)},
                      {"used_registers", V.UsedRegisters},
                      {"samples", V.Samples},
                      {"ratio", V.Ratio},
                      {"failure", IsOpen ? "" : printable(V.Failure)}};
}

static bool fromJSON(const json::Value &Value, Variant &V, json::Path P) {
  json::ObjectMapper O(Value, P);
  Merging &How = V.How.How;
  unsigned State = 0;
  std::string Code;
  std::vector<char> Bytes;
  if (!O || !O.map("blocks", How.Blocks) || !O.map("axis", How.Axis) ||
      !O.map("threads", How.Threads) || !O.map("unroll", V.How.Unroll) ||
      !O.map("registers", V.How.Registers) ||
      !O.map("integers", V.How.UsesIntegers) || !O.map("state", State) ||
      !O.map("code", Code) || !O.map("used_registers", V.UsedRegisters) ||
      !O.map("samples", V.Samples) || !O.map("ratio", V.Ratio) ||
      !O.map("failure", V.Failure) || errorToBool(decodeBase64(Code, Bytes)) ||
      State > Variant::Failed)
    return false;
  V.Is = Variant::State(State);
  V.Code.assign(Bytes.begin(), Bytes.end());
  return How.Blocks && How.Threads && V.Is != Variant::Compiling;
}

static json::Value toJSON(const Case &C) {
  return json::Object{{"bounds", C.When.Bounds},
                      {"block", C.When.Block},
                      {"grid", C.When.Grid},
                      {"apart", C.When.AreApart},
                      {"widened", C.When.IsWidened},
                      {"constants", C.When.Constants},
                      {"latest_grid", C.Grid},
                      {"variants", C.Variants},
                      {"champion", C.Champion},
                      {"heat", C.Heat},
                      {"reaches", C.Reaches},
                      {"stage", int(C.Is)},
                      {"launches", C.Launches},
                      {"plain_seconds", C.PlainSeconds},
                      {"compile_seconds", C.CompileSeconds}};
}

static bool fromJSON(const json::Value &V, Case &C, json::Path P) {
  json::ObjectMapper O(V, P);
  unsigned Stage = 0;
  if (!O || !O.map("bounds", C.When.Bounds) || !O.map("block", C.When.Block) ||
      !O.map("grid", C.When.Grid) || !O.map("apart", C.When.AreApart) ||
      !O.map("widened", C.When.IsWidened) ||
      !O.map("constants", C.When.Constants) || !O.map("latest_grid", C.Grid) ||
      !O.map("variants", C.Variants) || !O.map("champion", C.Champion) ||
      !O.map("heat", C.Heat) || !O.map("stage", Stage) ||
      !O.map("launches", C.Launches) ||
      !O.map("plain_seconds", C.PlainSeconds) ||
      !O.map("compile_seconds", C.CompileSeconds) || Stage > Case::Settled ||
      !O.map("reaches", C.Reaches) ||
      (!C.Reaches.empty() && C.Reaches.size() != C.When.Bounds.size()))
    return false;
  C.Is = Case::Stage(Stage);
  auto IsReady = [&](unsigned Index) {
    return Index < C.Variants.size() && C.Variants[Index].Is == Variant::Ready;
  };
  return IsReady(0) && IsReady(C.Champion) && all_of(C.Heat, IsReady) &&
         (C.Heat.empty() || C.Heat[0] == C.Champion);
}
} // namespace nvvmify

/// A wrong bit in a guard or in code would give wrong results.
static std::string checksum(const json::Value &Cases) {
  return std::to_string(xxh3_64bits(formatv("{0}", Cases).str()));
}

json::Value nvvmify::writeRecord(const Policy &From) {
  json::Value Cases = json::Array(make_pointee_range(From.cases()));
  std::string Sum = checksum(Cases);
  return json::Object{
      {"version", Version}, {"cases", std::move(Cases)}, {"checksum", Sum}};
}

static bool isWhole(const json::Value &Record) {
  const json::Object *O = Record.getAsObject();
  return O && O->getInteger("version") == Version && O->get("cases") &&
         O->getString("checksum") == checksum(*O->get("cases"));
}

void nvvmify::readRecord(const json::Value &Record, Policy &Into) {
  json::Path::Root Root;
  std::vector<Case> Cases;
  if (isWhole(Record) &&
      fromJSON(*Record.getAsObject()->get("cases"), Cases, Root))
    for (Case &C : Cases)
      if (C.When.Bounds.size() == Into.profile().Slots.size())
        Into.remember(std::move(C));
}

Expected<json::Object> nvvmify::readChoices(const std::string &Path) {
  auto Refuse = [&](const Twine &Why) {
    return fail(FailureKind::Input,
                "can't read the choices in " + quote(Path) + ": " + Why,
                "name a file that a tuning run has written, or a new one for "
                "it to write");
  };
  std::string Text;
  if (std::error_code EC = readFile(Path, MaxInputSize, Text))
    return Refuse(EC.message());
  StringRef Content = Text;
  Content.consume_front("\xEF\xBB\xBF");
  Expected<json::Value> Parsed = json::parse(Content);
  if (!Parsed)
    return Refuse("it is not JSON: " + toString(Parsed.takeError()));
  json::Object *O = Parsed->getAsObject();
  if (!O || O->getString("format") != ChoicesTag || !O->getObject("kernels"))
    return Refuse("it is another kind of file");
  if (O->getInteger("version") != Version)
    return Refuse("this nvvmify reads version " + Twine(Version) + " only");
  if (!all_of(make_second_range(*O->getObject("kernels")), isWhole))
    return Refuse("it is damaged");
  return std::move(*O->getObject("kernels"));
}

Error nvvmify::addChoices(const std::string &Path, json::Object Records) {
  json::Object All;
  if (sys::fs::exists(Path))
    if (Error E = readChoices(Path).moveInto(All))
      return E;
  for (auto &[Key, Record] : Records)
    All[Key.str()] = std::move(Record);
  json::Value File = json::Object{{"format", ChoicesTag},
                                  {"version", Version},
                                  {"kernels", std::move(All)}};
  if (std::error_code EC = writeFile(Path, formatv("{0:1}\n", File).str()))
    return fail(FailureKind::Input,
                "can't write the choices to " + quote(Path) + ": " +
                    EC.message(),
                "name a file in a folder that you may write to");
  return Error::success();
}
