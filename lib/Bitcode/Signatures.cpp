//===- Signatures.cpp - Functions as LLVM 7 declares them -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM 22 upgrades old intrinsics whenever it reads a module, so their old
// names and signatures can't exist in the IR, only here.
//
//===----------------------------------------------------------------------===//

#include "Bitcode/Signatures.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;
using namespace nvvmify;

static FunctionType *withPointees(FunctionType *FT,
                                  function_ref<Type *(unsigned)> PointeeOf) {
  SmallVector<Type *> Parameters(FT->params());
  for (auto [Index, T] : enumerate(Parameters))
    if (Type *Pointee = T->isPointerTy() ? PointeeOf(Index) : nullptr)
      T = TypedPointerType::get(Pointee, T->getPointerAddressSpace());
  return FunctionType::get(FT->getReturnType(), Parameters, FT->isVarArg());
}

FunctionType *nvvmify::legacyType(FunctionType *FT, AttributeList Attributes) {
  return withPointees(FT, [&](unsigned Index) {
    Type *ByVal = Attributes.getParamByValType(Index);
    return ByVal ? ByVal : Attributes.getParamStructRetType(Index);
  });
}

/// What the pointer parameters of a libdevice function point to.
static Type *libdevicePointee(StringRef Name, LLVMContext &C) {
  if (Name.starts_with("frexp") || Name.starts_with("remquo"))
    return Type::getInt32Ty(C);
  if (is_contained(
          {"fast_sincosf", "sincosf", "sincospif", "normf", "rnormf", "modff"},
          Name))
    return Type::getFloatTy(C);
  if (is_contained({"sincos", "sincospi", "norm", "rnorm", "modf"}, Name))
    return Type::getDoubleTy(C);
  return nullptr;
}

/// The pointee in the name of an intrinsic that only libNVVM has, such as
/// llvm.nvvm.hmma.m16n16k16.ld.a.p1i32.
static Type *mangledPointee(StringRef Name, LLVMContext &C) {
  StringRef Suffix = Name.rsplit('.').second;
  if (!Suffix.consume_front("p"))
    return nullptr;
  return StringSwitch<Type *>(Suffix.drop_while(isDigit))
      .Case("i16", Type::getInt16Ty(C))
      .Case("i32", Type::getInt32Ty(C))
      .Case("i64", Type::getInt64Ty(C))
      .Case("f16", Type::getHalfTy(C))
      .Case("f32", Type::getFloatTy(C))
      .Case("f64", Type::getDoubleTy(C))
      .Default(nullptr);
}

/// \p Name with \p Pointee after each pointer suffix: ".p0" becomes ".p0i8".
static std::string withTypedSuffixes(StringRef Name, StringRef Pointee) {
  SmallVector<std::string> Parts;
  for (StringRef Part : split(Name, '.')) {
    bool IsPointer = Part.size() > 1 && Part.rtrim("0123456789") == "p";
    Parts.push_back((Part + (IsPointer ? Pointee : "")).str());
  }
  return join(Parts, ".");
}

LegacySignature nvvmify::legacySignature(const Function &F) {
  LLVMContext &C = F.getContext();
  StringRef Name = F.getName();
  FunctionType *FT = F.getFunctionType();
  auto PointingTo = [&](Type *Pointee) {
    return withPointees(FT, [&](unsigned) { return Pointee; });
  };

  switch (F.getIntrinsicID()) {
  case Intrinsic::not_intrinsic:
    if (F.isIntrinsic())
      return {Name.str(), PointingTo(mangledPointee(Name, C))};
    if (StringRef Rest = Name; F.isDeclaration() && Rest.consume_front("__nv_"))
      return {Name.str(), PointingTo(libdevicePointee(Rest, C))};
    return {Name.str(), legacyType(FT, F.getAttributes())};
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
    return {withTypedSuffixes(Name, "i8"),
            FunctionType::get(FT->getReturnType(),
                              {Type::getInt64Ty(C), FT->getParamType(0)},
                              false)};
  case Intrinsic::stacksave:
  case Intrinsic::stackrestore:
    return {Intrinsic::getBaseName(F.getIntrinsicID()).str(), FT};
  case Intrinsic::nvvm_barrier_cta_sync_aligned_all:
    return {"llvm.nvvm.barrier0", FunctionType::get(Type::getVoidTy(C), false)};
  case Intrinsic::nvvm_fabs:
  case Intrinsic::nvvm_fabs_ftz:
  case Intrinsic::nvvm_ex2_approx:
  case Intrinsic::nvvm_ex2_approx_ftz:
    return {Intrinsic::getBaseName(F.getIntrinsicID()).str() +
                (FT->getReturnType()->isFloatTy() ? ".f" : ".d"),
            FT};
  case Intrinsic::nvvm_texsurf_handle_internal:
    return {withTypedSuffixes(Name, "i64"), PointingTo(Type::getInt64Ty(C))};
  default:
    return {withTypedSuffixes(Name, "i8"), FT};
  }
}

SmallVector<const Value *> nvvmify::legacyArguments(const CallBase &Call) {
  // The size that LLVM 7's lifetime markers take is -1 for the whole object.
  if (Call.isLifetimeStartOrEnd())
    return {Constant::getAllOnesValue(Type::getInt64Ty(Call.getContext())),
            Call.getArgOperand(0)};
  // The checker lets through barrier 0 alone.
  if (Call.getIntrinsicID() == Intrinsic::nvvm_barrier_cta_sync_aligned_all)
    return {};
  return {Call.arg_begin(), Call.arg_end()};
}

std::optional<LegacySignature>
nvvmify::atomicIntrinsic(const AtomicRMWInst &RMW) {
  Type *T = RMW.getType();
  StringRef Pointee = T->isFloatTy() ? "f32" : T->isDoubleTy() ? "f64" : "i32";
  std::string Operation;
  switch (RMW.getOperation()) {
  case AtomicRMWInst::FAdd:
    Operation = "add." + Pointee.str();
    break;
  case AtomicRMWInst::UIncWrap:
    Operation = "inc.32";
    break;
  case AtomicRMWInst::UDecWrap:
    Operation = "dec.32";
    break;
  default:
    return std::nullopt;
  }
  unsigned Space = RMW.getPointerAddressSpace();
  return LegacySignature{
      "llvm.nvvm.atomic.load." + Operation + ".p" + utostr(Space) +
          Pointee.str(),
      FunctionType::get(T, {TypedPointerType::get(T, Space), T}, false)};
}
