//===- LowerAddressSpaces.cpp - Casts, and cluster memory -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// PTX converts only between the generic address space and another, so any other
// cast goes by way of a generic pointer:
//
//   %g = addrspacecast ptr addrspace(3) %s to ptr addrspace(1)
//
// becomes
//
//   %p = addrspacecast ptr addrspace(3) %s to ptr
//   %g = addrspacecast ptr opaque(%p) to ptr addrspace(1)
//
// opaque() stands for empty inline PTX, through which libNVVM can't see.
//
// Before CUDA 13.2, libNVVM doesn't know the shared memory of a cluster,
// address space 7. It rejects casts, and silently makes generic accesses with
// such pointers. Here they are converted in inline PTX, and accessed as generic
// pointers.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static Value *lowerCast(IRBuilderBase &B, AddrSpaceCastInst &I,
                        const Context &Ctx) {
  unsigned From = I.getSrcAddressSpace(), To = I.getDestAddressSpace();
  Value *Pointer = I.getPointerOperand();
  if (isNativeCast(From, To) || I.getType()->isVectorTy())
    return nullptr;
  // A block's shared window lies within its cluster's, at the same addresses.
  if (std::min(From, To) == SharedSpace && std::max(From, To) == ClusterSpace)
    return B.CreateIntToPtr(B.CreatePtrToInt(Pointer, B.getInt64Ty()),
                            I.getType());
  if (From == ParamSpace)
    return B.CreateAddrSpaceCast(
        inlinePTX(B, "cvta.param.u64 $0, $1;", B.getPtrTy(), Pointer),
        I.getType());
  if (From == ClusterSpace || (From == GenericSpace && To == ClusterSpace))
    return B.CreateAddrSpaceCast(
        inlinePTX(
            B,
            Twine(From == ClusterSpace ? "cvta" : "cvta.to") +
                ".shared::cluster.u64 $0, $1;",
            B.getPtrTy(From == ClusterSpace ? GenericSpace : ClusterSpace),
            Pointer),
        I.getType());
  Value *Generic = B.CreateAddrSpaceCast(Pointer, B.getPtrTy());
  // libNVVM would merge a plain pair of casts into the one that it can't do.
  if (Ctx.has(Erratum::MergedCasts))
    Generic = opaque(B, Generic);
  return B.Insert(new AddrSpaceCastInst(Generic, I.getType()));
}

static bool usesCluster(const Instruction &I) {
  if (const auto *Cast = dyn_cast<AddrSpaceCastInst>(&I))
    return Cast->getSrcAddressSpace() == ClusterSpace ||
           Cast->getDestAddressSpace() == ClusterSpace;
  return isa<LoadInst, StoreInst>(I) &&
         getLoadStoreAddressSpace(&I) == ClusterSpace;
}

void nvvmify::lowerAddressSpaces(Module &M, Context &Ctx) {

  auto IsForeignCast = [](const ConstantExpr &CE) {
    return CE.getOpcode() == Instruction::AddrSpaceCast &&
           !isNativeCast(CE.getOperand(0)->getType()->getPointerAddressSpace(),
                         CE.getType()->getPointerAddressSpace());
  };
  expandConstants(M, IsForeignCast);
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) -> Value * {
    if (usesCluster(I) && Ctx.Target.number() < 90) {
      Ctx.error(I,
                "cluster shared memory, address space 7, needs sm_90 or newer, "
                "and the target is " +
                    Ctx.Target.str(),
                "compile for a newer arch");
      return nothing(I);
    }
    if (auto *Cast = dyn_cast<AddrSpaceCastInst>(&I))
      return lowerCast(B, *Cast, Ctx);
    if (usesCluster(I)) {
      Use &Pointer = I.getOperandUse(isa<StoreInst>(I) ? 1 : 0);
      Pointer = B.Insert(new AddrSpaceCastInst(Pointer, B.getPtrTy()));
    }
    return nullptr;
  });
}
