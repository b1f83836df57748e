//===- Coarsen.cpp - A block does the work of several ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A kernel that handles one element a thread is bound by how fast blocks start,
// and by the bytes that it has in flight. With k:coarsen=4,
//
//   k(P...) { work(blockIdx.x); }
//
// becomes
//
//   k(P..., unsigned Extent) {
//     unsigned Groups = Extent / 4, First = blockIdx.x * 4;
//     if (blockIdx.x >= Groups)
//       work(blockIdx.x + Groups * 3);
//     else if (!workInLockstep(First, First + 1, First + 2, First + 3))
//       for (unsigned Lane = 0; Lane < 4; ++Lane)
//         work(First + Lane);
//   }
//
// Lanes.h describes the lockstep. With `vector`, the same blocks' threads are
// dealt out so that each thread gets neighbours, whose accesses libNVVM can
// join.
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Transforms/Launch/Bodies.h"
#include "Transforms/Launch/Lanes.h"
#include "Transforms/Launch/Merging.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/RunPass.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace nvvmify;

namespace {
class Coarsener {
public:
  Coarsener(Function &Old, const Specialization &Facts)
      : Old(Old), Facts(Facts), How(Merging::of(Facts)), B(Old.getContext()) {}

  void run();

private:
  void declare();
  Value *add(Value *X, Value *Y) { return B.CreateAdd(X, Y, "", true, true); }
  Value *times(Value *X, unsigned Y) {
    return B.CreateMul(X, B.getInt32(Y), "", true, true);
  }

  /// The block and the thread whose work a lane does.
  std::pair<Value *, Value *> placeOfLane(Value *Group, Value *Neighbour);
  LaneValues valuesAt(std::pair<Value *, Value *> Where, unsigned Lane);
  void moveOwnBody(const LaneValues &Values, BasicBlock *Then);
  void buildOneByOne(BasicBlock *LeftOver, BasicBlock *GiveUp,
                     BasicBlock *Done);

  Function &Old, *New = nullptr;
  const Specialization &Facts;
  const Merging How;
  IRBuilder<> B;
  SetVector<GlobalVariable *> Shared;
  Value *Block = nullptr, *Thread = nullptr, *Extent = nullptr,
        *Groups = nullptr;
};
} // namespace

