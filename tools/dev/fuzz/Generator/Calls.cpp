//===- Calls.cpp - Statements that call new functions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Emitter.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace fuzz;

/// The parameters after `out` and `in`.
static auto ownParameters(Function &F) { return drop_begin(F.args(), 2); }

static void pickAttributes(Emitter &E, Function &F) {
  if (!E.oneIn(4))
    F.addFnAttr(E.oneIn(8) ? Attribute::AlwaysInline : Attribute::NoInline);
  if (E.oneIn(3))
    F.setLinkage(GlobalValue::ExternalLinkage);
}

static SmallVector<Type *> parameterTypes(Emitter &E) {
  SmallVector<Type *> Types(E.between(1, 3));
  for (Type *&T : Types)
    T = E.oneIn(40) ? FixedVectorType::get(E.getInt64Ty(), E.pick({16, 17, 32}))
                    : E.anyType();
  return Types;
}

static SmallVector<Value *> operands(Emitter &E, ArrayRef<Type *> Types) {
  return map_to_vector(Types, [&](Type *T) { return E.operand(T); });
}

static Function *plainFunction(Emitter &E, Type *Result,
                               ArrayRef<Type *> Parameters) {
  return E.function(Result, Parameters, [&](Function &F) {
    pickAttributes(E, F);
    for (Argument &Parameter : ownParameters(F))
      E.define(&Parameter);
    E.statements();
    E.CreateRet(E.operand(Result));
  });
}

static void emitDirect(Emitter &E) {
  SmallVector<Type *> Types = parameterTypes(E);
  Function *F = plainFunction(E, E.anyType(), Types);
  for (Argument &Parameter : ownParameters(*F))
    if (Parameter.getType()->isIntegerTy() && E.oneIn(2))
      Parameter.addAttr(E.pick({Attribute::SExt, Attribute::ZExt}));
  if (F->getReturnType()->isIntegerTy() && E.oneIn(2))
    F->addRetAttr(E.pick({Attribute::SExt, Attribute::ZExt}));
  if (E.oneIn(4))
    F->setCallingConv(CallingConv::Fast);
  E.define(E.call(F, operands(E, Types)));
}

/// A pointer to \p A or \p B, by the input.
static Value *eitherOf(Emitter &E, Function *A, Function *B) {
  if (E.oneIn(2))
    return E.CreateSelect(E.operand(E.getInt1Ty()), A, B);
  Type *Pointer = E.getPtrTy();
  Value *Table =
      E.table(ConstantArray::get(ArrayType::get(Pointer, 2), {A, B}));
  return E.CreateLoad(Pointer, E.CreateGEP(Pointer, Table, E.index(2)));
}

static void emitIndirect(Emitter &E) {
  SmallVector<Type *> Types = parameterTypes(E);
  Type *Result = E.anyType();
  bool Stayed = std::exchange(E.StaysACall, true);
  Function *A = plainFunction(E, Result, Types);
  Function *B = plainFunction(E, Result, Types);
  E.StaysACall = Stayed;
  Value *Callee = eitherOf(E, A, B);
  CallInst *Call = E.call({A->getFunctionType(), Callee}, operands(E, Types));
  for (Argument &Parameter : ownParameters(*A))
    if (Parameter.getType()->isAggregateType() && E.oneIn(2)) {
      auto Aligned = Attribute::getWithStackAlignment(
          E.getContext(), std::max(E.DL.getABITypeAlign(Parameter.getType()),
                                   Align(E.pick({8, 16, 32}))));
      Parameter.addAttr(Aligned);
      B->addParamAttr(Parameter.getArgNo(), Aligned);
      Call->addParamAttr(Parameter.getArgNo(), Aligned);
    }
  E.define(Call);
}

static void emitIndirectByValue(Emitter &E) {
  Type *T = E.oneIn(3) ? ArrayType::get(E.getInt8Ty(), E.between(1, 7))
                       : E.aggregateType();
  Align Alignment =
      std::max(E.DL.getABITypeAlign(T), Align(E.pick({1, 1, 2, 16})));
  AttrBuilder ByValue(E.getContext());
  ByValue.addByValAttr(T).addAlignmentAttr(Alignment);
  Function *Callees[2];
  for (Function *&Callee : Callees)
    Callee = E.function(E.getVoidTy(), {E.getInt8Ty(), E.getPtrTy()},
                        [&](Function &F) {
                          pickAttributes(E, F);
                          F.addParamAttrs(3, ByValue);
                          E.define(F.getArg(2));
                          E.define(E.CreateLoad(T, F.getArg(3)));
                          E.CreateRetVoid();
                        });
  AllocaInst *Source = E.local(T);
  Source->setAlignment(Alignment);
  E.CreateStore(E.operand(T), Source);
  Value *Callee = eitherOf(E, Callees[0], Callees[1]);
  E.call({Callees[0]->getFunctionType(), Callee},
         {E.operand(E.getInt8Ty()), Source})
      ->setAttributes(
          Callees[0]->getAttributes().removeFnAttributes(E.getContext()));
}

