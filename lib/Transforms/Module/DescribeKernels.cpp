//===- DescribeKernels.cpp - The parameters that a launch passes ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Records where the host must put each argument of each kernel. This needs the
// input's types and data layout, which later passes replace. The module stays
// as it is, and in the list of kernels
//
//   define ptx_kernel void @k(i24 %n, ptr %p)
//
// becomes
//
//   k: i24 at offset 0, in 4 bytes; ptr at offset 8, in 8 bytes
//
//===----------------------------------------------------------------------===//

#include "Support/Shape.h"
#include "Support/Symbols.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static void describeKernel(const Function &F, StringSet<> &Described,
                           Context &Ctx) {
  std::string Name = sourceName(F.getName());
  if (Name == InitKernel || Name == FiniKernel ||
      !Described.insert(Name).second)
    return;
  const DataLayout &DL = F.getDataLayout();
  KernelInfo Info{Name, ptxName(Name), {}};
  uint64_t End = 0;
  for (const Argument &A : F.args()) {
    Type *T = A.hasByValAttr() ? A.getParamByValType() : A.getType();
    if (!T->isSized() || T->isScalableTy())
      return;
    Align Alignment =
        (A.hasByValAttr() ? A.getParamAlign() : A.getParamStackAlign())
            .value_or(DL.getABITypeAlign(T));
    Parameter P;
    P.Kind = T->isPointerTy()         ? ParameterKind::Pointer
             : T->isIntegerTy()       ? ParameterKind::Integer
             : T->isFloatingPointTy() ? ParameterKind::Float
                                      : ParameterKind::Aggregate;
    P.Type = typeName(T);
    P.Offset = alignTo(End, Alignment);
    P.Size = std::max<uint64_t>(DL.getTypeAllocSize(T), 1);
    P.Alignment = Alignment.value();
    End = P.Offset + P.Size;
    Info.Parameters.push_back(std::move(P));
  }
  uint64_t Limit = Ctx.Target.number() >= 70 ? 32764 : 4096;
  if (End > Limit)
    Ctx.error(F,
              "the kernel's parameters take " + Twine(End) + " bytes, and " +
                  Ctx.Target.str() + " allows " + Twine(Limit),
              "pass large data through a pointer to global memory");
  if (std::optional<Dim3> Merged = launchBound(F, MergedAttribute);
      Merged && !F.arg_empty()) {
    Info.MergedBlocks = volume(*Merged);
    Info.MergedAxis = Merged->Z > 1 ? 2 : Merged->Y > 1;
    Info.Parameters.pop_back();
  }
  Ctx.Kernels.push_back(std::move(Info));
}

void nvvmify::describeKernels(Module &M, Context &Ctx) {
  StringSet<> Described;
  for (const KernelInfo &Kernel : Ctx.Kernels)
    Described.insert(Kernel.Name);
  for (const Function &F : M)
    if (isKernel(F) && !F.isDeclaration())
      describeKernel(F, Described, Ctx);
}
