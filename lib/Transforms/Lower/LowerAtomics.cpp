//===- LowerAtomics.cpp - Atomics, with ordering and scope ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM silently drops the ordering and scope of an atomicrmw or cmpxchg, and
// rejects fences and most atomic loads and stores. Only relaxed operations at
// device scope stay, since that is what it makes of any. The others become
// inline PTX, mapped as NVIDIA's PTX ABI for C++ atomics prescribes:
//
//   %old = atomicrmw add ptr %p, i32 1 syncscope("block") acquire
//
// becomes
//
//   %old = call i32 asm sideeffect "atom.acquire.cta.add.u32 $0, [$1], $2;"
//
// An operation that PTX lacks becomes a loop around cmpxchg. A cmpxchg that is
// too narrow for PTX works on the word that holds its bytes.
//
// ptxas may merge or drop relaxed loads and stores. So volatile ones are
// `.mmio` in global memory and `.volatile` elsewhere, with fences for their
// ordering.
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/FloatBits.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"
#include "Transforms/Utils/Threads.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace nvvmify;

namespace {
class AtomicLowering {
public:
  AtomicLowering(Instruction &I, IRBuilderBase &B, Context &Ctx)
      : I(I), B(B), Ctx(Ctx), SM(Ctx.Target.number()), Ordering(orderingOf(I)),
        ScopeID(*getAtomicSyncScopeID(&I)) {}

  Value *run();

private:
  bool findScope();
  bool checkAccess();
  void fence(bool Sequential);
  Value *access(StringRef Opcode, const Twine &Operation,
                ArrayRef<Value *> Operands);
  bool hasShortAtomics() const {
    return SM >= 70 &&
           !(Ctx.Opts.Debug && Ctx.has(Erratum::ShortAtomicInDebug));
  }
  std::string nativeOperation(const AtomicRMWInst &RMW) const;
  Value *lowerRMW(AtomicRMWInst &RMW);
  Value *lowerCmpXchg(AtomicCmpXchgInst &CAS);
  Value *lowerUnshared();
  Value *updateInLoop(function_ref<Value *(Value *)> Update);
  Value *pair(Value *Old, Value *Expected);

  Instruction &I;
  IRBuilderBase &B;
  Context &Ctx;
  const unsigned SM;
  const AtomicOrdering Ordering;
  const SyncScope::ID ScopeID;
  StringRef Scope;
  Value *Pointer = nullptr;
  Type *T = nullptr;
  unsigned Bits = 0;
  Align Alignment;
};
} // namespace

bool AtomicLowering::findScope() {
  StringRef Name = I.getContext().getSyncScopeName(ScopeID).value_or("?");
  // Where PTX lacks a scope, the next wider one serves.
  Scope = StringSwitch<StringRef>(Name)
              .Case("", "sys")
              .Case("device", "gpu")
              .Case("cluster", SM >= 90 ? "cluster" : "gpu")
              .Cases({"block", "singlethread"}, "cta")
              .Default("");
  if (Scope.empty())
    Ctx.error(
        I, "the synchronization scope " + quote(Name) + " is not one of NVPTX",
        R"(use "singlethread", "block", "cluster", "device", or none for the system)");
  return !Scope.empty();
}

bool AtomicLowering::checkAccess() {
  bool IsLoadOrStore = isa<LoadInst, StoreInst>(I);
  unsigned Needs = Bits == 128 ? (IsLoadOrStore ? 70 : 90)
                   : !IsLoadOrStore && Scope == "sys" ? 60
                                                      : 0;
  if (Bits > 128 || !isPowerOf2_32(Bits))
    Ctx.error(I, "no GPU has an atomic access to " + typeName(T),
              "use at most 128 bits, or a lock");
  else if (Alignment < Bits / 8)
    Ctx.error(I,
              "an atomic access to " + typeName(T) + " is aligned to only " +
                  Twine(Alignment.value()) + " bytes",
              "align it to its size");
  else if (SM < Needs)
    Ctx.error(I,
              "this atomic " + Twine(I.getOpcodeName()) + " of " + typeName(T) +
                  " needs sm_" + Twine(Needs) +
                  " or newer, and the target is " + Ctx.Target.str(),
              Bits == 128
                  ? "compile for a newer arch, or use 64 bits"
                  : R"(compile for a newer arch, or use syncscope("device"))");
  else
    return true;
  return false;
}

