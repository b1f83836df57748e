//===- BuilderTest.cpp - Prints modules from the builder ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Builder.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// The example of docs/builder.md.
static Error saxpy(Module &M) {
  KernelBuilder B(M);
  Type *Float = B.getFloatTy(), *Pointer = B.getPtrTy();
  Function *K =
      B.createKernel("saxpy", {B.getInt64Ty(), Float, Pointer, Pointer});
  Value *I = B.globalIndex();
  B.createIf(B.CreateICmpSLT(I, K->getArg(0)), [&] {
    Value *X = B.CreateLoad(Float, B.CreateGEP(Float, K->getArg(2), I));
    Value *Address = B.CreateGEP(Float, K->getArg(3), I);
    Value *Y = B.CreateLoad(Float, Address);
    B.CreateStore(B.CreateFMA(K->getArg(1), X, Y), Address);
  });
  B.CreateRetVoid();
  return B.finish();
}

/// The last thread of the grid prints where it is.
static Error indices(Module &M) {
  KernelBuilder B(M);
  B.createKernel("indices", {});
  B.setBlockShape({2, 3, 4});
  SmallVector<Value *> Values;
  for (Axis A : {Axis::X, Axis::Y, Axis::Z}) {
    Value *Index = B.globalIndex(A), *Size = B.globalSize(A);
    B.createIf(B.CreateICmpNE(B.CreateAdd(Index, B.getInt64(1)), Size),
               [&] { B.CreateRetVoid(); });
    Values.append({B.threadIndex(A), B.blockSize(A), B.blockIndex(A),
                   B.gridSize(A), Size});
  }
  Values.push_back(B.laneIndex());
  B.createPrintf("x %d/%d %d/%d %lld, y %d/%d %d/%d %lld, "
                 "z %d/%d %d/%d %lld, lane %d\n",
                 Values);
  B.CreateRetVoid();
  return B.finish();
}

/// Lane 5 prints what it gets from the others.
static Error warp(Module &M) {
  KernelBuilder B(M);
  B.createKernel("warp", {});
  B.setLaunchBounds(32, 2);
  Value *Lane = B.laneIndex(), *Two = B.getInt32(2);
  Value *Shared = B.dynamicSharedMemory();
  Value *Slot = B.CreateGEP(B.getInt32Ty(), Shared, Lane);
  B.CreateStore(B.CreateMul(Lane, Lane), Slot);
  B.createWarpBarrier();

  Value *Wide =
      B.CreateMul(B.CreateZExt(Lane, B.getInt64Ty()), B.getInt64(0x100000001));
  Value *Half = B.CreateUIToFP(Lane, B.getHalfTy());
  Value *Pair =
      PoisonValue::get(StructType::get(Half->getType(), Slot->getType()));
  Pair = B.CreateInsertValue(B.CreateInsertValue(Pair, Half, 0), Slot, 1);
  Pair = B.createShuffle(Shuffle::Xor, Pair, Two);
  SmallVector<Value *> Values = {
      B.createShuffle(Shuffle::Index, Lane, Two),
      B.createShuffle(Shuffle::Up, Lane, Two),
      B.createShuffle(Shuffle::Down, Wide, B.getInt64(4)),
      B.CreateExtractValue(Pair, 0),
      B.CreateLoad(B.getInt32Ty(), B.CreateExtractValue(Pair, 1)),
      B.createBallot(B.CreateICmpULT(Lane, B.getInt32(6)))};
  B.createIf(B.CreateICmpEQ(Lane, B.getInt32(5)), [&] {
    B.createPrintf("index %d up %d down %llx xor %g %d ballot %x\n", Values);
  });
  B.CreateRetVoid();
  return B.finish();
}

static Error atomics(Module &M) {
  KernelBuilder B(M);
  Value *Counter = B.createKernel("atomics", B.getPtrTy())->getArg(0);
  for (Scope S : {Scope::Block, Scope::Cluster, Scope::Device, Scope::System})
    B.createAtomic(AtomicRMWInst::Add, Counter, B.getInt32(1), S,
                   AtomicOrdering::AcquireRelease);
  B.createAtomic(AtomicRMWInst::Add, Counter, B.getInt32(10));
  B.CreateRetVoid();
  return B.finish();
}

static Error calls(Module &M) {
  KernelBuilder B(M);
  Type *Double = B.getDoubleTy();
  Function *Cube = B.createDeviceFunction("cube", Double, Double);
  B.setSourceLocation("lib/math.dsl", 3, 5);
  B.CreateRet(
      B.createMathCall("pow", {Cube->getArg(0), ConstantFP::get(Double, 3)}));

  Value *X = B.createKernel("calls", Double)->getArg(0);
  Value *Cubed = B.CreateCall(Cube, X);
  B.setSourceLocation("main.dsl", 10);
  Value *Root = B.createMathCall("sqrt", B.CreateFPTrunc(X, B.getHalfTy()));
  B.setSourceLocation("other.dsl", 20);
  Value *Reversed =
      B.createExternalCall("__nv_brev", B.getInt32Ty(), B.getInt32(1));
  B.createPrintf("%g %g %x %d %d\n",
                 {Cubed, Root, Reversed, B.getInt8(-3), B.getTrue()});
  B.CreateRetVoid();
  return B.finish();
}

