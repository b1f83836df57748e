//===- Constructors.cpp - The constructors of several modules -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A loader launches one kernel for all constructors, and each module that has
// any defines that kernel. These are weak, so a link keeps one. If its output
// shows the constructors of several modules, the link is repeated with a kernel
// that calls them all, by priority. The same goes for destructors.
//
// Only the output is searched, since LTO-IR and fatbins can't be.
//
//===----------------------------------------------------------------------===//

#include "BackEnd/Constructors.h"
#include "Formats/Identify.h"
#include "FrontEnd/FrontEnd.h"
#include "Support/Errors.h"
#include "Support/Symbols.h"
#include "Toolkit/LibNVVM.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;

/// With the number of functions that they call, this marks joined kernels.
static constexpr StringLiteral JoinedMark = "__nvvmify_init_joins_";

namespace {
/// A function that runs one module's constructors of one priority.
struct Group {
  uint64_t Priority = 0;
  StringRef Module, Name;
};
} // namespace

static std::vector<Group> groupsFor(StringRef Kernel,
                                    ArrayRef<DeviceSymbol> Symbols) {
  std::vector<Group> Groups;
  for (const DeviceSymbol &Symbol : Symbols) {
    Group G{0, "", Symbol.Name};
    if (!G.Name.consume_back(AnnouncementSuffix))
      continue;
    G.Module = G.Name;
    if (G.Module.consume_front((Kernel + "_").str()) &&
        !G.Module.consumeInteger(10, G.Priority))
      Groups.push_back(G);
  }
  llvm::sort(Groups, [](const Group &A, const Group &B) {
    return std::tie(A.Priority, A.Module) < std::tie(B.Priority, B.Module);
  });
  if (Kernel == FiniKernel)
    std::reverse(Groups.begin(), Groups.end());
  return Groups;
}

static bool defines(ArrayRef<DeviceSymbol> Symbols, StringRef Name,
                    int Binding) {
  return any_of(Symbols, [&](const DeviceSymbol &Symbol) {
    return Symbol.Name == Name && Symbol.Binding == Binding;
  });
}

std::optional<Input> nvvmify::withReplaceableConstructors(const Input &In) {
  if (In.Kind != InputKind::PTX ||
      !StringRef(In.Data).contains(AnnouncementSuffix))
    return std::nullopt;
  Input Copy = In;
  for (StringRef Kernel : {InitKernel, FiniKernel})
    if (size_t At = Copy.Data.find((".visible .entry " + Kernel + "(").str());
        At != std::string::npos)
      Copy.Data.replace(At, strlen(".visible"), ".weak");
  return Copy;
}

Expected<std::optional<Input>>
nvvmify::joinConstructors(const Step &S, ArrayRef<const Input *> Inputs,
                          ArrayRef<DeviceSymbol> Linked, Arch Target) {
  std::map<std::string, std::vector<std::string>> Callees;
  size_t Count = 0;
  for (StringRef Kernel : {InitKernel, FiniKernel}) {
    std::vector<Group> Groups = groupsFor(Kernel, Linked);
    if (Groups.empty())
      continue;
    // A kernel that announces nothing may have displaced ours. Then the second
    // link fails, as both are strong.
    auto IsDisplaced = [&] {
      return defines(Linked, Kernel, DeviceSymbol::Strong) &&
             (S.J.usesLTO() || any_of(Inputs, [&](const Input *In) {
                return defines(symbolsOf(*In), Kernel, DeviceSymbol::Weak);
              }));
    };
    if (all_equal(map_range(Groups, [](const Group &G) { return G.Module; })) &&
        !IsDisplaced())
      continue;
    for (const Group &G : Groups)
      Callees[Kernel.str()].push_back(G.Name.str());
    Count += Groups.size();
  }
  std::string Mark = (JoinedMark + Twine(Count)).str();
  if (Callees.empty() || defines(Linked, Mark, DeviceSymbol::Strong))
    return std::nullopt;

  Expected<const LibNVVM &> NVVM = LibNVVM::get(S.Opts);
  if (!NVVM)
    return NVVM.takeError();
  bool ForLTO = S.J.usesLTO();
  std::vector<std::string> Flags = {LibNVVM::archFlag(Target)};
  if (ForLTO)
    Flags.emplace_back("-gen-lto");
  constexpr StringLiteral Name = "<the constructors of all inputs>";
  Reply R =
      NVVM->compile({{Name.str(), callingNVVMModule(Callees, Mark)}}, Flags);
  if (R.Status)
    return fail(FailureKind::Toolkit,
                "libNVVM can't join the inputs' constructors for " +
                    Target.str() + ": " + StringRef(R.Log).trim(),
                "give the modules to one compile, as IR");
  return Input{Name.str(), std::move(R.Output),
               ForLTO ? InputKind::LTOIR : InputKind::PTX};
}