void AtomicLowering::fence(bool Sequential) {
  // Before sm_70 there is only membar, which is sequentially consistent.
  std::string Text =
      SM >= 70 ? ((Sequential ? "fence.sc." : "fence.acq_rel.") + Scope).str()
               : ("membar." + (Scope == "gpu" ? "gl" : Scope)).str();
  // One thread sees its own accesses in order; only the compiler must be held.
  inlinePTX(B, ScopeID == SyncScope::SingleThread ? "" : Text + ";",
            B.getVoidTy(), {}, Effects::Memory);
}

/// One `ld`, `st` or `atom`, with the fences that its ordering needs.
Value *AtomicLowering::access(StringRef Opcode, const Twine &Operation,
                              ArrayRef<Value *> Operands) {
  bool IsSequential = Ordering == AtomicOrdering::SequentiallyConsistent;
  bool Acquires = isAcquireOrStronger(Ordering) && Opcode != "st";
  bool Releases = isReleaseOrStronger(Ordering) && !IsSequential;
  unsigned Space = knownSpaceOf(Pointer);
  bool IsVolatile = Opcode != "atom" && I.isVolatile();
  bool NeedsFences = SM < 70 || IsVolatile;
  std::string Text = Opcode.str();
  if (!NeedsFences)
    Text += (Acquires   ? Releases ? ".acq_rel." : ".acquire."
             : Releases ? ".release."
                        : ".relaxed.") +
            Scope.str();
  else if (SM >= 70 && Space == GlobalSpace)
    Text += ".mmio.relaxed.sys";
  else
    Text += Opcode != "atom" ? ".volatile" : SM >= 60 ? "." + Scope.str() : "";

  Text += Space == GlobalSpace    ? ".global"
          : Space == SharedSpace  ? ".shared"
          : Space == ClusterSpace ? ".shared::cluster"
                                  : "";
  Text += "." + Operation.str() + " ";

  Type *Result = Opcode == "st" ? B.getVoidTy() : T;
  unsigned Next = 0;
  std::string Before, After;
  auto Register = [&](StringRef Name) {
    if (Bits != 128)
      return "$" + utostr(Next++);
    std::string Halves = "{$" + utostr(Next) + ", $" + utostr(Next + 1) + "}";
    Next += 2;
    Before += ".reg .b128 " + Name.str() + "; ";
    if (Name == "%__old")
      After = " mov.b128 " + Halves + ", %__old;";
    else
      Before += "mov.b128 " + Name.str() + ", " + Halves + "; ";
    return Name.str();
  };
  if (!Result->isVoidTy())
    Text += Register("%__old") + ", ";
  Text += "[$" + utostr(Next++) + "]";
  SmallVector<Value *> Arguments = {
      B.CreateAddrSpaceCast(Pointer, B.getPtrTy(Space))};
  // Pass bits, but for the floats that PTX has registers for.
  Type *Raw = isGPUFloat(T) && (!T->isVectorTy() ||
                                (Bits == 32 && T->getScalarSizeInBits() == 16))
                  ? T
                  : B.getIntNTy(Bits);
  for (Value *V : Operands) {
    Text += ", " + Register("%__in" + utostr(Arguments.size()));
    Arguments.push_back(B.CreateBitOrPointerCast(V, Raw));
  }
  Text += ";";
  if (Bits == 128) {
    Ctx.requirePTX(Scope == "sys" || IsVolatile ? 84 : 83, "a 128-bit atomic");
    Text = "{ " + Before + Text + After + " }";
  }

  if (IsSequential || (NeedsFences && Releases))
    fence(IsSequential);
  Value *Old = inlinePTX(B, Text, Result->isVoidTy() ? Result : Raw, Arguments,
                         Effects::Memory);
  if (NeedsFences && Acquires)
    fence(false);
  return Result->isVoidTy() ? Old : B.CreateBitOrPointerCast(Old, T);
}

