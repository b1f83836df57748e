//===- UnlinkLibDevice.cpp - Calls in place of copies of libdevice --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// clang links libdevice as soon as it has parsed a file. libNVVM links it late,
// so that it first folds, merges and hoists the calls, which it knows by name.
//
// A name proves nothing, since anyone may define `__nv_exp`. So a copy goes
// only if it is the same as the toolkit's, which is why this is no pass.
//
//===----------------------------------------------------------------------===//

#include "FrontEnd/UnlinkLibDevice.h"
#include "Toolkit/LibNVVM.h"
#include "Transforms/Legality.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StructuralHash.h"

using namespace llvm;
using namespace nvvmify;

/// A function as short as `min` is of more use to our passes than a call.
static bool isCandidate(const Function &F) {
  constexpr unsigned Short = 8;
  return F.hasLocalLinkage() && F.getName().starts_with("__nv_") &&
         (F.size() > 1 || F.getInstructionCount() > Short) &&
         !F.hasAddressTaken();
}

/// Whether libNVVM's switch will answer __CUDA_FTZ as the modules' flags do.
static bool agreesOnFlushing(ArrayRef<ModuleToLink> Modules,
                             const Context &Ctx) {
  if (Ctx.Opts.FTZ)
    return true;
  SmallVector<bool> Flushes;
  if (Ctx.ForLTO)
    Flushes.push_back(false);
  for (const ModuleToLink &Item : Modules) {
    Flushes.push_back(asksToFlush(*Item.M));
    for (const Function &F : *Item.M)
      if (!F.isDeclaration() && !F.getName().starts_with("__nv_") &&
          !F.getName().starts_with("__internal_"))
        Flushes.push_back(flushesFloats(F));
  }
  return all_equal(Flushes);
}

namespace {
class Originals {
public:
  explicit Originals(Module &LibDevice) : LibDevice(LibDevice) {}

  /// Whether libdevice has \p F, and all that it calls.
  bool have(const Function &F) {
    if (auto [Known, IsNew] = Same.try_emplace(&F, false); !IsNew)
      return Known->second;
    Function *Original = LibDevice.getFunction(F.getName());
    bool Result = Original && !errorToBool(Original->materialize()) &&
                  StructuralHash(F, /*DetailedHash=*/true) ==
                      StructuralHash(*Original, /*DetailedHash=*/true) &&
                  all_of(instructions(F), [&](const Instruction &I) {
                    const auto *Call = dyn_cast<CallInst>(&I);
                    const Function *Callee =
                        Call ? Call->getCalledFunction() : nullptr;
                    return !Callee || Callee->isDeclaration() || have(*Callee);
                  });
    return Same[&F] = Result;
  }

private:
  Module &LibDevice;
  DenseMap<const Function *, bool> Same;
};
} // namespace

static void makeDeclaration(Function &F) {
  F.deleteBody();
  F.setAttributes({});
  F.setDSOLocal(false);
  // clang takes every call for a convergent one.
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallBase>(U))
      Call->setNotConvergent();
}

void nvvmify::unlinkLibDevice(ArrayRef<ModuleToLink> Modules,
                              const Context &Ctx) {
  SmallVector<Function *> Copies;
  for (const ModuleToLink &Item : Modules)
    for (Function &F : make_filter_range(*Item.M, isCandidate))
      if (!Ctx.DefinedElsewhere.contains(F.getName()) &&
          none_of(Modules, [&](const ModuleToLink &Other) {
            const GlobalValue *GV = Other.M->getNamedValue(F.getName());
            return GV && !GV->isDeclaration() && !GV->hasLocalLinkage();
          }))
        Copies.push_back(&F);
  if (Copies.empty() || !agreesOnFlushing(Modules, Ctx))
    return;

  // Without libdevice, the copies are all there is.
  std::optional<StringRef> Bitcode =
      expectedToOptional(LibNVVM::libDevice(Ctx.Opts));
  if (!Bitcode)
    return;
  LLVMContext Apart;
  std::optional<std::unique_ptr<Module>> LibDevice =
      expectedToOptional(getLazyBitcodeModule({*Bitcode, "libdevice"}, Apart));
  if (!LibDevice)
    return;
  Originals Toolkit(**LibDevice);
  erase_if(Copies, [&](const Function *F) { return !Toolkit.have(*F); });
  for (Function *F : Copies)
    makeDeclaration(*F);
}
