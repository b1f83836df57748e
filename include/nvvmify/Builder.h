//===- Builder.h - Building kernels ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_BUILDER_H
#define NVVMIFY_BUILDER_H

#include "nvvmify/Options.h"

#include "llvm/IR/IRBuilder.h"

#include <memory>

namespace llvm {
class DIBuilder;
} // namespace llvm

namespace nvvmify {

enum class Axis { X, Y, Z };

/// The threads among which an atomic operation or a fence has its effect.
enum class Scope { Block, Cluster, Device, System };

/// How a shuffle's operand names the lane to read: as it is, as a distance up
/// or down the warp, or as bits to flip in the thread's own lane.
enum class Shuffle { Index, Up, Down, Xor };

/// A matrix's part in `A * B + Sum`.
enum class MatrixUse { A, B, Sum };

enum class MatrixOrder { RowMajor, ColumnMajor };

/// A 16 by 16 matrix, spread over the threads of a warp for the tensor cores.
struct MatrixTile {
  /// This thread's share, as a vector. Which elements it has is up to the GPU,
  /// but is the same for all tiles of one use, order and type.
  llvm::Value *Elements = nullptr;
  MatrixUse Use = MatrixUse::Sum;
  MatrixOrder Order = MatrixOrder::RowMajor;
};

/// An IRBuilder that also knows the GPU. It makes ordinary LLVM IR, so anything
/// that it lacks can be added by hand.
///
/// A misuse of its own methods, such as a shuffle by a float, does not stop it:
/// the result is poison, and finish() reports them all.
class KernelBuilder : public llvm::IRBuilder<> {
public:
  /// Builds in \p M, giving it the GPU's triple and data layout if it has none.
  explicit KernelBuilder(llvm::Module &M);
  ~KernelBuilder();

  /// Completes the line tables and verifies the module. Call it last.
  llvm::Error finish();

  /// \name Functions
  /// Building goes on in the entry block of a new function.
  /// @{
  llvm::Function *createKernel(const llvm::Twine &Name,
                               llvm::ArrayRef<llvm::Type *> Parameters);

  /// With external linkage, other modules and CUDA C++ can call it.
  llvm::Function *createDeviceFunction(const llvm::Twine &Name,
                                       llvm::Type *Result,
                                       llvm::ArrayRef<llvm::Type *> Parameters,
                                       llvm::GlobalValue::LinkageTypes Linkage =
                                           llvm::GlobalValue::InternalLinkage);

  /// Like __launch_bounds__, for the current kernel.
  void setLaunchBounds(unsigned MaxThreads, unsigned MinBlocksPerSM = 0);

  /// The current kernel is launched with blocks of just this shape.
  void setBlockShape(Dim3 Shape);
  /// @}

  /// \name The thread's place
  /// CUDA's threadIdx, blockIdx, blockDim and gridDim, and the lane, as i32.
  /// @{
  llvm::Value *threadIndex(Axis A = Axis::X);
  llvm::Value *blockIndex(Axis A = Axis::X);
  llvm::Value *blockSize(Axis A = Axis::X);
  llvm::Value *gridSize(Axis A = Axis::X);
  llvm::Value *laneIndex();

  /// The thread's index in the whole grid, and the number of threads, as i64.
  llvm::Value *globalIndex(Axis A = Axis::X);
  llvm::Value *globalSize(Axis A = Axis::X);
  /// @}

  /// \name Control flow
  /// @{
  void createIf(llvm::Value *Condition, llvm::function_ref<void()> Then);

  /// Each side returns the same number and types of values, which may be none.
  /// Gives those of the side that ran.
  llvm::SmallVector<llvm::Value *>
  createIfElse(llvm::Value *Condition,
               llvm::function_ref<llvm::SmallVector<llvm::Value *>()> Then,
               llvm::function_ref<llvm::SmallVector<llvm::Value *>()> Else);

  /// A loop from \p Begin while below \p End, as signed integers; the index
  /// must not overflow. \p Body gets the index and the values carried so far,
  /// and replaces them with the next. Returns them as the loop leaves them.
  llvm::SmallVector<llvm::Value *> createLoop(
      llvm::Value *Begin, llvm::Value *End, llvm::Value *Step,
      llvm::ArrayRef<llvm::Value *> Initial,
      llvm::function_ref<void(llvm::Value *Index,
                              llvm::MutableArrayRef<llvm::Value *> Carried)>
          Body);
  /// @}

