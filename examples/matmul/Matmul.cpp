//===- Matmul.cpp - A product on tensor cores, with the builder -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Prints a module with one kernel:
//
//   matmul(i32 M, i32 N, i32 K, half *A, half *B, float *C, float *RowSums)
//
// It sets C to A * B, and adds the sum of each row of C to RowSums. Matrices
// are row-major, and of any size. A block of 128 threads makes 32 by 32
// elements of C, so the grid has ceil(N / 32) by ceil(M / 32) blocks.
//
// With --bfloat, A and B hold bfloats.
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Builder.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static constexpr unsigned Side = 32, Tile = 16, Warps = 4;

namespace {
struct Matrix {
  Type *Element;
  Value *Data, *Rows, *Columns;
};

class Matmul : public KernelBuilder {
public:
  using KernelBuilder::KernelBuilder;

  Error build(Type *Narrow);

private:
  Value *at(const Matrix &X, Value *Row, Value *Column);
  Value *has(const Matrix &X, Value *Row, Value *Column);
  Matrix createSharedSquare(Type *Element);
  void forEachRow(function_ref<void(Value *)> Body);
  void stage(const Matrix &From, Value *Top, Value *Left, const Matrix &To);

  Value *Warp = nullptr, *Lane = nullptr;
};
} // namespace

Value *Matmul::at(const Matrix &X, Value *Row, Value *Column) {
  auto Wide = [&](Value *V) { return CreateZExt(V, getInt64Ty()); };
  Value *Start = CreateMul(Wide(Row), Wide(X.Columns));
  return CreateGEP(X.Element, X.Data, CreateAdd(Start, Wide(Column)));
}

Value *Matmul::has(const Matrix &X, Value *Row, Value *Column) {
  Value *HasRow = CreateICmpULT(Row, X.Rows);
  return CreateAnd(HasRow, CreateICmpULT(Column, X.Columns));
}

Matrix Matmul::createSharedSquare(Type *Element) {
  return {Element, createSharedArray(Element, uint64_t(Side) * Side),
          getInt32(Side), getInt32(Side)};
}

/// The warps take the rows of a square in turn, and each lane has a column.
void Matmul::forEachRow(function_ref<void(Value *)> Body) {
  createLoop(Warp, getInt32(Side), getInt32(Warps), {},
             [&](Value *Row, MutableArrayRef<Value *>) { Body(Row); });
}

/// Copies a square to shared memory, with zeros for what lies past the edge.
void Matmul::stage(const Matrix &From, Value *Top, Value *Left,
                   const Matrix &To) {
  forEachRow([&](Value *Row) {
    Value *Y = CreateAdd(Top, Row), *X = CreateAdd(Left, Lane);
    SmallVector<Value *> Element = createIfElse(
        has(From, Y, X),
        [&]() -> SmallVector<Value *> {
          return {CreateLoad(From.Element, at(From, Y, X))};
        },
        [&]() -> SmallVector<Value *> {
          return {ConstantFP::getZero(From.Element)};
        });
    CreateStore(Element[0], at(To, Row, Lane));
  });
}

Error Matmul::build(Type *Narrow) {
  Type *Int = getInt32Ty(), *Float = getFloatTy(), *Pointer = getPtrTy();
  Function *F = createKernel(
      "matmul", {Int, Int, Int, Pointer, Pointer, Pointer, Pointer});
  setBlockShape(32 * Warps);
  Value *M = F->getArg(0), *N = F->getArg(1), *K = F->getArg(2);
  Matrix A = {Narrow, F->getArg(3), M, K}, B = {Narrow, F->getArg(4), K, N};
  Matrix C = {Float, F->getArg(5), M, N};
  Matrix SquareA = createSharedSquare(Narrow),
         SquareB = createSharedSquare(Narrow),
         SquareC = createSharedSquare(Float);

  Value *Zero = getInt32(0), *Stride = getInt32(Side);
  Value *Top = CreateMul(blockIndex(Axis::Y), Stride);
  Value *Left = CreateMul(blockIndex(Axis::X), Stride);
  Lane = laneIndex();
  Warp = CreateLShr(threadIndex(), 5);
  // Each warp has a quarter of the square.
  Value *TileRow = CreateMul(CreateLShr(Warp, 1), getInt32(Tile));
  Value *TileColumn = CreateMul(CreateAnd(Warp, 1), getInt32(Tile));

  auto Step = [&](Value *Depth, MutableArrayRef<Value *> Sum) {
    stage(A, Top, Depth, SquareA);
    stage(B, Depth, Left, SquareB);
    createBarrier();
    for (Value *Inner : {getInt32(0), getInt32(Tile)}) {
      MatrixTile X = createTileLoad(MatrixUse::A, Narrow,
                                    at(SquareA, TileRow, Inner), Stride);
      MatrixTile Y = createTileLoad(MatrixUse::B, Narrow,
                                    at(SquareB, Inner, TileColumn), Stride);
      Sum[0] = createTileProduct(X, Y, {Sum[0]}).Elements;
    }
    createBarrier();
  };
  MatrixTile Sum = createTileFill(ConstantFP::getZero(Float));
  Sum.Elements = createLoop(Zero, K, Stride, Sum.Elements, Step)[0];
  createTileStore(Sum, at(SquareC, TileRow, TileColumn), Stride);
  createBarrier();

  forEachRow([&](Value *Row) {
    Value *Y = CreateAdd(Top, Row), *X = CreateAdd(Left, Lane);
    Value *IsInside = has(C, Y, X);
    Value *Element = CreateLoad(Float, at(SquareC, Row, Lane));
    Element = CreateSelect(IsInside, Element, ConstantFP::getZero(Float));
    Value *Total = createWarpReduction(
        Element, [&](Value *P, Value *Q) { return CreateFAdd(P, Q); });
    createIf(IsInside, [&] {
      CreateStore(Element, at(C, Y, X));
      createIf(CreateICmpEQ(Lane, Zero), [&] {
        createAtomic(AtomicRMWInst::FAdd, CreateGEP(Float, F->getArg(6), Y),
                     Total);
      });
    });
  });
  CreateRetVoid();
  return finish();
}

int main(int Count, char **Words) {
  bool WantsBFloat = Count == 2 && StringRef(Words[1]) == "--bfloat";
  if (Count > 1 && !WantsBFloat) {
    errs() << "usage: example-matmul [--bfloat]\n";
    return 2;
  }
  LLVMContext Context;
  Module M("matmul", Context);
  Matmul Builder(M);
  ExitOnError()(
      Builder.build(WantsBFloat ? Builder.getBFloatTy() : Builder.getHalfTy()));
  outs() << M;
}
