//===- HoistReciprocals.cpp - Divide by a loop invariant ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A GPU has no integer divider. Where a loop divides by one value D again and
// again, we work out M = (2^W - 1) / D once. The high half of N * M is then the
// quotient or one less, since M / 2^W is within 2^-W of 1 / D.
//
//   loop:
//     %q = udiv i32 %n, %d
//
// becomes
//
//     %m = udiv i32 -1, %d
//   loop:
//     %low = call i32 @llvm.nvvm.mulhi.ui(i32 %n, i32 %m)
//     %q = ...                ; %low, plus 1 if %n - %low * %d >= %d
//
// A short loop should not get slower. The 32-bit reciprocal costs about as much
// as one division, so it is computed before the loop.
//
// 64-bit operands mostly fit in 32 bits, so the code tests for that, as
// libNVVM's does. The 64-bit reciprocal is computed the first time that they
// don't fit. If the dividend looks like an index, that is too rare to be worth
// two registers, and the division stays as it is.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Division.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace nvvmify;

static bool isSpecialRegister(const Value *V) {
  const auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call && Call->arg_empty();
}

/// Whether \p V seems to depend on the launch. Otherwise it may yet turn out to
/// be a constant, by which libNVVM divides faster. \p Budget bounds the search.
static bool isDynamic(const Value *V, unsigned &Budget) {
  if (Budget == 0)
    return false;
  --Budget;
  auto Follow = [&](const Value *From) { return isDynamic(From, Budget); };
  if (const auto *A = dyn_cast<Argument>(V))
    return all_of(A->getParent()->uses(), [&](const Use &U) {
      const auto *Call = dyn_cast<CallBase>(U.getUser());
      return !Call || Call->getCalledFunction() != A->getParent() ||
             Follow(Call->getArgOperand(A->getArgNo()));
    });
  if (const auto *Load = dyn_cast<LoadInst>(V)) {
    const Value *Object = getUnderlyingObject(Load->getPointerOperand());
    const auto *Variable = dyn_cast<GlobalVariable>(Object);
    return Variable ? !Variable->isConstant() ||
                          !Variable->hasDefinitiveInitializer()
                    : Follow(Object);
  }
  if (const auto *Call = dyn_cast<IntrinsicInst>(V))
    return isSpecialRegister(Call) || any_of(Call->args(), Follow);
  return isa<BinaryOperator, CastInst, ExtractValueInst, FreezeInst, PHINode,
             SelectInst>(V) &&
         any_of(cast<Instruction>(V)->operand_values(), Follow);
}

static bool isCandidate(const Instruction &I) {
  if (!I.isIntDivRem() ||
      !(I.getType()->isIntegerTy(32) || I.getType()->isIntegerTy(64)))
    return false;
  unsigned Budget = 64;
  return isDynamic(I.getOperand(1), Budget) &&
         !isKnownToBeAPowerOfTwo(I.getOperand(1), I.getDataLayout(),
                                 /*OrZero=*/true);
}

/// Whether \p V is the same throughout \p L, and can be computed before it.
static bool isInvariant(const Value *V, const Loop &L, unsigned Depth = 4) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I))
    return true;
  return Depth && !I->mayReadFromMemory() && isSafeToSpeculativelyExecute(I) &&
         all_of(I->operand_values(), [&](const Value *Operand) {
           return isInvariant(Operand, L, Depth - 1);
         });
}

/// Whether threads share the iterations of \p L, as in a grid-stride loop. Each
/// thread then often has just one.
static bool isSharedByThreads(const Loop &L) {
  constexpr unsigned WarpSize = 32;
  auto IsTested = [](const Value *V) {
    return any_of(V->users(), IsaPred<ICmpInst>);
  };
  return any_of(L.getHeader()->phis(), [&](PHINode &Phi) {
    return any_of(Phi.incoming_values(), [&](Value *Next) {
      Value *Stride = nullptr;
      if (!match(Next, m_c_Add(m_Specific(&Phi), m_Value(Stride))) ||
          !(IsTested(&Phi) || IsTested(Next)))
        return false;
      const auto *Known = dyn_cast<ConstantInt>(Stride);
      return !Known || Known->getValue().abs().uge(WarpSize);
    });
  });
}

