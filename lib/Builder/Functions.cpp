//===- Functions.cpp - Modules, functions, control flow and lines ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "nvvmify/Builder.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace nvvmify;

KernelBuilder::KernelBuilder(Module &M) : IRBuilder<>(M.getContext()), M(M) {
  if (M.getTargetTriple().empty())
    M.setTargetTriple(Triple(NVVMTriple));
  if (M.getDataLayoutStr().empty())
    M.setDataLayout(UpstreamLayout);
}

KernelBuilder::~KernelBuilder() = default;

Error KernelBuilder::finish() {
  if (Lines)
    Lines->finalize();

  // LLVM wants a location on each call in a function that has any.
  for (Function &F : M)
    if (DISubprogram *Subprogram = F.getSubprogram())
      for (Instruction &I : instructions(F))
        if (isa<CallBase>(I) && !I.getDebugLoc())
          I.setDebugLoc(DILocation::get(Context, 0, 0, Subprogram));

  std::string Log;
  raw_string_ostream OS(Log);
  if (Misuses.empty() && verifyModule(M, &OS))
    Misuses.push_back("invalid IR: " + StringRef(Log).rtrim().str());
  if (Misuses.empty())
    return Error::success();

  std::vector<Diagnostic> Errors;
  for (const std::string &Message : std::exchange(Misuses, {})) {
    Errors.push_back(diagnose(Severity::Error, Message));
    Errors.back().Module = M.getModuleIdentifier();
  }
  return make_error<Failure>(FailureKind::Usage, std::move(Errors));
}

bool KernelBuilder::require(bool Condition, const Twine &Message) {
  if (!Condition)
    Misuses.push_back(Message.str());
  return Condition;
}

bool KernelBuilder::requireFunction(StringRef Method) {
  return require(BB && BB->getParent(),
                 Method + " needs a function: call createKernel first");
}

bool KernelBuilder::requireKernel(StringRef Method) {
  return requireFunction(Method) &&
         require(BB->getParent()->getCallingConv() == CallingConv::PTX_Kernel,
                 Method + " is for kernels, and " +
                     quote(BB->getParent()->getName()) + " is not one");
}

Function *
KernelBuilder::createDeviceFunction(const Twine &Name, Type *Result,
                                    ArrayRef<Type *> Parameters,
                                    GlobalValue::LinkageTypes Linkage) {
  // LLVM would add a suffix, and nobody would find the function by its name.
  require(GlobalValue::isLocalLinkage(Linkage) || !M.getNamedValue(Name.str()),
          "the name " + quote(Name.str()) + " is taken");
  auto *Signature = FunctionType::get(Result, Parameters, /*isVarArg=*/false);
  Function *F = Function::Create(Signature, Linkage, Name, M);
  F->setDoesNotThrow();
  F->setConvergent();
  SetInsertPoint(BasicBlock::Create(Context, "entry", F));
  SetCurrentDebugLocation(DebugLoc());
  return F;
}

Function *KernelBuilder::createKernel(const Twine &Name,
                                      ArrayRef<Type *> Parameters) {
  Function *F = createDeviceFunction(Name, getVoidTy(), Parameters,
                                     GlobalValue::ExternalLinkage);
  F->setCallingConv(CallingConv::PTX_Kernel);
  return F;
}

void KernelBuilder::setLaunchBounds(unsigned MaxThreads,
                                    unsigned MinBlocksPerSM) {
  if (!requireKernel("setLaunchBounds") ||
      !require(MaxThreads, "setLaunchBounds needs at least one thread"))
    return;
  BB->getParent()->addFnAttr("nvvm.maxntid", utostr(MaxThreads));
  if (MinBlocksPerSM)
    BB->getParent()->addFnAttr("nvvm.minctasm", utostr(MinBlocksPerSM));
}

void KernelBuilder::setBlockShape(Dim3 Shape) {
  if (!requireKernel("setBlockShape") ||
      !require(Shape.X && Shape.Y && Shape.Z,
               "setBlockShape needs at least one thread"))
    return;
  BB->getParent()->addFnAttr("nvvm.reqntid", utostr(Shape.X) + "," +
                                                 utostr(Shape.Y) + "," +
                                                 utostr(Shape.Z));
}

/// Moves whatever follows the insertion point to a new block, and leaves the
/// builder at the open end of the old one.
BasicBlock *KernelBuilder::continueAfter(const Twine &Name) {
  BasicBlock *After =
      BasicBlock::Create(Context, Name, BB->getParent(), BB->getNextNode());
  After->splice(After->end(), BB, InsertPt, BB->end());
  After->replaceSuccessorsPhiUsesWith(BB, After);
  SetInsertPoint(BB);
  return After;
}

void KernelBuilder::createIf(Value *Condition, function_ref<void()> Then) {
  if (!requireFunction("createIf") ||
      !require(Condition->getType()->isIntegerTy(1), "createIf needs an i1"))
    return;
  BasicBlock *After = continueAfter("if.end");
  auto *Taken = BasicBlock::Create(Context, "if.then", BB->getParent(), After);
  CreateCondBr(Condition, Taken, After);
  SetInsertPoint(Taken);
  Then();
  if (!BB->getTerminator())
    CreateBr(After);
  SetInsertPoint(After, After->begin());
}

