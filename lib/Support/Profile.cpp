//===- Profile.cpp - What a kernel could gain from its launches -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Profile.h"
#include "Support/Errors.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace nvvmify;

static constexpr int Version = 1;

namespace nvvmify {
static json::Value toJSON(const Profile::Slot &S) {
  return json::Object{{"parameter", S.At.first}, {"offset", S.At.second},
                      {"size", S.Size},          {"field", S.IsField},
                      {"pointer", S.IsPointer},  {"written", S.IsWritten},
                      {"ahead", S.LooksAhead}};
}

static bool fromJSON(const json::Value &V, Profile::Slot &S, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("parameter", S.At.first) && O.map("offset", S.At.second) &&
         O.map("size", S.Size) && O.map("field", S.IsField) &&
         O.map("pointer", S.IsPointer) && O.map("written", S.IsWritten) &&
         O.map("ahead", S.LooksAhead) && isPowerOf2_32(S.Size) && S.Size <= 8;
}

static bool fromJSON(const json::Value &V, Profile &Out, json::Path P) {
  json::ObjectMapper O(V, P);
  int Given = 0;
  return O && O.map("version", Given) && Given == Version &&
         O.map("slots", Out.Slots) && Out.Slots.size() <= Profile::MaxSlots &&
         O.map("parameters", Out.ParameterSizes) &&
         O.map("no_variants", Out.NoVariants) &&
         O.map("no_separation", Out.NoSeparation) &&
         O.map("no_merging", Out.NoMerging) &&
         O.map("no_vectors", Out.NoVectors) &&
         O.map("no_trials", Out.NoTrials) && O.map("loops", Out.HasLoops) &&
         O.map("variables", Out.Variables) && O.map("layout", Out.DataLayout) &&
         O.map("settings", Out.Settings);
}
} // namespace nvvmify

std::string Profile::encode() const {
  json::Array Options;
  for (const std::string &Setting : Settings)
    Options.push_back(printable(Setting));
  return formatv("{0}", json::Value(json::Object{
                            {"version", Version},
                            {"slots", Slots},
                            {"parameters", ParameterSizes},
                            {"no_variants", printable(NoVariants)},
                            {"no_separation", printable(NoSeparation)},
                            {"no_merging", printable(NoMerging)},
                            {"no_vectors", printable(NoVectors)},
                            {"no_trials", printable(NoTrials)},
                            {"loops", HasLoops},
                            {"variables", Variables},
                            {"layout", DataLayout},
                            {"settings", std::move(Options)}}));
}

Expected<Profile> Profile::decode(StringRef Text) {
  return json::parse<Profile>(Text);
}