/// Moves the divisor of \p I out of as many loops as it can, and returns the
/// block before the outermost, or null.
static BasicBlock *hoistDivisor(Instruction &I, DominatorTree &DT,
                                LoopInfo &LI) {
  Loop *Outermost = nullptr;
  bool Repeats = false;
  for (Loop *L = LI.getLoopFor(I.getParent());
       L && isInvariant(I.getOperand(1), *L); L = L->getParentLoop()) {
    Outermost = L;
    Repeats |= !isSharedByThreads(*L);
  }
  if (!Repeats || isInvariant(I.getOperand(0), *Outermost))
    return nullptr;
  if (!Outermost->getLoopPreheader())
    InsertPreheaderForLoop(Outermost, &DT, &LI, /*MSSAU=*/nullptr,
                           /*PreserveLCSSA=*/false);
  bool Changed = false;
  return Outermost->makeLoopInvariant(I.getOperand(1), Changed)
             ? Outermost->getLoopPreheader()
             : nullptr;
}

/// What tells \p V from other values. A front end extends a variable anew for
/// each use.
using Identity = std::tuple<Value *, Type *, bool>;
static Identity identify(Value *V) {
  auto *Cast = dyn_cast<CastInst>(V);
  if (isa<SExtInst, ZExtInst>(V) && !Cast->hasPoisonGeneratingFlags())
    return {Cast->getOperand(0), V->getType(), isa<SExtInst>(V)};
  return {V, V->getType(), false};
}

/// Whether \p V seems to be an index: a count, or the quotient of one. A
/// product, a hash or data may well be large.
static bool looksLikeIndex(const Value *V, unsigned Depth = 4) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == 0 || isa<SExtInst, ZExtInst>(I))
    return true;
  auto Follow = [&](const Value *From) {
    return looksLikeIndex(From, Depth - 1);
  };
  if (I->isIntDivRem())
    return Follow(I->getOperand(0));
  if (I->getOpcode() == Instruction::Mul)
    return any_of(I->operand_values(), [](const Value *Factor) {
      const auto *Cast = dyn_cast<CastInst>(Factor);
      return isSpecialRegister(Cast ? Cast->getOperand(0) : Factor);
    });
  return (isa<FreezeInst, PHINode, SelectInst>(I) ||
          is_contained({Instruction::Add, Instruction::Sub}, I->getOpcode())) &&
         I->getNumOperands() <= 3 &&
         all_of(I->operand_values(), [&](const Value *Operand) {
           return Operand->getType() != I->getType() || Follow(Operand);
         });
}

static Division divide(IRBuilderBase &B, Value *N, Value *D, Value *M) {
  bool IsNarrow = N->getType()->isIntegerTy(32);
  Value *Q = IsNarrow ? B.CreateIntrinsic(Intrinsic::nvvm_mulhi_ui, {N, M})
                      : highHalf(B, wideProduct(B, N, M));
  return roundUpOnce(B, {Q, B.CreateSub(N, B.CreateMul(Q, D))}, D);
}

namespace {
/// What is kept of one divisor throughout a loop.
class Divisor {
public:
  /// Builds it before \p Before.
  Divisor(Instruction &Before, Value *D, bool IsSigned)
      : D(D), IsSigned(IsSigned) {
    IRBuilder<> B(&Before);
    bool IsWide = D->getType()->isIntegerTy(64);
    // The loop may never divide, so the divisor may be zero or poison.
    Value *Safe = B.CreateFreeze(D);
    Safe = IsWide     ? B.CreateTrunc(Safe, B.getInt32Ty())
           : IsSigned ? magnitude(B, Safe)
                      : Safe;
    Narrow = B.CreateUDiv(
        B.getInt32(~0U),
        B.CreateBinaryIntrinsic(Intrinsic::umax, Safe, B.getInt32(1)));
    if (IsWide) {
      Wide = temporary(B, B.getInt64Ty());
      B.CreateStore(B.getInt64(0), Wide);
    }
  }

  /// Divides \p N before \p I.
  Division divideAt(Instruction &I, Value *N) const;

  /// The variable that holds the 64-bit reciprocal, or zero until it is needed.
  AllocaInst *Wide = nullptr;

private:
  Division divideBy(IRBuilderBase &B, Value *N, Value *M) const {
    if (!IsSigned)
      return divide(B, N, D, M);
    Value *Dividend = magnitude(B, N);
    return restoreSigns(B, divide(B, Dividend, magnitude(B, D), M), N, D);
  }

  Value *wideReciprocal(Instruction &Before) const;

  Value *D;
  bool IsSigned;
  Value *Narrow;
};
} // namespace