/// The operation and type of the `atom` that does \p RMW, if there is one.
std::string AtomicLowering::nativeOperation(const AtomicRMWInst &RMW) const {
  std::string Width = utostr(Bits);
  if (RMW.getOperation() == AtomicRMWInst::Xchg)
    return Bits >= 32 ? "exch.b" + Width : "";
  if (RMW.getOperation() == AtomicRMWInst::FAdd) {
    // PTX's forms for vectors are atomic only element by element.
    if (T->is16bitFPTy())
      return hasShortAtomics() && (T->isHalfTy() || SM >= 90)
                 ? "add.noftz." + ptxFloatType(T)
                 : "";
    return T->isFloatTy() || (T->isDoubleTy() && SM >= 60) ? "add.f" + Width
                                                           : "";
  }
  if (Bits != 32 && Bits != 64)
    return "";
  switch (RMW.getOperation()) {
  case AtomicRMWInst::Add:
    return "add.u" + Width;
  case AtomicRMWInst::And:
    return "and.b" + Width;
  case AtomicRMWInst::Or:
    return "or.b" + Width;
  case AtomicRMWInst::Xor:
    return "xor.b" + Width;
  case AtomicRMWInst::Max:
    return "max.s" + Width;
  case AtomicRMWInst::Min:
    return "min.s" + Width;
  case AtomicRMWInst::UMax:
    return "max.u" + Width;
  case AtomicRMWInst::UMin:
    return "min.u" + Width;
  case AtomicRMWInst::UIncWrap:
    return Bits == 32 ? "inc.u32" : "";
  case AtomicRMWInst::UDecWrap:
    return Bits == 32 ? "dec.u32" : "";
  default:
    return "";
  }
}

/// Replaces the value with \p Update of it, by retrying a cmpxchg of at least a
/// word. Returns the old value.
Value *AtomicLowering::updateInLoop(function_ref<Value *(Value *)> Update) {
  Type *Integer = B.getIntNTy(Bits), *Word = B.getIntNTy(std::max(Bits, 32U));
  Value *Address = Pointer, *Shift = nullptr;
  if (Bits < 32) {
    Value *Offset = B.CreateAnd(B.CreatePtrToInt(Pointer, Word), 3);
    Address = B.CreatePtrAdd(Pointer, B.CreateNeg(Offset));
    Shift = B.CreateShl(Offset, 3);
  }
  // The first guess is only that: the cmpxchg decides.
  Align WordAlignment(Word->getIntegerBitWidth() / 8);
  Value *Guess =
      B.CreateAlignedLoad(Word, Address, WordAlignment, /*isVolatile=*/true);
  Guess = opaque(B, Guess);

  BasicBlock *After = I.getParent(), *Before = splitOffHead(I, "atomic.end");
  BasicBlock *Loop = BasicBlock::Create(I.getContext(), "atomic.retry",
                                        After->getParent(), After);
  Before->getTerminator()->setSuccessor(0, Loop);
  B.SetInsertPoint(Loop);
  PHINode *Current = B.CreatePHI(Word, 2);
  Value *Old = B.CreateBitOrPointerCast(
      Shift ? B.CreateTrunc(B.CreateLShr(Current, Shift), Integer) : Current,
      T);
  Value *New = B.CreateBitOrPointerCast(Update(Old), Integer);
  if (Shift) {
    Value *Mask =
        B.CreateShl(B.getInt32(maskTrailingOnes<uint32_t>(Bits)), Shift);
    Value *Others = B.CreateAnd(Current, B.CreateNot(Mask));
    New = B.CreateOr(Others, B.CreateShl(B.CreateZExt(New, Word), Shift));
  }
  Value *Pair = B.CreateAtomicCmpXchg(
      Address, Current, New, WordAlignment, Ordering,
      AtomicCmpXchgInst::getStrongestFailureOrdering(Ordering), ScopeID);
  Current->addIncoming(Guess, Before);
  Current->addIncoming(B.CreateExtractValue(Pair, 0), Loop);
  B.CreateCondBr(B.CreateExtractValue(Pair, 1), After, Loop);
  B.SetInsertPoint(&I);
  return Old;
}

Value *AtomicLowering::lowerRMW(AtomicRMWInst &RMW) {
  Value *V = RMW.getValOperand();
  AtomicRMWInst::BinOp Op = RMW.getOperation();
  if (Op == AtomicRMWInst::Sub || Op == AtomicRMWInst::FSub) {
    AtomicRMWInst *Add = B.CreateAtomicRMW(
        Op == AtomicRMWInst::Sub ? AtomicRMWInst::Add : AtomicRMWInst::FAdd,
        Pointer, Op == AtomicRMWInst::Sub ? B.CreateNeg(V) : B.CreateFNeg(V),
        Alignment, Ordering, ScopeID);
    Add->setVolatile(RMW.isVolatile());
    return Add;
  }
  std::string Operation = nativeOperation(RMW);
  if (Operation.empty())
    return updateInLoop(
        [&](Value *Old) { return buildAtomicRMWValue(Op, B, Old, V); });
  if (isNativeAtomic(I) || !Ctx.has(Erratum::AtomicOrderingDropped))
    return nullptr;
  return access("atom", Operation, V);
}

