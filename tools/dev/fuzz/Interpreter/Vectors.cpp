//===- Vectors.cpp - Operations on and across lanes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interpreter/Machine.h"

#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace fuzz;

Lanes fuzz::computeLanewise(const Operator &Source, ArrayRef<Lanes> Operands,
                            const DataLayout &DL, Referee &Ref) {
  Type *T = Source.getType();
  if (T->isStructTy())
    T = T->getStructElementType(0);
  if (Operands.empty() || T->isVoidTy()) {
    Ref.unsupported("this operation");
    return {};
  }
  Operation Op;
  Op.Opcode = Source.getOpcode();
  if (const auto *Call = dyn_cast<CallInst>(&Source))
    Op.Intrinsic = Call->getIntrinsicID();
  Op.From = Source.getOperand(0)->getType()->getScalarType();
  Op.To = T->getScalarType();
  Op.ToWidth = DL.getTypeSizeInBits(Op.To);
  Op.Source = &Source;

  Lanes First, Second;
  for (unsigned Index : seq(countLanes(T))) {
    SmallVector<Lane, 3> Scalars;
    for (const Lanes &Operand : Operands)
      Scalars.push_back(Operand[Index % Operand.size()]);
    Lanes Results = compute(Op, Scalars, Ref);
    if (Results.empty()) {
      Ref.unsupported("this operation");
      return Lanes(countLanes(Source.getType()), {APInt(Op.ToWidth, 0)});
    }
    First.push_back(Results[0]);
    Second.append(Results.begin() + 1, Results.end());
  }
  First.append(Second);
  return First;
}

namespace {

/// A binary operation on one scalar type, with no flags.
struct Binary : Operation {
  explicit Binary(Type *T) { From = To = T->getScalarType(); }

  Lane operator()(const Lane &A, const Lane &B, Referee &Ref) const {
    return compute(*this, {A, B}, Ref)[0];
  }
};

} // namespace

static Lane computeAtomicLane(AtomicRMWInst::BinOp Kind, Type *T,
                              const Lane &Old, const Lane &V, Referee &Ref) {
  Binary Op(T);
  auto Apply = [&](unsigned Opcode) {
    Op.Opcode = Opcode;
    return Op(Old, V, Ref);
  };
  auto Call = [&](Intrinsic::ID ID) {
    Op.Intrinsic = ID;
    return Op(Old, V, Ref);
  };
  auto Give = [&](APInt Bits) {
    return Lane{std::move(Bits), Old.Poison || V.Poison};
  };
  const APInt &A = Old.Bits, &B = V.Bits;
  switch (Kind) {
    // clang-format off
  case AtomicRMWInst::Xchg:     return V;
  case AtomicRMWInst::Add:      return Give(A + B);
  case AtomicRMWInst::Sub:      return Give(A - B);
  case AtomicRMWInst::And:      return Give(A & B);
  case AtomicRMWInst::Nand:     return Give(~(A & B));
  case AtomicRMWInst::Or:       return Give(A | B);
  case AtomicRMWInst::Xor:      return Give(A ^ B);
  case AtomicRMWInst::Max:      return Call(Intrinsic::smax);
  case AtomicRMWInst::Min:      return Call(Intrinsic::smin);
  case AtomicRMWInst::UMax:     return Call(Intrinsic::umax);
  case AtomicRMWInst::UMin:     return Call(Intrinsic::umin);
  case AtomicRMWInst::FAdd:     return Apply(Instruction::FAdd);
  case AtomicRMWInst::FSub:     return Apply(Instruction::FSub);
  case AtomicRMWInst::FMax:     return Call(Intrinsic::maxnum);
  case AtomicRMWInst::FMin:     return Call(Intrinsic::minnum);
  case AtomicRMWInst::FMaximum: return Call(Intrinsic::maximum);
  case AtomicRMWInst::FMinimum: return Call(Intrinsic::minimum);
  case AtomicRMWInst::UIncWrap: return Give(A.uge(B) ? A - A : A + 1);
  case AtomicRMWInst::UDecWrap: return Give(A.isZero() || A.ugt(B) ? B : A - 1);
  case AtomicRMWInst::USubCond: return Give(A.uge(B) ? A - B : A);
  case AtomicRMWInst::USubSat:  return Give(A.usub_sat(B));
  case AtomicRMWInst::BAD_BINOP: break;
    // clang-format on
  }
  llvm_unreachable("the verifier rejects this operation");
}

Lanes fuzz::computeAtomic(const AtomicRMWInst &RMW, ArrayRef<Lane> Old,
                          ArrayRef<Lane> Operand, Referee &Ref) {
  Lanes New;
  for (auto [A, B] : zip_equal(Old, Operand))
    New.push_back(
        computeAtomicLane(RMW.getOperation(), RMW.getType(), A, B, Ref));
  return New;
}

static std::optional<Lanes> reduce(const CallInst &Call,
                                   ArrayRef<Lanes> Operands, Referee &Ref) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (!Intrinsic::getBaseName(ID).starts_with("llvm.vector.reduce."))
    return std::nullopt;
  Binary Op(Call.getType());
  if (ID == Intrinsic::vector_reduce_fmaximum)
    Op.Intrinsic = Intrinsic::maximum;
  else if (ID == Intrinsic::vector_reduce_fminimum)
    Op.Intrinsic = Intrinsic::minimum;
  else if (unsigned Opcode = getArithmeticReductionInstruction(ID);
           Instruction::isBinaryOp(Opcode))
    Op.Opcode = Opcode;
  else
    Op.Intrinsic = getMinMaxReductionIntrinsicOp(ID);

  std::optional<Lane> Total;
  for (const Lanes &Operand : Operands)
    for (const Lane &L : Operand)
      Total = Total ? Op(*Total, L, Ref) : L;
  return Lanes{*Total};
}