/// The callee changes its copy, which the caller must not see.
static void emitByValue(Emitter &E) {
  Type *T = E.oneIn(4) ? E.anyType() : E.aggregateType();
  Align Alignment =
      std::max(E.DL.getABITypeAlign(T), Align(E.pick({1, 16, 32})));
  Type *Pointer = E.getPtrTy();
  Function *Callee =
      E.function(E.getVoidTy(), {Pointer, Pointer}, [&](Function &F) {
        pickAttributes(E, F);
        Argument *Result = F.getArg(2), *Copy = F.getArg(3);
        E.CreateStore(E.CreateLoad(T, Copy), Result);
        Value *V = E.operand(T);
        E.CreateStore(V, Copy, /*isVolatile=*/E.oneIn(2));
        E.statements();
        E.define(E.CreateLoad(T, Copy));
        E.CreateRetVoid();
      });
  LLVMContext &C = E.getContext();
  Callee->addParamAttr(3, Attribute::getWithByValType(C, T));
  Callee->addParamAttr(3, Attribute::getWithAlignment(C, Alignment));

  // Only the first or second parameter can be sret, so it takes a wrapper.
  Function *Wrapper = Function::Create(
      FunctionType::get(E.getVoidTy(), SmallVector<Type *>(4, Pointer), false),
      GlobalValue::InternalLinkage, E.symbol(), E.M);
  Wrapper->addParamAttr(0, Attribute::getWithStructRetType(C, T));
  pickAttributes(E, *Wrapper);
  IRBuilder<> B(BasicBlock::Create(C, "", Wrapper));
  B.CreateCall(Callee, {Wrapper->getArg(1), Wrapper->getArg(2),
                        Wrapper->getArg(0), Wrapper->getArg(3)})
      ->setAttributes(Callee->getAttributes().removeFnAttributes(C));
  B.CreateRetVoid();

  Value *Source = E.CreateAddrSpaceCast(
      E.object(T, Alignment, {Global, Shared, Local, Local}), Pointer);
  Value *Result = E.local(T);
  E.CreateStore(E.operand(T), Source);
  Function *Caller = E.GetInsertBlock()->getParent();
  E.CreateCall(Wrapper, {Result, Caller->getArg(0), Caller->getArg(1), Source})
      ->addParamAttr(0, Attribute::getWithStructRetType(C, T));
  E.define(E.CreateLoad(T, Result));
  E.observe(E.CreateLoad(T, Source));
}

static void emitVariadic(Emitter &E) {
  SmallVector<Type *> Types(E.between(1, 4));
  for (Type *&T : Types)
    T = E.pick<Type *>({E.getInt32Ty(), E.getInt64Ty(), E.getDoubleTy()});
  auto Body = [&](Function &F) {
    pickAttributes(E, F);
    F.removeFnAttr(Attribute::AlwaysInline);
    Type *Pointer = E.getPtrTy();
    Value *List = E.local(Pointer), *Copy = E.local(Pointer);
    E.CreateIntrinsic(Intrinsic::vastart, Pointer, List);
    E.CreateIntrinsic(Intrinsic::vacopy, Pointer, {Copy, List});
    for (Type *T : Types)
      E.define(E.CreateVAArg(List, T));
    Value *First = E.CreateVAArg(Copy, Types[0]);
    for (Value *Each : {List, Copy})
      E.CreateIntrinsic(Intrinsic::vaend, Pointer, Each);
    E.CreateRet(First);
  };
  Function *F = E.function(Types[0], {}, Body, /*IsVarArg=*/true);
  E.define(E.call(F, operands(E, Types)));
}

static void emitRecursion(Emitter &E) {
  Type *T = E.integersType();
  Function *Callee = E.function(T, {E.getInt32Ty(), T}, [&](Function &F) {
    Argument *Depth = F.getArg(2), *Total = F.getArg(3);
    BasicBlock *Deeper = E.block(), *Done = E.block();
    E.CreateCondBr(E.CreateIsNull(Depth), Done, Deeper);
    E.SetInsertPoint(Done);
    E.CreateRet(Total);
    E.SetInsertPoint(Deeper);
    Value *Inner = E.call(&F, {E.CreateSub(Depth, E.getInt32(1)),
                               E.CreateAdd(Total, E.operand(T))});
    E.CreateRet(E.CreateSub(E.CreateMul(Inner, Inner), Total));
  });
  E.define(E.call(Callee, {E.index(3), E.operand(T)}));
}

void fuzz::emitCall(Emitter &E) {
  E.pick({emitDirect, emitDirect, emitDirect, emitIndirect, emitIndirectByValue,
          emitByValue, emitByValue, emitVariadic, emitRecursion})(E);
}
