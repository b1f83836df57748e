//===- SetTarget.cpp - Give the module NVVM's header ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sets the triple and `nvvmir.version`, and removes what only LLVM's own back
// end could act on.
//
//   target triple = "nvptx64-unknown-unknown"
//   define fastcc void @f() "target-cpu"="sm_80"
//
// becomes
//
//   target triple = "nvptx64-nvidia-cuda"
//   define void @f()
//   !nvvmir.version = !{!0}
//
// The data layout stays the input's until pin-layout.
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvvmify;

static void checkTarget(const Module &M, Context &Ctx) {
  const Triple &TT = M.getTargetTriple();
  const DataLayout &DL = M.getDataLayout();
  if (TT.getArch() == Triple::nvptx)
    return Ctx.error(M,
                     "the module is for 32-bit nvptx, which CUDA has dropped",
                     "have the front end target nvptx64-nvidia-cuda");
  if (!TT.empty() && TT.getArch() != Triple::nvptx64)
    return Ctx.error(M,
                     "the module is for " + quote(TT.str()) +
                         ", so it holds host code or another GPU's, and none "
                         "for an NVIDIA GPU",
                     "have the front end target nvptx64-nvidia-cuda; with "
                     "clang, pass --cuda-device-only");
  if (DL.isBigEndian() || DL.getPointerSizeInBits(GenericSpace) != 64 ||
      DL.getPointerSizeInBits(GlobalSpace) != 64 ||
      DL.getProgramAddressSpace() != 0)
    return Ctx.error(
        M, "the data layout " + quote(M.getDataLayoutStr()) + " is not a GPU's",
        "use a little-endian layout with 64-bit generic and global pointers");

  // Legalization picks instructions for one arch.
  const NamedMDNode *Mark = M.getNamedMetadata(LegalMark);
  if (!Mark)
    return;
  for (const MDNode *Node : Mark->operands())
    for (const MDOperand &Operand : Node->operands())
      if (const auto *Name = dyn_cast_or_null<MDString>(Operand))
        if (std::optional<Arch> Was =
                expectedToOptional(Arch::parse(Name->getString()));
            Was && Was->number() > Ctx.Target.number())
          Ctx.error(M,
                    "the module was legalized for " + Was->str() +
                        ", which is newer than " + Ctx.Target.str(),
                    "compile the original module instead");
}

static void setVersion(Module &M) {
  // IR version 2.0 and debug info version 3.1 suit every toolkit.
  SmallVector<Metadata *, 4> Numbers;
  for (unsigned N : {2, 0, 3, 1})
    Numbers.push_back(ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(M.getContext()), N)));
  NamedMDNode *Version = M.getOrInsertNamedMetadata("nvvmir.version");
  Version->clearOperands();
  Version->addOperand(MDNode::get(M.getContext(), Numbers));
}

/// PTX has kernels, and one convention for all other functions.
static CallingConv::ID ptxConvention(CallingConv::ID CC) {
  bool IsKernel = CC == CallingConv::PTX_Kernel ||
                  CC == CallingConv::SPIR_KERNEL ||
                  CC == CallingConv::AMDGPU_KERNEL;
  return IsKernel ? CallingConv::PTX_Kernel : CallingConv::C;
}

static void normalize(Function &F) {
  F.setCallingConv(ptxConvention(F.getCallingConv()));
  F.removeFnAttr("target-cpu");
  F.removeFnAttr("target-features");
  // libNVVM warns of each kernel with this, which clang gives them all.
  if (isKernel(F)) {
    F.removeFnAttr(Attribute::NoInline);
    F.removeFnAttr(Attribute::OptimizeNone);
  }
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I)) {
      Call->setCallingConv(CallingConv::C);
      // Only a variadic function's musttail call means more than a call.
      if (!F.isVarArg() || !Call->isMustTailCall())
        Call->setTailCallKind(CallInst::TCK_None);
    }
}

void nvvmify::setTarget(Module &M, Context &Ctx) {
  if (M.getDataLayoutStr().empty())
    M.setDataLayout(UpstreamLayout);
  checkTarget(M, Ctx);
  if (Ctx.hasErrors())
    return;
  dropStaleMark(M);
  M.setTargetTriple(Triple(NVVMTriple));
  setVersion(M);

  // No code uses a kernel or a managed variable, but the host does.
  SmallVector<GlobalValue *> HostVisible;
  for (Function &F : M) {
    normalize(F);
    if (isKernel(F) && F.hasAvailableExternallyLinkage())
      F.deleteBody();
    if (isKernel(F) && !F.hasName())
      F.setName("kernel");
    if (isKernel(F) && !F.isDeclaration())
      HostVisible.push_back(&F);
  }
  if (const NamedMDNode *Annotations = M.getNamedMetadata("nvvm.annotations"))
    for (const MDNode *Node : Annotations->operands())
      if (Node->getNumOperands())
        if (auto *GV = mdconst::dyn_extract_or_null<GlobalVariable>(
                Node->getOperand(0));
            GV && GV->hasName())
          HostVisible.push_back(GV);
  appendToUsed(M, HostVisible);

  for (StringRef Name :
       {"llvm.global.annotations", "llvm.embedded.module", "llvm.cmdline"})
    if (GlobalVariable *GV = M.getNamedGlobal(Name)) {
      removeFromUsedLists(M, [&](Constant *C) { return C == GV; });
      if (GV->use_empty())
        GV->eraseFromParent();
    }
}
