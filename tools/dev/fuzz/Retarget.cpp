//===- Retarget.cpp - Turning a case into a host program ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The host lays types out differently, so sizes and offsets are fixed under the
// case's own data layout before that is dropped. A block becomes a set of POSIX
// threads, for which shared memory is just a global.
//
//===----------------------------------------------------------------------===//

#include "Retarget.h"
#include "StandIns.h"

#include "llvm/Analysis/Utils/Local.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace fuzz;

static constexpr StringLiteral Launcher = R"(
@host.threads = external constant i32
@host.in = external global i32
@host.out = external global i32
@host.outWords = external constant i32
@host.gate = internal global [16 x i64] zeroinitializer
@host.tids = internal global i32 0
@host.first = private constant [5 x i8] c"%08x\00"
@host.next = private constant [6 x i8] c" %08x\00"

declare void @k(ptr, ptr)
declare i32 @printf(ptr, ...)
declare i32 @putchar(i32)
declare i32 @pthread_barrier_init(ptr, ptr, i32)
declare i32 @pthread_barrier_wait(ptr)
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare ptr @pthread_getspecific(i32)
declare i32 @pthread_join(i64, ptr)
declare i32 @pthread_key_create(ptr, ptr)
declare i32 @pthread_setspecific(i32, ptr)

define weak void @__nvvmify_init() {
  ret void
}

define i32 @host.tid() {
  %key = load i32, ptr @host.tids
  %slot = call ptr @pthread_getspecific(i32 %key)
  %tid = ptrtoint ptr %slot to i32
  ret i32 %tid
}

define void @host.barrier(i32 %id) {
  call i32 @pthread_barrier_wait(ptr @host.gate)
  ret void
}

; The back end calls these two, and libgcc has them only from version 13 on.
define bfloat @__truncsfbf2(float %x) {
  %bits = bitcast float %x to i32
  %high = lshr i32 %bits, 16
  %odd = and i32 %high, 1
  %bias = add i32 %odd, 32767
  %sum = add i32 %bits, %bias
  %rounded = lshr i32 %sum, 16
  %quiet = or i32 %high, 64
  %nan = fcmp uno float %x, %x
  %wide = select i1 %nan, i32 %quiet, i32 %rounded
  %narrow = trunc i32 %wide to i16
  %result = bitcast i16 %narrow to bfloat
  ret bfloat %result
}

; An inexact float is made odd, so that rounding it again does no harm.
define bfloat @__truncdfbf2(double %x) {
  %near = fptrunc double %x to float
  %back = fpext float %near to double
  %size = call double @llvm.fabs.f64(double %x)
  %nearSize = call double @llvm.fabs.f64(double %back)
  %over = fcmp ogt double %nearSize, %size
  %inexact = fcmp one double %nearSize, %size
  %step = zext i1 %over to i32
  %sticky = zext i1 %inexact to i32
  %bits = bitcast float %near to i32
  %under = sub i32 %bits, %step
  %oddBits = or i32 %under, %sticky
  %odd = bitcast i32 %oddBits to float
  %result = call bfloat @__truncsfbf2(float %odd)
  ret bfloat %result
}

define internal ptr @host.thread(ptr %tid) {
  %key = load i32, ptr @host.tids
  call i32 @pthread_setspecific(i32 %key, ptr %tid)
  call void @k(ptr @host.out, ptr @host.in)
  ret ptr null
}

; Starts the threads from %tid up, and then waits for them.
define internal void @host.launch(i32 %tid) {
  %handle = alloca i64
  %threads = load i32, ptr @host.threads
  %more = icmp ult i32 %tid, %threads
  br i1 %more, label %start, label %done
start:
  %argument = inttoptr i32 %tid to ptr
  call i32 @pthread_create(ptr %handle, ptr null, ptr @host.thread, ptr %argument)
  %next = add i32 %tid, 1
  call void @host.launch(i32 %next)
  %thread = load i64, ptr %handle
  call i32 @pthread_join(i64 %thread, ptr null)
  br label %done
done:
  ret void
}