  /// \name Working together
  /// A null \p Mask means the whole warp.
  /// @{
  llvm::GlobalVariable *createSharedArray(llvm::Type *Element, uint64_t Count,
                                          const llvm::Twine &Name = "shared");

  /// The shared memory whose size the launch gives, aligned to 16 bytes.
  llvm::GlobalVariable *dynamicSharedMemory();

  /// __syncthreads and __syncwarp.
  void createBarrier();
  void createWarpBarrier(llvm::Value *Mask = nullptr);

  /// Reads \p V from another lane. It may be a number, a pointer, a vector or
  /// an aggregate, of any size.
  llvm::Value *createShuffle(Shuffle Kind, llvm::Value *V, llvm::Value *Lane,
                             llvm::Value *Mask = nullptr);

  /// Combines \p V over each group of \p Width lanes, a power of two, and gives
  /// all of them the result. The whole warp must take part, and \p Combine must
  /// be associative and commutative.
  llvm::Value *createWarpReduction(
      llvm::Value *V,
      llvm::function_ref<llvm::Value *(llvm::Value *, llvm::Value *)> Combine,
      unsigned Width = 32);

  /// An i32 with a bit for each lane where \p Condition holds.
  llvm::Value *createBallot(llvm::Value *Condition,
                            llvm::Value *Mask = nullptr);

  /// The defaults are those of CUDA's atomicAdd. Returns the old value.
  llvm::Value *
  createAtomic(llvm::AtomicRMWInst::BinOp Operation, llvm::Value *Address,
               llvm::Value *V, Scope Among = Scope::Device,
               llvm::AtomicOrdering Ordering = llvm::AtomicOrdering::Monotonic);

  /// For CreateFence, CreateAtomicCmpXchg, and atomic loads and stores.
  llvm::SyncScope::ID scopeID(Scope Among);
  /// @}

  /// \name Tensor cores
  /// A whole warp must make each of these calls, with the same addresses. An
  /// address is aligned to 32 bytes. A stride counts the elements from one row
  /// or column to the next, and comes to a multiple of 16 bytes.
  /// @{

  /// A and B hold half or, from sm_80 on, bfloat. A sum holds float.
  MatrixTile createTileLoad(MatrixUse Use, llvm::Type *Element,
                            llvm::Value *Address, llvm::Value *Stride,
                            MatrixOrder Order = MatrixOrder::RowMajor);

  /// A sum whose elements are all the float \p V.
  MatrixTile createTileFill(llvm::Value *V);

  /// A * B + Sum.
  MatrixTile createTileProduct(MatrixTile A, MatrixTile B, MatrixTile Sum);

  void createTileStore(MatrixTile Sum, llvm::Value *Address,
                       llvm::Value *Stride,
                       MatrixOrder Order = MatrixOrder::RowMajor);
  /// @}

  /// \name Libraries
  /// @{

  /// Calls libdevice by C's name for the double function, such as "tanh" or
  /// "atan2". The first argument's type picks the function and is the result's;
  /// half and bfloat go through float.
  llvm::Value *createMathCall(llvm::StringRef Name,
                              llvm::ArrayRef<llvm::Value *> Args);

  /// Calls any external function, such as "__nv_mulhi", declaring it if needed.
  llvm::Value *createExternalCall(llvm::StringRef Name, llvm::Type *Result,
                                  llvm::ArrayRef<llvm::Value *> Args);

  /// Arguments are promoted as in C, with narrow integers taken as signed.
  llvm::Value *createPrintf(llvm::StringRef Format,
                            llvm::ArrayRef<llvm::Value *> Args = {});
  /// @}

  /// Marks what follows in this function with a place in the user's source, for
  /// errors, profilers and debuggers.
  void setSourceLocation(llvm::StringRef File, unsigned Line,
                         unsigned Column = 0);

private:
  bool require(bool Condition, const llvm::Twine &Message);
  bool requireFunction(llvm::StringRef Method);
  bool requireKernel(llvm::StringRef Method);
  llvm::Value *readRegister(llvm::Intrinsic::ID ID);
  llvm::Value *warpMask(llvm::Value *Mask);
  bool requireTileAccess(llvm::StringRef Method, llvm::Value *Address,
                         llvm::Value *Stride);
  llvm::BasicBlock *continueAfter(const llvm::Twine &Name);

  llvm::Module &M;
  std::unique_ptr<llvm::DIBuilder> Lines;
  std::vector<std::string> Misuses;
};

} // namespace nvvmify

#endif // NVVMIFY_BUILDER_H