Value *Divisor::wideReciprocal(Instruction &Before) const {
  IRBuilder<> B(&Before);
  Value *IsFirst = B.CreateIsNull(B.CreateLoad(B.getInt64Ty(), Wide));
  B.SetInsertPoint(
      SplitBlockAndInsertIfThen(IsFirst, &Before, /*Unreachable=*/false));
  B.CreateStore(B.CreateUDiv(B.getInt64(~0ULL), IsSigned ? magnitude(B, D) : D),
                Wide);
  B.SetInsertPoint(&Before);
  return B.CreateLoad(B.getInt64Ty(), Wide);
}

Division Divisor::divideAt(Instruction &I, Value *N) const {
  IRBuilder<> B(&I);
  bool IsIndex = looksLikeIndex(N);
  if (Wide ? !isGuaranteedNotToBeUndefOrPoison(N)
           : !isGuaranteedNotToBeUndef(N))
    N = B.CreateFreeze(N);
  if (!Wide)
    return divideBy(B, N, Narrow);

  Instruction *IfSmall = nullptr, *IfLarge = nullptr;
  std::tie(IfSmall, IfLarge) =
      branchBefore(I, B.CreateIsNull(B.CreateLShr(B.CreateOr(N, D), 32)));
  B.SetInsertPoint(IfSmall);
  Value *N32 = B.CreateTrunc(N, B.getInt32Ty());
  Division Small = divide(B, N32, B.CreateTrunc(D, B.getInt32Ty()), Narrow);
  Small = {B.CreateZExt(Small.Quotient, N->getType()),
           B.CreateZExt(Small.Remainder, N->getType())};

  Value *M = IsIndex ? nullptr : wideReciprocal(*IfLarge);
  B.SetInsertPoint(IfLarge);
  Division Large;
  if (IsIndex) {
    Large.Quotient = IsSigned ? B.CreateSDiv(N, D) : B.CreateUDiv(N, D);
    Large.Remainder = B.CreateSub(N, B.CreateMul(Large.Quotient, D));
  } else {
    Large = divideBy(B, N, M);
  }

  B.SetInsertPoint(&I);
  auto Merge = [&](Value *OfSmall, Value *OfLarge) {
    PHINode *Phi = B.CreatePHI(N->getType(), 2);
    Phi->addIncoming(OfSmall, IfSmall->getParent());
    Phi->addIncoming(OfLarge, IfLarge->getParent());
    return Phi;
  };
  return {Merge(Small.Quotient, Large.Quotient),
          Merge(Small.Remainder, Large.Remainder)};
}

static void hoistIn(Function &F) {
  auto Candidates = to_vector(
      make_pointer_range(make_filter_range(instructions(F), isCandidate)));
  if (Candidates.empty())
    return;

  // Rewriting splits blocks, so first note where everything is.
  struct Site {
    Instruction *I;
    BasicBlock *Block;
    Instruction *BeforeLoop;
  };
  SmallVector<Site> Sites;
  DominatorTree DT(F);
  LoopInfo LI(DT);
  for (Instruction *I : Candidates)
    if (BasicBlock *Preheader = hoistDivisor(*I, DT, LI))
      Sites.push_back({I, I->getParent(), Preheader->getTerminator()});

  std::map<std::tuple<Instruction *, Identity, bool>, Divisor> Divisors;
  // A quotient and a remainder in one block share their work.
  std::map<std::tuple<BasicBlock *, Identity, Divisor *>, Division> Done;
  SmallVector<AllocaInst *> Variables;
  SmallVector<std::pair<Instruction *, Value *>> Results;
  for (auto [I, Block, BeforeLoop] : Sites) {
    Value *N = I->getOperand(0), *D = I->getOperand(1);
    bool IsSigned = isSignedDivision(*I);
    auto [It, IsNew] = Divisors.try_emplace({BeforeLoop, identify(D), IsSigned},
                                            *BeforeLoop, D, IsSigned);
    Divisor &By = It->second;
    if (IsNew && By.Wide)
      Variables.push_back(By.Wide);
    Division &Result = Done[{Block, identify(N), &By}];
    if (!Result.Quotient)
      Result = By.divideAt(*I, N);
    Results.emplace_back(I, Result.resultOf(*I));
  }
  for (auto [I, Result] : Results) {
    I->replaceAllUsesWith(Result);
    I->eraseFromParent();
  }
  DT.recalculate(F);
  PromoteMemToReg(Variables, DT);
}

void nvvmify::hoistReciprocals(Module &M, Context &Ctx) {
  if (mayOptimize(M, Ctx))
    for (Function &F : M)
      hoistIn(F);
}