; Prints the words up to %i, without zeros at the end unless %all.
define internal void @host.print(i32 %i, i1 %all) {
  %slot = getelementptr i32, ptr @host.out, i32 %i
  %word = load i32, ptr %slot
  %first = icmp eq i32 %i, 0
  br i1 %first, label %show, label %earlier
earlier:
  %nonzero = icmp ne i32 %word, 0
  %wanted = or i1 %all, %nonzero
  %previous = sub i32 %i, 1
  call void @host.print(i32 %previous, i1 %wanted)
  br i1 %wanted, label %show, label %done
show:
  %format = select i1 %first, ptr @host.first, ptr @host.next
  call i32 (ptr, ...) @printf(ptr %format, i32 %word)
  br label %done
done:
  ret void
}

define i32 @main() {
  %threads = load i32, ptr @host.threads
  call i32 @pthread_barrier_init(ptr @host.gate, ptr null, i32 %threads)
  call i32 @pthread_key_create(ptr @host.tids, ptr null)
  call void @__nvvmify_init()
  call void @host.launch(i32 0)
  %words = load i32, ptr @host.outWords
  %last = sub i32 %words, 1
  call void @host.print(i32 %last, i1 false)
  call i32 @putchar(i32 10)
  ret i32 0
}
)";

static void fixLayout(Function &F) {
  const DataLayout &DL = F.getDataLayout();
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    IRBuilder<> B(&I);
    if (auto *Alloca = dyn_cast<AllocaInst>(&I)) {
      Alloca->setAllocatedType(ArrayType::get(
          B.getInt8Ty(), DL.getTypeAllocSize(Alloca->getAllocatedType())));
    } else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
      GEP->replaceAllUsesWith(
          B.CreatePtrAdd(GEP->getPointerOperand(), emitGEPOffset(&B, DL, GEP)));
      GEP->eraseFromParent();
    }
  }
}

/// Calls the launcher's functions for intrinsics, or names what it lacks.
static Error replaceThreadIntrinsics(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->isInlineAsm())
        return createStringError(
            "the host can't run inline PTX: " +
            cast<InlineAsm>(Call->getCalledOperand())->getAsmString());
    if (!F.getName().starts_with("llvm.nvvm.") || F.use_empty())
      continue;
    StringRef Name;
    if (F.getIntrinsicID() == Intrinsic::nvvm_read_ptx_sreg_tid_x)
      Name = "host.tid";
    else if (F.getIntrinsicID() == Intrinsic::nvvm_barrier_cta_sync_aligned_all)
      Name = "host.barrier";
    else
      return createStringError("the host can't run " + F.getName());
    F.replaceAllUsesWith(
        M.getOrInsertFunction(Name, F.getFunctionType()).getCallee());
    F.eraseFromParent();
  }
  return Error::success();
}

static void defineBuffers(Module &M, unsigned Threads) {
  LLVMContext &C = M.getContext();
  auto Define = [&](StringRef Name, const Words &Contents) {
    Constant *Initializer = ConstantDataArray::get(C, Contents);
    auto *GV =
        new GlobalVariable(M, Initializer->getType(), /*isConstant=*/false,
                           GlobalValue::ExternalLinkage, Initializer, Name);
    GV->setAlignment(Align(256));
  };
  Define("host.threads", {Threads});
  Define("host.in", inputWords(0));
  Define("host.out", Words(OutWords));
  Define("host.outWords", {OutWords});
}

Error fuzz::retargetToHost(Module &M, unsigned Threads) {
  if (!M.getFunction("k"))
    return createStringError("the module has no kernel called k");
  insertStandIns(M);
  if (Error E = replaceThreadIntrinsics(M))
    return E;

  for (Function &F : M) {
    F.setCallingConv(CallingConv::C);
    F.removeFnAttr("target-cpu");
    F.removeFnAttr("target-features");
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        Call->setCallingConv(CallingConv::C);
  }
  SmallVector<Constant *> Globals(make_pointer_range(M.globals()));
  convertUsersOfConstantsToInstructions(Globals);
  for (Function &F : M)
    fixLayout(F);
  defineBuffers(M, Threads);

  // lli fills in the host's layout.
  M.setDataLayout("");
  M.setTargetTriple(Triple(sys::getProcessTriple()));
  SMDiagnostic Diagnostic;
  auto Support = parseAssemblyString(Launcher, Diagnostic, M.getContext());
  if (!Support || Linker::linkModules(M, std::move(Support)))
    return createStringError("can't link the launcher " +
                             Diagnostic.getMessage());
  return Error::success();
}