void Coarsener::declare() {
  auto Types = to_vector(Old.getFunctionType()->params());
  Types.push_back(B.getInt32Ty());
  New = Function::Create(
      FunctionType::get(B.getVoidTy(), Types, /*isVarArg=*/false),
      Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->setComdat(Old.getComdat());
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  Dim3 Factors;
  extent(Factors, How.Axis) = How.Blocks;
  New->addFnAttr(MergedAttribute, Factors.str());
}

std::pair<Value *, Value *> Coarsener::placeOfLane(Value *Group,
                                                   Value *Neighbour) {
  Value *First = add(times(Block, How.Blocks), times(Group, How.Threads));
  if (How.Threads == 1)
    return {First, Thread};
  Value *PerBlock = B.getInt32(Facts.Block->X / How.Threads);
  Value *Own = add(First, B.CreateUDiv(Thread, PerBlock));
  return {Own,
          add(times(B.CreateURem(Thread, PerBlock), How.Threads), Neighbour)};
}

LaneValues Coarsener::valuesAt(std::pair<Value *, Value *> Where,
                               unsigned Lane) {
  LaneValues Values;
  for (auto [From, To] : zip(Old.args(), New->args()))
    Values[&From] = &To;
  for (Instruction &I : instructions(Old))
    if (auto *Call = dyn_cast<CallInst>(&I)) {
      const Value &Callee = *Call->getCalledOperand();
      if (axisRead(Callee, "ctaid") == How.Axis)
        Values[&I] = Where.first;
      else if (axisRead(Callee, "nctaid") == How.Axis)
        Values[&I] = Extent;
      else if (axisRead(Callee, "tid") == 0U)
        Values[&I] = Where.second;
    }
  for (GlobalVariable *GV :
       Lane ? Shared.getArrayRef() : ArrayRef<GlobalVariable *>()) {
    auto *Own = new GlobalVariable(
        *Old.getParent(), GV->getValueType(), /*isConstant=*/false,
        GlobalValue::InternalLinkage, GV->getInitializer(),
        GV->getName() + "$" + Twine(Lane), GV, GlobalValue::NotThreadLocal,
        GV->getAddressSpace());
    Own->setAlignment(GV->getAlign());
    Values[GV] = Own;
  }
  return Values;
}

/// Moves the kernel's own blocks to where the builder is.
void Coarsener::moveOwnBody(const LaneValues &Values, BasicBlock *Then) {
  for (Instruction &I : make_early_inc_range(Old.front()))
    if (isa<AllocaInst>(I))
      I.moveBefore(New->front().begin());
  for (auto [From, To] : zip(Old.args(), New->args()))
    From.replaceAllUsesWith(&To);
  for (Instruction &I : make_early_inc_range(instructions(Old))) {
    if (Value *Known = Values.lookup(&I))
      I.replaceAllUsesWith(Known);
    if (isa<ReturnInst>(I)) {
      BranchInst::Create(Then, I.getIterator());
      I.eraseFromParent();
    }
  }
  B.CreateBr(&Old.front());
  New->splice(New->end(), &Old);
}

/// One copy of the body serves a block that is left over, and lanes that give
/// up.
void Coarsener::buildOneByOne(BasicBlock *LeftOver, BasicBlock *GiveUp,
                              BasicBlock *Done) {
  B.SetInsertPoint(LeftOver);
  Value *Single = add(Block, times(Groups, How.Blocks - 1));
  if (pred_empty(GiveUp))
    return moveOwnBody(valuesAt({Single, Thread}, 0), Done);

  auto *Header = BasicBlock::Create(B.getContext(), "lane", New),
       *Latch = BasicBlock::Create(B.getContext(), "lane.next", New);
  B.CreateBr(Header);
  GiveUp->getTerminator()->setSuccessor(0, Header);
  B.SetInsertPoint(Header);
  PHINode *Lane = B.CreatePHI(B.getInt32Ty(), 3);
  Value *Threads = B.getInt32(How.Threads),
        *Group = B.CreateUDiv(Lane, Threads);
  auto [OwnBlock, OwnThread] = placeOfLane(Group, B.CreateURem(Lane, Threads));
  Value *IsLeftOver = B.CreateICmpUGE(Block, Groups);
  OwnBlock = B.CreateSelect(
      IsLeftOver, add(Block, times(Groups, How.Blocks - 1)), OwnBlock);
  moveOwnBody(
      valuesAt({OwnBlock, B.CreateSelect(IsLeftOver, Thread, OwnThread)}, 0),
      Latch);

  B.SetInsertPoint(Latch);
  Value *Next = add(Lane, B.getInt32(1));
  Lane->addIncoming(B.getInt32(How.Blocks - 1), LeftOver);
  Lane->addIncoming(B.getInt32(0), GiveUp);
  Lane->addIncoming(Next, Latch);
  LLVMContext &C = B.getContext();
  B.CreateCondBr(B.CreateICmpULT(Next, B.getInt32(How.Blocks)), Header, Done)
      ->setMetadata(
          LLVMContext::MD_loop,
          makePostTransformationMetadata(
              C, nullptr, {},
              MDNode::get(C, MDString::get(C, "llvm.loop.unroll.disable"))));
}

void Coarsener::run() {
  Shared = sharedVariablesOf(Old);
  convertUsersOfConstantsToInstructions(to_vector_of<Constant *>(Shared), &Old);
  declare();
  auto NewBlock = [&](StringRef Name) {
    return BasicBlock::Create(B.getContext(), Name, New);
  };
  BasicBlock *Entry = NewBlock(""), *Merged = NewBlock("merged"),
             *LeftOver = NewBlock("left.over"), *GiveUp = NewBlock("give.up"),
             *Done = NewBlock("done");
  IRBuilder<>(Done).CreateRetVoid();
  IRBuilder<>(GiveUp).CreateBr(Done);
  IRBuilder<>(LeftOver).CreateUnreachable();

  B.SetInsertPoint(Entry);
  constexpr Intrinsic::ID Indices[] = {Intrinsic::nvvm_read_ptx_sreg_ctaid_x,
                                       Intrinsic::nvvm_read_ptx_sreg_ctaid_y,
                                       Intrinsic::nvvm_read_ptx_sreg_ctaid_z};
  Block = B.CreateIntrinsic(Indices[How.Axis], {});
  Thread = B.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_tid_x, {});
  Extent = New->getArg(Old.arg_size());
  if (Facts.Grid)
    Extent = B.getInt32(extent(*Facts.Grid, How.Axis));
  Groups = B.CreateUDiv(Extent, B.getInt32(How.Blocks));
  bool Divides = Facts.Grid && extent(*Facts.Grid, How.Axis) % How.Blocks == 0;
  B.CreateCondBr(Divides ? B.getTrue() : B.CreateICmpULT(Block, Groups), Merged,
                 LeftOver);

  B.SetInsertPoint(Merged);
  SmallVector<LaneValues> Given;
  for (unsigned Lane : seq(How.Blocks))
    Given.push_back(valuesAt(placeOfLane(B.getInt32(Lane / How.Threads),
                                         B.getInt32(Lane % How.Threads)),
                             Lane));
  buildLockstep(Old, Lanes(Old, How), Given, Merged, Done, GiveUp);
  LeftOver->getTerminator()->eraseFromParent();
  buildOneByOne(LeftOver, GiveUp, Done);
  removeUnreachableBlocks(*New);
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

static bool areFactsEnough(const Function &F, const Specialization &Facts,
                           Context &Ctx) {
  Merging How = Merging::of(Facts);
  if (How.Threads == 1 || (Facts.Block && Facts.Block->X % How.Threads == 0 &&
                           How.Axis == 0 && How.Blocks % How.Threads == 0))
    return true;
  Ctx.error(F,
            "can't merge " + Twine(How.Threads) + " threads with these facts",
            "give a block whose x is a multiple of that, as any coarsen must "
            "be, along x");
  return false;
}

void nvvmify::coarsen(Module &M, Context &Ctx) {
  SmallVector<Function *> Kernels;
  for (Function &F : M)
    if (F.hasFnAttribute(CoarsenAttribute) && isKernel(F) && !F.isDeclaration())
      Kernels.push_back(&F);
  for (Function *F : Kernels) {
    auto Facts = expectedToOptional(Specialization::parse(
        F->getFnAttribute(CoarsenAttribute).getValueAsString()));
    F->removeFnAttr(CoarsenAttribute);
    if (!Facts || Ctx.hasErrors() || !areFactsEnough(*F, *Facts, Ctx))
      continue;
    prepareForMerging(*F);
    Merging How = Merging::of(*Facts);
    if (std::string Why = whyNotMerge(*F, How); !Why.empty())
      Ctx.error(*F,
                Twine("can't merge the kernel's ") +
                    (How.Threads > 1 ? "threads: " : "blocks: ") + Why,
                "specialize it without " +
                    quote(How.Threads > 1 ? "vector" : "coarsen"));
    else
      Coarsener(*F, *Facts).run();
  }
  if (!Kernels.empty())
    runModulePass(M, GlobalDCEPass());
}
