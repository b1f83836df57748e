//===- Threads.cpp - Statements in which threads work together ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No result depends on the order in which threads run. Memory that one thread
// writes is read by another only past a barrier or a flag, and atomics that
// contend are of a kind that commutes.
//
//===----------------------------------------------------------------------===//

#include "Generator/Emitter.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace fuzz;

/// The words of a thread's part of `out` that are not hashed into.
enum : unsigned { Mailbox = HashedWords, GridTotal };

/// Runs \p Body in place, or in a function that is not marked convergent.
static Value *hereOrInHelper(Emitter &E, Value *X,
                             function_ref<Value *(Value *)> Body) {
  if (!E.oneIn(3))
    return Body(X);
  Function *Helper = E.function(X->getType(), X->getType(), [&](Function &F) {
    F.setDoesNotThrow();
    if (!E.oneIn(3))
      F.addFnAttr(Attribute::NoInline);
    E.CreateRet(Body(F.getArg(2)));
  });
  return E.call(Helper, X);
}

static void barrier(Emitter &E) {
  hereOrInHelper(E, E.getInt32(0), [&](Value *X) {
    if (E.oneIn(3))
      E.CreateCall(InlineAsm::get(FunctionType::get(E.getVoidTy(), false),
                                  "bar.sync 0;", "~{memory}",
                                  /*hasSideEffects=*/true));
    else
      E.CreateIntrinsic(Intrinsic::nvvm_barrier_cta_sync_aligned_all,
                        {E.getInt32(0)});
    return X;
  });
}

static void when(Emitter &E, Value *Condition, function_ref<void()> Body) {
  BasicBlock *Then = E.block(), *Join = E.block();
  E.CreateCondBr(Condition, Then, Join);
  E.SetInsertPoint(Then);
  E.scope(Body);
  E.CreateBr(Join);
  E.SetInsertPoint(Join);
}

/// Puts \p Middle between two branches on one condition, which differs between
/// threads. An optimizer would like to copy it into both arms.
static void amidBranches(Emitter &E, function_ref<void()> Middle) {
  if (E.oneIn(2))
    return Middle();
  Value *Condition = E.CreateIsNull(E.index(2));
  auto Arm = [&] { E.observe(E.index(1000)); };
  when(E, Condition, Arm);
  Middle();
  when(E, Condition, Arm);
}

static Value *isThread(Emitter &E, unsigned Thread) {
  return E.CreateICmpEQ(E.threadInBlock(), E.getInt32(Thread));
}

/// Memory for \p Count values, which one block has to itself.
static Value *blockMemory(Emitter &E, Type *T, unsigned Count) {
  bool IsShared = !E.oneIn(3);
  Type *Tile = ArrayType::get(T, Count),
       *All = IsShared ? Tile : ArrayType::get(Tile, TeamGrid.Blocks);
  auto *GV = new GlobalVariable(
      E.M, All, /*isConstant=*/false, GlobalValue::InternalLinkage,
      IsShared ? PoisonValue::get(All) : Constant::getNullValue(All),
      E.symbol(), nullptr, GlobalValue::NotThreadLocal,
      IsShared ? Shared : Global);
  GV->setAlignment(std::max(E.DL.getABITypeAlign(T), Align(16)));
  Value *Start = GV;
  if (!IsShared)
    Start = E.CreateGEP(
        Tile, GV, E.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_ctaid_x, {}));
  return E.oneIn(3) ? E.CreateAddrSpaceCast(Start, E.getPtrTy()) : Start;
}

/// Each thread reads what another has written, once or twice.
static void emitExchange(Emitter &E) {
  Type *T = E.anyType(1);
  Value *Tile = blockMemory(E, T, TeamGrid.Threads);
  Value *Mine = E.CreateGEP(T, Tile, E.threadInBlock());
  Value *Theirs = E.CreateGEP(T, Tile, E.index(TeamGrid.Threads));
  for (unsigned Left = E.between(1, 2); Left; --Left) {
    E.CreateStore(E.operand(T), Mine);
    amidBranches(E, [&] { barrier(E); });
    E.define(E.CreateLoad(T, Theirs));
    barrier(E);
  }
}

