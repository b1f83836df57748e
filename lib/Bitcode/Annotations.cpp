//===- Annotations.cpp - The metadata that libNVVM gets -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bitcode/Annotations.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace nvvmify;

/// Each `alignstack`, below its index. That of the result is 0, and parameters
/// count from 1.
static SmallVector<Metadata *>
stackAlignments(AttributeList Attributes, unsigned Parameters, LLVMContext &C) {
  SmallVector<Metadata *> Entries;
  for (unsigned Index = 0; Index <= Parameters; ++Index)
    if (MaybeAlign A = Attributes.getAttributes(Index).getStackAlignment())
      Entries.push_back(ConstantAsMetadata::get(
          ConstantInt::get(Type::getInt32Ty(C), Index << 16 | A->value())));
  return Entries;
}

static void annotate(const Function &F, SmallVectorImpl<const MDNode *> &Out) {
  LLVMContext &C = F.getContext();
  auto Number = [&](uint64_t N) -> Metadata * {
    return ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(C), N));
  };
  auto Add = [&](const Twine &Key, Metadata *Value) {
    Out.push_back(
        MDNode::get(C, {ConstantAsMetadata::get(const_cast<Function *>(&F)),
                        MDString::get(C, Key.str()), Value}));
  };

  AttributeList Attributes = F.getAttributes();
  for (Metadata *Entry : stackAlignments(Attributes, F.arg_size(), C))
    Add("align", Entry);

  if (F.getCallingConv() != CallingConv::PTX_Kernel)
    return;
  Add("kernel", Number(1));
  if (F.isDeclaration())
    return;

  static constexpr struct {
    StringLiteral Attribute, Key;
    bool HasAxes;
    /// An exact value, beside which ptxas refuses this limit.
    StringLiteral Unless = "";
  } Bounds[] = {
      {"nvvm.maxntid", "maxntid", true, "nvvm.reqntid"},
      {"nvvm.reqntid", "reqntid", true},
      {"nvvm.cluster_dim", "cluster_dim_", true},
      {"nvvm.minctasm", "minctasm", false},
      {"nvvm.maxnreg", "maxnreg", false},
      {"nvvm.maxclusterrank", "cluster_max_blocks", false, "nvvm.cluster_dim"}};
  for (const auto &Bound : Bounds) {
    if (F.hasFnAttribute(Bound.Unless))
      continue;
    StringRef Text = F.getFnAttribute(Bound.Attribute).getValueAsString();
    for (auto [Axis, Part] : zip(StringRef("xyz"), to_vector(split(Text, ','))))
      if (unsigned N = 0; !Part.trim().getAsInteger(0, N))
        Add(Bound.Key + (Bound.HasAxes ? std::string(1, Axis) : ""), Number(N));
  }

  SmallVector<Metadata *> GridConstants;
  for (const Argument &A : F.args())
    if (Attributes.hasParamAttr(A.getArgNo(), "nvvm.grid_constant"))
      GridConstants.push_back(Number(A.getArgNo() + 1));
  if (!GridConstants.empty())
    Add("grid_constant", MDNode::get(C, GridConstants));
}

SmallVector<const MDNode *> nvvmify::annotations(const Module &M) {
  SmallVector<const MDNode *> Result;
  for (const Function &F : M)
    if (!F.isDeclaration() || !F.use_empty())
      annotate(F, Result);
  // An annotation outlives the global that it was about.
  if (const NamedMDNode *Existing = M.getNamedMetadata("nvvm.annotations"))
    for (const MDNode *Node : Existing->operands())
      if (Node->getNumOperands() >= 3)
        if (auto *GV =
                mdconst::dyn_extract_or_null<GlobalObject>(Node->getOperand(0));
            GV && (!GV->isDeclaration() || !GV->use_empty()))
          Result.push_back(Node);
  return Result;
}

/// The loop's unrolling requests, which are all that libNVVM acts on.
const MDNode *AttachmentFilter::loop(const MDNode *ID) {
  auto [Entry, IsNew] = Loops.try_emplace(ID);
  if (!IsNew || ID->getNumOperands() == 0)
    return Entry->second;
  SmallVector<Metadata *> Kept = {nullptr};
  for (const MDOperand &Operand : drop_begin(ID->operands())) {
    auto *Hint = dyn_cast_or_null<MDTuple>(Operand);
    auto *Name = Hint && Hint->getNumOperands()
                     ? dyn_cast_or_null<MDString>(Hint->getOperand(0))
                     : nullptr;
    if (Name && Name->getString().starts_with("llvm.loop.unroll.") &&
        !Name->getString().contains("followup"))
      Kept.push_back(Hint);
  }
  if (Kept.size() > 1) {
    MDNode *Filtered = MDNode::getDistinct(ID->getContext(), Kept);
    Filtered->replaceOperandWith(0, Filtered);
    Entry->second = Filtered;
  }
  return Entry->second;
}

SmallVector<AttachmentFilter::Attachment>
AttachmentFilter::operator()(const Instruction &I) {
  SmallVector<Attachment> Result;
  auto Add = [&](unsigned Kind, const MDNode *Node) {
    if (Node)
      Result.emplace_back(Kind, Node);
  };
  auto Keep = [&](std::initializer_list<unsigned> Kinds) {
    for (unsigned Kind : Kinds)
      Add(Kind, I.getMetadata(Kind));
  };
  MDBuilder Builder(I.getContext());

  if (const auto *Call = dyn_cast<CallInst>(&I);
      Call && I.getType()->isIntegerTy()) {
    // Not the callee's range: nvcc gives none for special registers, and with
    // one libNVVM unrolls block-stride loops, which makes them slower.
    Attribute Own = Call->getAttributes().getRetAttr(Attribute::Range);
    if (Own.isValid() && !Own.getRange().isEmptySet() &&
        !I.hasMetadata(LLVMContext::MD_range))
      Add(LLVMContext::MD_range,
          Builder.createRange(Own.getRange().getLower(),
                              Own.getRange().getUpper()));
  }
  // An indirect call has no callee whose annotations could say this.
  if (const auto *Call = dyn_cast<CallInst>(&I);
      Call && !Call->isInlineAsm() && !Call->getCalledFunction()) {
    unsigned Kind = I.getContext().getMDKindID("callalign");
    auto Entries = stackAlignments(Call->getAttributes(), Call->arg_size(),
                                   I.getContext());
    Add(Kind, Entries.empty() ? I.getMetadata(Kind)
                              : MDNode::get(I.getContext(), Entries));
  }
  if (!I.hasMetadataOtherThanDebugLoc())
    return Result;

  if (isa<LoadInst, StoreInst, CallInst>(I))
    Keep({LLVMContext::MD_tbaa, LLVMContext::MD_alias_scope,
          LLVMContext::MD_noalias, LLVMContext::MD_nontemporal});
  if (isa<LoadInst, CallInst>(I) && I.getType()->isIntegerTy())
    Keep({LLVMContext::MD_range});
  if (isa<LoadInst>(I))
    Keep({LLVMContext::MD_invariant_load, LLVMContext::MD_nonnull,
          LLVMContext::MD_align, LLVMContext::MD_dereferenceable});
  if (I.isTerminator()) {
    if (const MDNode *ID = I.getMetadata(LLVMContext::MD_loop))
      Add(LLVMContext::MD_loop, loop(ID));
    // Rebuilding the weights drops the "expected" marker that LLVM 7 lacks.
    if (SmallVector<uint32_t> Weights; extractBranchWeights(I, Weights))
      Add(LLVMContext::MD_prof, Builder.createBranchWeights(Weights));
  }
  return Result;
}