static std::optional<Lanes> rearrange(const CallInst &Call,
                                      ArrayRef<Lanes> Operands, Referee &Ref) {
  unsigned Count = countLanes(Call.getType());
  auto Build = [&](function_ref<Lane(unsigned)> LaneAt) {
    return to_vector_of<Lane, 1>(map_range(seq(Count), LaneAt));
  };
  auto Number = [&](unsigned I) { return Operands[I][0].Bits.getZExtValue(); };
  auto Joined = [&](unsigned I) { return Operands[I / Count][I % Count]; };
  auto Integer = [&](uint64_t N) {
    return Lane{
        APInt(64, N).zextOrTrunc(Call.getType()->getScalarSizeInBits())};
  };

  switch (Call.getIntrinsicID()) {
  case Intrinsic::vector_reverse:
    return Build([&](unsigned I) { return Operands[0][Count - 1 - I]; });
  case Intrinsic::vector_splice_left:
    return Build([&](unsigned I) { return Joined(I + Number(2)); });
  case Intrinsic::vector_splice_right:
    return Build([&](unsigned I) { return Joined(Count + I - Number(2)); });
  case Intrinsic::vector_interleave2:
    return Build([&](unsigned I) { return Operands[I % 2][I / 2]; });
  case Intrinsic::vector_deinterleave2:
    return Build(
        [&](unsigned I) { return Operands[0][2 * I % Count + 2 * I / Count]; });
  case Intrinsic::vector_extract:
    return Build([&](unsigned I) { return Operands[0][Number(1) + I]; });
  case Intrinsic::vector_insert:
    return Build([&](unsigned I) {
      uint64_t Inner = I - Number(2);
      return Inner < Operands[1].size() ? Operands[1][Inner] : Operands[0][I];
    });
  case Intrinsic::stepvector:
    return Build(Integer);
  case Intrinsic::get_active_lane_mask:
    return Build([&](unsigned I) {
      return Integer(Number(0) < Number(1) && I < Number(1) - Number(0));
    });
  case Intrinsic::experimental_cttz_elts: {
    auto IsSet = [&](const Lane &L) { return Ref.defined(L, "a mask") != 0; };
    return Lanes{Integer(find_if(Operands[0], IsSet) - Operands[0].begin())};
  }
  case Intrinsic::experimental_vector_compress: {
    Lanes Result = Operands[2];
    Lane *Next = Result.begin();
    for (auto [L, Mask] : zip_equal(Operands[0], Operands[1]))
      if (Ref.defined(Mask, "a mask").isOne())
        *Next++ = L;
    return Result;
  }
  default:
    return std::nullopt;
  }
}

static Address addressOf(const CallInst &Call, ArrayRef<Lanes> Operands,
                         unsigned Argument, unsigned Index = 0) {
  return {Operands[Argument][Index],
          Call.getArgOperand(Argument)->getType()->getPointerAddressSpace(),
          Call.getParamAlign(Argument).valueOrOne()};
}

static std::optional<Lanes> accessMasked(const CallInst &Call,
                                         ArrayRef<Lanes> Operands, Memory &Mem,
                                         Referee &Ref) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (!Intrinsic::getBaseName(ID).starts_with("llvm.masked."))
    return std::nullopt;
  bool IsStore = Call.getType()->isVoidTy();
  bool IsPacked = ID == Intrinsic::masked_expandload ||
                  ID == Intrinsic::masked_compressstore;
  unsigned Pointer = IsStore, Data = IsStore ? 0 : 2;
  Type *T = Call.getArgOperand(Data)->getType()->getScalarType();
  uint64_t Size = Call.getDataLayout().getTypeStoreSize(T), Active = 0;

  Lanes V = Operands[Data];
  for (auto [Index, Mask] : enumerate(Operands[Pointer + 1])) {
    if (Ref.defined(Mask, "a mask").isZero())
      continue;
    Address At = Call.getArgOperand(Pointer)->getType()->isVectorTy()
                     ? addressOf(Call, Operands, Pointer, Index)
                     : addressOf(Call, Operands, Pointer) +
                           Size * (IsPacked ? Active++ : Index);
    if (IsStore)
      Mem.store(T, V[Index], At);
    else
      V[Index] = Mem.load(T, At)[0];
  }
  return IsStore ? Lanes() : V;
}

std::optional<Lanes> fuzz::runIntrinsic(const CallInst &Call,
                                        ArrayRef<Lanes> Operands, Memory &Mem,
                                        Referee &Ref) {
  if (isa<MemIntrinsic>(Call)) {
    uint64_t Size = Ref.defined(Operands[2][0], "a length").getZExtValue();
    Address To = addressOf(Call, Operands, 0);
    if (isa<MemTransferInst>(Call))
      Mem.copy(To, addressOf(Call, Operands, 1), Size);
    else
      for (uint64_t Offset = 0; Offset < Size && !Ref.stopped(); ++Offset)
        Mem.store(Call.getArgOperand(1)->getType(), Operands[1], To + Offset);
    return Lanes();
  }
  if (auto Result = accessMasked(Call, Operands, Mem, Ref))
    return Result;
  if (auto Result = reduce(Call, Operands, Ref))
    return Result;
  return rearrange(Call, Operands, Ref);
}