/// One thread writes through a parameter, which may be noalias, and all read.
static void emitBroadcast(Emitter &E) {
  Value *Leader =
      E.CreateMul(E.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_ctaid_x, {}),
                  E.getInt32(TeamGrid.Threads));
  Value *Place = E.wordOf(Leader, Mailbox), *V = E.operand(E.getInt32Ty());
  when(E, isThread(E, E.below(TeamGrid.Threads)),
       [&] { E.CreateStore(V, Place); });
  barrier(E);
  Value *Received = E.CreateLoad(E.getInt32Ty(), Place);
  barrier(E);
  E.define(Received);
}

static Value *shuffle(Emitter &E, Value *X) {
  Intrinsic::ID ID = E.pick(
      {Intrinsic::nvvm_shfl_sync_bfly_i32, Intrinsic::nvvm_shfl_sync_down_i32,
       Intrinsic::nvvm_shfl_sync_idx_i32, Intrinsic::nvvm_shfl_sync_up_i32});
  Value *Lane = E.oneIn(2) ? E.index(32) : E.getInt32(E.below(32));
  return E.CreateIntrinsic(
      ID, {E.getInt32(~0U), X, Lane,
           E.getInt32(ID == Intrinsic::nvvm_shfl_sync_up_i32 ? 0 : 31)});
}

static Value *vote(Emitter &E, Value *X) {
  bool InWarp = E.oneIn(2);
  Intrinsic::ID ID =
      InWarp ? E.pick({Intrinsic::nvvm_vote_all_sync,
                       Intrinsic::nvvm_vote_any_sync,
                       Intrinsic::nvvm_vote_ballot_sync})
             : E.pick({Intrinsic::nvvm_barrier_cta_red_and_aligned_all,
                       Intrinsic::nvvm_barrier_cta_red_or_aligned_all,
                       Intrinsic::nvvm_barrier_cta_red_popc_aligned_all});
  Value *Vote = E.CreateICmpULT(X, E.getInt32(E.pick({2, 50, 98})));
  return E.CreateZExt(
      E.CreateIntrinsic(ID, {E.getInt32(InWarp ? ~0U : 0), Vote}),
      E.getInt32Ty());
}

/// The result is used in one arm only, into which the operation must not sink.
static void emitCollective(Emitter &E) {
  Value *X = E.index(100), *Result = nullptr;
  amidBranches(E, [&] {
    Result = hereOrInHelper(
        E, X, [&](Value *Own) { return E.pick({shuffle, vote})(E, Own); });
  });
  if (E.oneIn(2))
    E.define(Result);
  else
    when(E, E.CreateIsNull(E.index(2)), [&] { E.observe(Result); });
}

static AtomicOrdering anyOrder(Emitter &E) {
  return E.pick({AtomicOrdering::Monotonic, AtomicOrdering::Monotonic,
                 AtomicOrdering::AcquireRelease,
                 AtomicOrdering::SequentiallyConsistent});
}

static SyncScope::ID scopeOfBlock(Emitter &E) {
  return E.getContext().getOrInsertSyncScopeID(E.pick({"", "block", "device"}));
}

/// All threads update a few neighbouring counters.
static void emitContention(Emitter &E) {
  constexpr unsigned Counters = 4;
  Type *T = E.oneIn(3) ? E.floatType() : E.getIntNTy(E.pick({8, 16, 32, 64}));
  if (T->is16bitFPTy() && E.oneIn(2))
    T = FixedVectorType::get(T, 2);
  Value *Tile = blockMemory(E, T, Counters);
  when(E, E.CreateICmpULT(E.threadInBlock(), E.getInt32(Counters)), [&] {
    E.CreateStore(Constant::getNullValue(T),
                  E.CreateGEP(T, Tile, E.threadInBlock()));
  });
  barrier(E);

  AtomicRMWInst::BinOp Operation;
  Value *V;
  if (T->isIntegerTy()) {
    Operation =
        E.pick({AtomicRMWInst::Add, AtomicRMWInst::Sub, AtomicRMWInst::Or,
                AtomicRMWInst::Xor, AtomicRMWInst::Max, AtomicRMWInst::Min,
                AtomicRMWInst::UMax});
    V = E.operand(T);
  } else {
    // These sums are exact even as bfloat.
    Operation =
        E.pick({AtomicRMWInst::FAdd, AtomicRMWInst::FSub, AtomicRMWInst::FMax});
    V = E.CreateUIToFP(E.index(4), T->getScalarType());
    if (T->isVectorTy())
      V = E.CreateVectorSplat(2, V);
  }
  Value *Place = E.CreateGEP(T, Tile, E.index(Counters));
  AtomicOrdering Ordering = anyOrder(E);
  E.CreateAtomicRMW(Operation, Place, V, Align(E.DL.getTypeStoreSize(T)),
                    Ordering, scopeOfBlock(E));
  barrier(E);
  E.define(E.CreateLoad(T, E.CreateGEP(T, Tile, E.index(Counters))));
  barrier(E);
}

