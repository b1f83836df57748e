//===- Legality.cpp - What libNVVM gets right -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Support/NVVM.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StructuralHash.h"

using namespace llvm;
using namespace nvvmify;

static Metadata *hashOfCode(const Module &M) {
  return ConstantAsMetadata::get(
      ConstantInt::get(Type::getInt64Ty(M.getContext()),
                       StructuralHash(M, /*DetailedHash=*/true)));
}

void nvvmify::markLegal(Module &M, Arch Target) {
  LLVMContext &C = M.getContext();
  NamedMDNode *Mark = M.getOrInsertNamedMetadata(LegalMark);
  Mark->clearOperands();
  Mark->addOperand(
      MDNode::get(C, {MDString::get(C, Target.str()), hashOfCode(M)}));
}

void nvvmify::dropStaleMark(Module &M) {
  NamedMDNode *Mark = M.getNamedMetadata(LegalMark);
  if (Mark && (Mark->getNumOperands() != 1 ||
               !is_contained(Mark->getOperand(0)->operands(), hashOfCode(M))))
    M.eraseNamedMetadata(Mark);
}

bool nvvmify::isWrittenForLibNVVM(const Module &M) {
  return M.getDataLayoutStr() == NVVMLayout;
}

bool nvvmify::isFromCuda(const Module &M) {
  const NamedMDNode *Producers = M.getNamedMetadata("llvm.ident");
  return Producers && any_of(Producers->operands(), [](const MDNode *Node) {
           // clang links in libdevice, which carries this mark of its own.
           const auto *Text =
               Node->getNumOperands()
                   ? dyn_cast_or_null<MDString>(Node->getOperand(0))
                   : nullptr;
           return Text && Text->getString().starts_with("clang version 3.8.0");
         });
}

bool nvvmify::isKernel(const Function &F) {
  return F.getCallingConv() == CallingConv::PTX_Kernel;
}

bool nvvmify::isOpenCLKernel(const Function &F) {
  return isKernel(F) && F.hasMetadata("kernel_arg_addr_space");
}

std::optional<Dim3> nvvmify::launchBound(const Function &F, StringRef Name) {
  return expectedToOptional(
      Dim3::parse(F.getFnAttribute(Name).getValueAsString()));
}

bool nvvmify::flushesFloats(const Function &F) {
  return F.getDenormalMode(APFloat::IEEEsingle()) ==
         DenormalMode::getPreserveSign();
}

bool nvvmify::asksToFlush(const Module &M) {
  auto *Flag = mdconst::dyn_extract_or_null<ConstantInt>(
      M.getModuleFlag("nvvm-reflect-ftz"));
  return Flag && !Flag->isZero();
}

unsigned nvvmify::knownSpaceOf(const Value *Pointer) {
  if (unsigned Space = Pointer->getType()->getPointerAddressSpace())
    return Space;
  const Value *Object = getUnderlyingObjectAggressive(Pointer);
  if (unsigned Space = Object->getType()->getPointerAddressSpace())
    return Space;
  const auto *A = dyn_cast<Argument>(Object);
  if (isa<AllocaInst>(Object) || (A && A->hasByValAttr()))
    return LocalSpace;
  // A host can pass no other pointers.
  return isa<GlobalVariable>(Object) || (A && isKernel(*A->getParent()))
             ? GlobalSpace
             : GenericSpace;
}

bool nvvmify::isIrregularVector(const Type *T) {
  return isa<FixedVectorType>(T) && !T->isPtrOrPtrVectorTy() &&
         !is_contained({8U, 16U, 32U, 64U}, T->getScalarSizeInBits());
}

bool nvvmify::isBytePair(const Type *T) {
  return isa<FixedVectorType>(T) && T->getScalarSizeInBits() == 8 &&
         T->getPrimitiveSizeInBits() == 16;
}

unsigned nvvmify::lanesPerParameter(const Type *Vector) {
  return MaxParameterAlignment * 8 /
         (Vector->isPtrOrPtrVectorTy() ? 64 : Vector->getScalarSizeInBits());
}

bool nvvmify::isWideVector(const Type *T) {
  return isa<FixedVectorType>(T) && !isIrregularVector(T) &&
         cast<FixedVectorType>(T)->getNumElements() > lanesPerParameter(T);
}

bool nvvmify::isPassable(Type *T) {
  if (T->isIntegerTy())
    return is_contained({1U, 8U, 16U, 32U, 64U, 128U}, T->getIntegerBitWidth());
  if (T->isAggregateType())
    return !T->isEmptyTy() &&
           !(T->isStructTy() && cast<StructType>(T)->isPacked()) &&
           all_of(T->subtypes(), isPassable);
  // Erratum::BytePairArgument and Erratum::WideVectorArgument
  return !isIrregularVector(T) && !isBytePair(T) && !isWideVector(T);
}

bool nvvmify::isNativeCast(unsigned From, unsigned To) {
  return (From == GenericSpace || To == GenericSpace) && From != ClusterSpace &&
         To != ClusterSpace && From != ParamSpace;
}