Value *AtomicLowering::pair(Value *Old, Value *Expected) {
  Value *Result = B.CreateInsertValue(PoisonValue::get(I.getType()), Old, 0);
  return B.CreateInsertValue(Result, B.CreateICmpEQ(Old, Expected), 1);
}

Value *AtomicLowering::lowerCmpXchg(AtomicCmpXchgInst &CAS) {
  Value *Expected = CAS.getCompareOperand(), *New = CAS.getNewValOperand();
  if (isNativeAtomic(I))
    return nullptr;
  if (Bits >= (hasShortAtomics() ? 16 : 32))
    return pair(access("atom", "cas.b" + Twine(Bits), {Expected, New}),
                Expected);
  return pair(updateInLoop([&](Value *Old) {
                return B.CreateSelect(B.CreateICmpEQ(Old, Expected), New, Old);
              }),
              Expected);
}

/// PTX has no atomics on memory that no other thread can write, and needs none.
Value *AtomicLowering::lowerUnshared() {
  if (Ordering == AtomicOrdering::SequentiallyConsistent)
    fence(true);
  if (isa<StoreInst>(I))
    return B.CreateAlignedStore(I.getOperand(0), Pointer, Alignment,
                                I.isVolatile());
  Value *Old = B.CreateAlignedLoad(T, Pointer, Alignment, I.isVolatile());
  if (isa<LoadInst>(I))
    return Old;
  auto *RMW = dyn_cast<AtomicRMWInst>(&I);
  Value *New =
      RMW ? buildAtomicRMWValue(RMW->getOperation(), B, Old, I.getOperand(1))
          : B.CreateSelect(B.CreateICmpEQ(Old, I.getOperand(1)),
                           I.getOperand(2), Old);
  B.CreateAlignedStore(New, Pointer, Alignment, I.isVolatile());
  return RMW ? Old : pair(Old, I.getOperand(1));
}

Value *AtomicLowering::run() {
  if (!findScope())
    return nothing(I);
  if (isa<FenceInst>(I)) {
    fence(Ordering == AtomicOrdering::SequentiallyConsistent);
    return nothing(I);
  }
  auto *RMW = dyn_cast<AtomicRMWInst>(&I);
  auto *CAS = dyn_cast<AtomicCmpXchgInst>(&I);
  Pointer = I.getOperand(isa<StoreInst>(I) ? 1 : 0);
  T = RMW || CAS ? I.getOperand(1)->getType() : getLoadStoreType(&I);
  Alignment = RMW   ? RMW->getAlign()
              : CAS ? CAS->getAlign()
                    : getLoadStoreAlignment(&I);
  Bits = I.getDataLayout().getTypeSizeInBits(T);

  unsigned Space = knownSpaceOf(Pointer);
  if (!is_contained({GenericSpace, GlobalSpace, SharedSpace, ClusterSpace},
                    Space))
    return lowerUnshared();
  if (!checkAccess())
    return nothing(I);
  if (RMW)
    return lowerRMW(*RMW);
  if (CAS)
    return lowerCmpXchg(*CAS);
  if (isa<LoadInst>(I))
    return access("ld", "b" + Twine(Bits), {});
  return access("st", "b" + Twine(Bits), I.getOperand(0));
}

void nvvmify::lowerAtomics(Module &M, Context &Ctx) {
  bool ShouldAdvise = isFromCuda(M);
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) -> Value * {
    if (!I.isAtomic())
      return nullptr;
    if (ShouldAdvise && isa<AtomicRMWInst, AtomicCmpXchgInst>(I) &&
        getAtomicSyncScopeID(&I) == SyncScope::System &&
        orderingOf(I) == AtomicOrdering::SequentiallyConsistent) {
      ShouldAdvise = false;
      Ctx.report(Severity::Warning, I,
                 "each seq_cst system-scope atomic costs a system-wide fence",
                 "clang emits CUDA's atomicAdd and its kin so; if the module "
                 "has no real seq_cst atomics, use the relaxed-atomics option");
    }
    return AtomicLowering(I, B, Ctx).run();
  });
}