/// The threads of all blocks add to a few words of `out`.
static void emitGridTotal(Emitter &E) {
  Value *Place = E.wordOf(E.index(3), GridTotal),
        *V = E.operand(E.getInt32Ty());
  E.CreateAtomicRMW(AtomicRMWInst::Add, Place, V, Align(4), anyOrder(E),
                    E.getContext().getOrInsertSyncScopeID("device"));
}

/// One thread sends a value, and a thread of the other warp spins for its flag.
static void emitMessage(Emitter &E) {
  Type *T = E.anyType(0), *Int = E.getInt32Ty();
  Value *Data = blockMemory(E, T, 1), *Flag = blockMemory(E, Int, 1);
  SyncScope::ID Scope = scopeOfBlock(E);
  when(E, isThread(E, 0), [&] { E.CreateStore(E.getInt32(0), Flag); });
  barrier(E);
  when(E, isThread(E, E.below(32)), [&] {
    E.CreateStore(E.operand(T), Data);
    E.CreateStore(E.getInt32(1), Flag)
        ->setAtomic(AtomicOrdering::Release, Scope);
  });
  when(E, isThread(E, E.between(32, 63)), [&] {
    BasicBlock *Spin = E.block(), *After = E.block();
    E.CreateBr(Spin);
    E.SetInsertPoint(Spin);
    LoadInst *Seen = E.CreateLoad(Int, Flag);
    Seen->setAtomic(AtomicOrdering::Acquire, Scope);
    E.CreateCondBr(E.CreateIsNull(Seen), Spin, After);
    E.SetInsertPoint(After);
    E.observe(E.CreateLoad(T, Data));
  });
  barrier(E);
}

static void emitOnce(Emitter &E) {
  E.pick({emitExchange, emitExchange, emitBroadcast, emitCollective,
          emitCollective, emitContention, emitContention, emitGridTotal,
          emitMessage})(E);
}

/// All threads go round equally often.
static void emitRounds(Emitter &E) {
  E.IsTeam = false;
  Value *Last = E.index(3);
  E.IsTeam = true;
  BasicBlock *Before = E.GetInsertBlock(), *Header = E.block();
  E.CreateBr(Header);
  E.SetInsertPoint(Header);
  PHINode *Round = E.CreatePHI(E.getInt32Ty(), 2);
  E.define(Round);
  emitOnce(E);
  Round->addIncoming(E.getInt32(0), Before);
  Round->addIncoming(E.CreateAdd(Round, E.getInt32(1)), E.GetInsertBlock());
  BasicBlock *After = E.block();
  E.CreateCondBr(E.CreateICmpEQ(Round, Last), After, Header);
  E.SetInsertPoint(After);
}

void fuzz::emitTeamwork(Emitter &E) {
  E.oneIn(5) ? emitRounds(E) : emitOnce(E);
}

void fuzz::emitBounded(Emitter &E) {
  unsigned All = E.Grid.Blocks * E.Grid.Threads;
  auto Test = [&] {
    Value *Index = E.threadInGrid();
    if (E.oneIn(3))
      return E.CreateIsNotNull(
          E.CreateURem(Index, E.getInt32(E.between(2, 40))));
    return E.CreateICmp(E.oneIn(3) ? CmpInst::ICMP_UGE : CmpInst::ICMP_ULT,
                        Index, E.getInt32(E.between(1, All)));
  };
  if (E.oneIn(3)) {
    BasicBlock *Leave = E.block(), *Stay = E.block();
    E.CreateCondBr(Test(), Stay, Leave);
    E.SetInsertPoint(Leave);
    E.CreateRetVoid();
    E.SetInsertPoint(Stay);
  }
  if (E.oneIn(4))
    emitGridTotal(E);
  if (E.oneIn(3)) {
    Value *Index = E.threadInGrid();
    auto Division = E.pick({Instruction::UDiv, Instruction::SDiv,
                            Instruction::URem, Instruction::SRem});
    E.observe(E.CreateBinOp(Division, Index, E.getInt32(2 * E.between(1, 12))));
  }
  when(E, Test(), [&] { E.statement(); });
}