/// The NVVM intrinsics that libNVVM has under LLVM 22's names, and that its
/// optimizer gains from knowing. All others are borrowed, which is always safe.
static bool isSharedNVVMIntrinsic(StringRef Name) {
  auto Skip = [&](std::initializer_list<StringRef> Choices) {
    return any_of(Choices,
                  [&](StringRef Choice) { return Name.consume_front(Choice); });
  };
  auto Is = [&](std::initializer_list<StringRef> Choices) {
    return is_contained(Choices, Name);
  };
  auto IsFloatSuffix = [&] { return Is({"f", "ftz.f", "d"}); };

  if (Is({"bar.warp.sync",
          "membar.cta",
          "membar.gl",
          "membar.sys",
          "vote.all.sync",
          "vote.any.sync",
          "vote.uni.sync",
          "vote.ballot.sync",
          "match.any.sync.i32",
          "match.any.sync.i64",
          "isspacep.const",
          "isspacep.global",
          "isspacep.local",
          "isspacep.shared",
          "texsurf.handle.internal.p1",
          "prmt",
          "mulhi.i",
          "mulhi.ui",
          "mulhi.ll",
          "mulhi.ull",
          "mul24.i",
          "mul24.ui",
          "sad.i",
          "sad.ui",
          "d2i.hi",
          "d2i.lo",
          "lohi.i2d",
          "sqrt.f",
          "fabs.f32",
          "fabs.ftz.f32",
          "fabs.f64",
          "ex2.approx.f32",
          "ex2.approx.ftz.f32",
          "rcp.approx.ftz.d",
          "rsqrt.approx.d"}))
    return true;
  if (Skip({"read.ptx.sreg."}))
    return Skip({"tid.", "ntid.", "ctaid.", "nctaid."})
               ? Is({"x", "y", "z"})
               : Is({"laneid", "warpsize", "clock", "clock64"});
  if (Skip({"shfl.sync."}))
    return Skip({"idx.", "up.", "down.", "bfly."}) && Is({"i32", "f32"});
  if (Skip({"div.approx.", "sqrt.approx.", "rsqrt.approx.", "sin.approx.",
            "cos.approx.", "lg2.approx."}))
    return Is({"f", "ftz.f"});
  if (Skip({"add.", "mul.", "fma.", "div.", "rcp.", "sqrt."}))
    return Skip({"rn.", "rz.", "rm.", "rp."}) && IsFloatSuffix();
  if (Skip({"fmin.", "fmax.", "floor.", "ceil.", "trunc."}))
    return IsFloatSuffix();
  if (Skip({"saturate."}))
    return Is({"f", "ftz.f"});
  return Skip({"f2", "d2", "i2", "ui2", "ll2", "ull2"}) &&
         Skip({"f.", "d.", "i.", "ui.", "ll.", "ull."}) &&
         Skip({"rn", "rz", "rm", "rp"}) && Is({"", ".ftz"});
}

/// The intrinsics of the NVVM IR specification that LLVM has nothing like.
static bool isNVVMOnlyIntrinsic(StringRef Name) {
  return is_contained({"hmma", "imma", "bmma", "dmma"}, Name.split('.').first);
}

bool nvvmify::isNativeIntrinsic(const CallBase &Call) {
  Type *T = Call.getType();
  switch (Call.getIntrinsicID()) {
  case Intrinsic::assume:
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
  case Intrinsic::memcpy:
  case Intrinsic::memset:
  case Intrinsic::stacksave:
  case Intrinsic::stackrestore:
  case Intrinsic::trap:
    return true;
  case Intrinsic::expect:
    return T->isIntegerTy(1) || T->isIntegerTy(32) || T->isIntegerTy(64);
  case Intrinsic::bitreverse:
  case Intrinsic::ctlz:
  case Intrinsic::ctpop:
  case Intrinsic::cttz:
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return T->isIntegerTy(32) || T->isIntegerTy(64);
  case Intrinsic::ceil:
  case Intrinsic::copysign:
  case Intrinsic::fabs:
  case Intrinsic::floor:
  case Intrinsic::fma:
  case Intrinsic::maxnum:
  case Intrinsic::minnum:
  case Intrinsic::nearbyint:
  case Intrinsic::rint:
  case Intrinsic::sqrt:
  case Intrinsic::trunc:
    return T->isFloatTy() || T->isDoubleTy();
  case Intrinsic::nvvm_barrier_cta_sync_aligned_all: {
    const auto *Barrier = dyn_cast<ConstantInt>(Call.getArgOperand(0));
    return Barrier && Barrier->isZero();
  }
  default:
    StringRef Name = Call.getCalledOperand()->getName();
    return Name.consume_front("llvm.nvvm.") &&
           (Call.getIntrinsicID() ? isSharedNVVMIntrinsic(Name)
                                  : isNVVMOnlyIntrinsic(Name));
  }
}

bool nvvmify::isNativeAtomic(const Instruction &I) {
  if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(I) || I.isVolatile() ||
      I.getContext().getSyncScopeName(*getAtomicSyncScopeID(&I)) != "device" ||
      !is_contained({GenericSpace, GlobalSpace, SharedSpace},
                    I.getOperand(0)->getType()->getPointerAddressSpace()))
    return false;
  Type *T = I.getOperand(1)->getType();
  bool IsWord = T->isIntegerTy(32) || T->isIntegerTy(64);
  if (const auto *CAS = dyn_cast<AtomicCmpXchgInst>(&I))
    return IsWord && CAS->getMergedOrdering() == AtomicOrdering::Monotonic;

  const auto &RMW = cast<AtomicRMWInst>(I);
  if (RMW.getOrdering() != AtomicOrdering::Monotonic)
    return false;
  switch (RMW.getOperation()) {
  case AtomicRMWInst::FAdd:
    return T->isFloatTy() || T->isDoubleTy();
  case AtomicRMWInst::UIncWrap:
  case AtomicRMWInst::UDecWrap:
    return T->isIntegerTy(32);
  default:
    return IsWord && RMW.getOperation() <= AtomicRMWInst::UMin &&
           RMW.getOperation() != AtomicRMWInst::Nand;
  }
}