SmallVector<Value *>
KernelBuilder::createIfElse(Value *Condition,
                            function_ref<SmallVector<Value *>()> Then,
                            function_ref<SmallVector<Value *>()> Else) {
  if (!requireFunction("createIfElse") ||
      !require(Condition->getType()->isIntegerTy(1),
               "createIfElse needs an i1"))
    return Then();
  BasicBlock *After = continueAfter("if.end");
  auto *Taken = BasicBlock::Create(Context, "if.then", BB->getParent(), After);
  auto *Other = BasicBlock::Create(Context, "if.else", BB->getParent(), After);
  CreateCondBr(Condition, Taken, Other);

  // A side that returns from the function gives no values.
  SmallVector<std::pair<BasicBlock *, SmallVector<Value *>>, 2> Arrivals;
  for (auto [Start, Side] : {std::pair(Taken, Then), std::pair(Other, Else)}) {
    SetInsertPoint(Start);
    SmallVector<Value *> Values = Side();
    if (!BB->getTerminator()) {
      Arrivals.emplace_back(BB, std::move(Values));
      CreateBr(After);
    }
  }
  SetInsertPoint(After, After->begin());
  if (Arrivals.empty())
    return {};
  SmallVector<Value *> Results = Arrivals.front().second;
  if (!require(equal(Results, Arrivals.back().second,
                     [](const Value *A, const Value *B) {
                       return A && B && A->getType() == B->getType();
                     }),
               "createIfElse needs values of the same types from both sides"))
    return Results;
  for (auto [Index, Result] : enumerate(Results)) {
    PHINode *Phi = CreatePHI(Result->getType(), Arrivals.size());
    for (const auto &[From, Values] : Arrivals)
      Phi->addIncoming(Values[Index], From);
    Result = Phi;
  }
  return Results;
}

SmallVector<Value *> KernelBuilder::createLoop(
    Value *Begin, Value *End, Value *Step, ArrayRef<Value *> Initial,
    function_ref<void(Value *, MutableArrayRef<Value *>)> Body) {
  Type *IndexType = Begin->getType();
  if (!requireFunction("createLoop") ||
      !require(IndexType->isIntegerTy() && End->getType() == IndexType &&
                   Step->getType() == IndexType,
               "createLoop needs a begin, end and step of one integer type"))
    return to_vector(Initial);

  BasicBlock *After = continueAfter("loop.end"), *Before = BB;
  auto *Header = BasicBlock::Create(Context, "loop", BB->getParent(), After);
  auto *Taken =
      BasicBlock::Create(Context, "loop.body", BB->getParent(), After);
  CreateBr(Header);

  SetInsertPoint(Header);
  PHINode *Index = CreatePHI(IndexType, 2, "index");
  Index->addIncoming(Begin, Before);
  SmallVector<Value *> Carried;
  for (Value *V : Initial) {
    PHINode *Phi = CreatePHI(V->getType(), 2, "carried");
    Phi->addIncoming(V, Before);
    Carried.push_back(Phi);
  }
  CreateCondBr(CreateICmpSLT(Index, End), Taken, After);

  SetInsertPoint(Taken);
  SmallVector<Value *> Next = Carried;
  Body(Index, Next);
  if (!BB->getTerminator()) {
    Index->addIncoming(CreateNSWAdd(Index, Step), BB);
    for (auto [Phi, V] : zip_equal(Carried, Next))
      if (require(V && V->getType() == Phi->getType(),
                  "createLoop's body must keep the type of a carried value"))
        cast<PHINode>(Phi)->addIncoming(V, BB);
    CreateBr(Header);
  }
  SetInsertPoint(After, After->begin());
  return Carried;
}

void KernelBuilder::setSourceLocation(StringRef File, unsigned Line,
                                      unsigned Column) {
  if (!requireFunction("setSourceLocation"))
    return;
  DIFile *Source = DIFile::get(Context, sys::path::filename(File),
                               sys::path::parent_path(File));
  if (!Lines) {
    Lines = std::make_unique<DIBuilder>(M);
    Lines->createCompileUnit(DISourceLanguageName(dwarf::DW_LANG_C), Source,
                             "nvvmify", /*isOptimized=*/true, /*Flags=*/"",
                             /*RV=*/0, /*SplitName=*/"",
                             DICompileUnit::LineTablesOnly);
    if (!M.getModuleFlag("Debug Info Version"))
      M.addModuleFlag(Module::Warning, "Debug Info Version",
                      DEBUG_METADATA_VERSION);
  }

  Function *F = BB->getParent();
  if (!F->getSubprogram())
    F->setSubprogram(Lines->createFunction(
        Source, F->getName(), F->getName(), Source, Line,
        Lines->createSubroutineType(Lines->getOrCreateTypeArray({})), Line,
        DINode::FlagZero,
        DISubprogram::SPFlagDefinition | DISubprogram::SPFlagOptimized));
  DILocalScope *Where = F->getSubprogram();
  if (Where->getFile() != Source)
    Where = Lines->createLexicalBlockFile(Where, Source);
  SetCurrentDebugLocation(DILocation::get(Context, Line, Column, Where));
}