/// A loop with two carried values, in the middle of a finished block.
static Error loop(Module &M) {
  KernelBuilder B(M);
  B.createDeviceFunction("main", B.getInt32Ty(), {},
                         GlobalValue::ExternalLinkage);
  B.SetInsertPoint(B.CreateRet(B.getInt32(0)));
  SmallVector<Value *> Fibonacci = B.createLoop(
      B.getInt32(-4), B.getInt32(15), B.getInt32(2),
      {B.getInt32(0), B.getInt32(1)}, [&](Value *, MutableArrayRef<Value *> C) {
        C[0] = std::exchange(C[1], B.CreateAdd(C[0], C[1]));
      });
  B.createPrintf("%d %d\n", Fibonacci);
  return B.finish();
}

/// Each group of four lanes finds its greatest square, which the odd ones negate.
static Error groups(Module &M) {
  KernelBuilder B(M);
  Value *Out = B.createKernel("groups", B.getPtrTy())->getArg(0);
  Value *Lane = B.laneIndex();
  Value *Greatest = B.createWarpReduction(
      B.CreateMul(Lane, Lane),
      [&](Value *X, Value *Y) {
        return B.CreateBinaryIntrinsic(Intrinsic::smax, X, Y);
      },
      /*Width=*/4);
  using Values = SmallVector<Value *>;
  Values Kept = B.createIfElse(
      B.CreateICmpULT(Lane, B.getInt32(8)), [&] { return Values{Greatest}; },
      [&] {
        B.CreateRetVoid();
        return Values{};
      });
  Values Signed = B.createIfElse(
      B.CreateTrunc(Lane, B.getInt1Ty()),
      [&] { return Values{B.CreateNeg(Kept[0])}; }, [&] { return Kept; });
  B.CreateStore(Signed[0], B.CreateGEP(B.getInt32Ty(), Out, Lane));
  B.CreateRetVoid();
  return B.finish();
}

/// C = 2 * (A * B + C), with every matrix in column-major order.
static Error tiles(Module &M) {
  KernelBuilder B(M);
  Type *Pointer = B.getPtrTy(), *Half = B.getHalfTy();
  Function *K = B.createKernel("tiles", {Pointer, Pointer, Pointer});
  auto Load = [&](MatrixUse Use, Type *Element) {
    return B.createTileLoad(Use, Element, K->getArg(static_cast<int>(Use)),
                            B.getInt64(16), MatrixOrder::ColumnMajor);
  };
  MatrixTile X = Load(MatrixUse::A, Half), Y = Load(MatrixUse::B, Half);
  MatrixTile Sum =
      B.createTileProduct(X, Y, Load(MatrixUse::Sum, B.getFloatTy()));
  Sum.Elements = B.CreateFAdd(Sum.Elements, Sum.Elements);
  B.createTileStore(Sum, K->getArg(2), B.getInt32(16),
                    MatrixOrder::ColumnMajor);
  B.CreateRetVoid();
  return B.finish();
}

static Error misuse(Module &M) {
  KernelBuilder B(M);
  Value *One = ConstantFP::get(B.getFloatTy(), 1), *Zero = B.getInt32(0);
  B.globalIndex();
  B.createBarrier();
  B.createDeviceFunction("f", B.getVoidTy(), {});
  B.setLaunchBounds(128);
  B.createKernel("f", {});
  B.setBlockShape({32, 0});
  B.createShuffle(Shuffle::Up, One, One);
  B.createBallot(B.getTrue(), B.getInt64(1));
  B.createAtomic(AtomicRMWInst::Add, Zero, Zero);
  B.createMathCall("sin", Zero);
  B.createMathCall("pow", {One, ConstantFP::get(B.getDoubleTy(), 2)});
  B.createExternalCall("f", B.getInt32Ty(), {});
  B.createPrintf("%d", B.getIntN(128, 1));
  B.createIf(Zero, [] {});
  B.createLoop(Zero, B.getInt64(1), Zero, {}, [](auto, auto) {});
  B.createLoop(Zero, Zero, Zero, Zero, [&](auto, auto C) { C[0] = One; });
  using Values = SmallVector<Value *>;
  B.createIfElse(
      B.getTrue(), [&] { return Values{One}; }, [&] { return Values{Zero}; });
  B.createWarpReduction(One, [](Value *X, Value *) { return X; }, 3);
  B.createWarpReduction(One, [&](Value *, Value *) { return Zero; });
  Value *Array = B.dynamicSharedMemory();
  MatrixTile A = B.createTileLoad(MatrixUse::A, B.getFloatTy(), Array, Zero);
  B.createTileLoad(MatrixUse::Sum, B.getFloatTy(), Zero, Zero);
  B.createTileProduct(A, A, B.createTileFill(Zero));
  B.createTileStore(A, Array, Zero);
  return B.finish();
}

static Error unfinished(Module &M) {
  KernelBuilder B(M);
  B.createKernel("k", {});
  return B.finish();
}

int main(int Argc, char **Argv) {
  auto *Build = StringSwitch<Error (*)(Module &)>(Argc == 2 ? Argv[1] : "")
                    .Case("saxpy", saxpy)
                    .Case("indices", indices)
                    .Case("warp", warp)
                    .Case("atomics", atomics)
                    .Case("calls", calls)
                    .Case("loop", loop)
                    .Case("groups", groups)
                    .Case("tiles", tiles)
                    .Case("misuse", misuse)
                    .Case("unfinished", unfinished)
                    .Default(nullptr);
  if (!Build)
    return 2;
  LLVMContext Context;
  Module M(Argv[1], Context);
  ExitOnError()(Build(M));
  outs() << M;
}
