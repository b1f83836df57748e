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

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/KnownBits.h"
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
  void divideOnce();
  Value *add(Value *X, Value *Y) { return B.CreateAdd(X, Y, "", true, true); }
  Value *times(Value *X, unsigned Y) {
    return B.CreateMul(X, B.getInt32(Y), "", true, true);
  }

  /// The block and the thread whose work a lane does.
  std::pair<Value *, Value *> placeOfLane(Value *Group, Value *Step);
  LaneValues valuesAt(std::pair<Value *, Value *> Where, unsigned Lane);
  void moveOwnBody(const LaneValues &Values, BasicBlock *Then);
  void buildOneByOne(BasicBlock *LeftOver, BasicBlock *GiveUp,
                     BasicBlock *Done);

  Function &Old, *New = nullptr;
  const Specialization &Facts;
  const Merging How;
  IRBuilder<> B;
  SetVector<GlobalVariable *> Shared;
  /// In the old kernel, the two parts of the thread's index.
  Value *FirstNeighbour = nullptr, *Neighbour = nullptr;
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

std::pair<Value *, Value *> Coarsener::placeOfLane(Value *Group, Value *Step) {
  Value *First = add(times(Block, How.Blocks), times(Group, How.Threads));
  if (How.Threads == 1)
    return {First, Thread};
  Value *PerBlock = B.getInt32(Facts.Block->X / How.Threads);
  Value *Own = add(First, B.CreateUDiv(Thread, PerBlock));
  return {Own, add(times(B.CreateURem(Thread, PerBlock), How.Threads), Step)};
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

/// What \p Index adds to the thread's own, if that is a multiple of \p Threads.
static Value *alignedOffset(Value *Index, unsigned Threads,
                            const DataLayout &DL) {
  auto *Sum = dyn_cast<AddOperator>(Index);
  for (unsigned Side = 0; Sum && Side != 2; ++Side)
    if (auto *Call = dyn_cast<CallInst>(Sum->getOperand(Side));
        Call && axisRead(*Call->getCalledOperand(), "tid") == 0U &&
        computeKnownBits(Sum->getOperand(1 - Side), DL)
                .countMinTrailingZeros() >= Log2_32(Threads))
      return Sum->getOperand(1 - Side);
  return nullptr;
}

/// Four neighbours have the same `I / 768`, and consecutive `I % 768`. libNVVM
/// sees that only if the first neighbour's index is what they all divide.
void Coarsener::divideOnce() {
  IRBuilder<> At(&Old.front(), Old.front().getFirstNonPHIOrDbgOrAlloca());
  Value *Own = At.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_tid_x, {});
  Neighbour = At.CreateAnd(Own, How.Threads - 1);
  FirstNeighbour = At.CreateSub(Own, Neighbour);
  const DataLayout &DL = Old.getDataLayout();
  SmallVector<Instruction *> Divisions;
  for (Instruction &I : instructions(Old))
    if (auto *By =
            I.isIntDivRem() ? dyn_cast<ConstantInt>(I.getOperand(1)) : nullptr;
        By && By->getValue().isStrictlyPositive() &&
        By->getValue().urem(How.Threads) == 0 &&
        (I.getOpcode() == Instruction::UDiv ||
         I.getOpcode() == Instruction::URem ||
         isKnownNonNegative(I.getOperand(0), DL)))
      Divisions.push_back(&I);
  for (Instruction *I : Divisions) {
    Value *Offset = alignedOffset(I->getOperand(0), How.Threads, DL);
    if (!Offset)
      continue;
    At.SetInsertPoint(I);
    Value *First = At.CreateAdd(Offset, FirstNeighbour), *By = I->getOperand(1);
    I->replaceAllUsesWith(
        I->getOpcode() == Instruction::UDiv ||
                I->getOpcode() == Instruction::SDiv
            ? At.CreateUDiv(First, By)
            : At.CreateAdd(At.CreateAnd(At.CreateURem(First, By), -How.Threads),
                           Neighbour, "", true, true));
    I->eraseFromParent();
  }
}

void Coarsener::run() {
  if (How.Threads > 1 && isPowerOf2_32(How.Threads))
    divideOnce();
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
  for (unsigned Lane : seq(How.Blocks)) {
    Value *Group = B.getInt32(Lane / How.Threads),
          *Step = B.getInt32(Lane % How.Threads);
    LaneValues &Values =
        Given.emplace_back(valuesAt(placeOfLane(Group, Step), Lane));
    if (Neighbour) {
      Values[Neighbour] = Step;
      Values[FirstNeighbour] = placeOfLane(Group, B.getInt32(0)).second;
    }
  }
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
