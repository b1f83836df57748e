; RUN: %pass(lower-hints) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK-LABEL: @markers(
; CHECK-NEXT: ret ptr %p
define ptr @markers(ptr %p) {
  call void @llvm.donothing()
  call void @llvm.prefetch(ptr %p, i32 0, i32 3, i32 1)
  call void (...) @llvm.fake.use(ptr %p)
  call void @llvm.pseudoprobe(i64 1, i64 1, i32 0, i64 -1)
  call void @llvm.pcmarker(i32 1)
  call void @llvm.clear_cache(ptr %p, ptr %p)
  call void @llvm.xray.customevent(ptr %p, i64 1)
  call void @llvm.var.annotation(ptr %p, ptr null, ptr null, i32 0, ptr null)
  %start = call ptr @llvm.invariant.start(i64 4, ptr %p)
  call void @llvm.invariant.end(ptr %start, i64 4, ptr %p)
  %a = call ptr @llvm.launder.invariant.group(ptr %p)
  %b = call ptr @llvm.strip.invariant.group(ptr %a)
  %c = call ptr @llvm.ptr.annotation(ptr %b, ptr null, ptr null, i32 0, ptr null)
  %d = call ptr @llvm.preserve.static.offset(ptr %c)
  ret ptr %d
}

; CHECK-LABEL: @queries(
; CHECK: store volatile i64 12,
; CHECK-NEXT: store volatile i1 false,
; CHECK-NEXT: store volatile i32 1,
; CHECK-NEXT: store volatile ptr null,
; CHECK-NEXT: store volatile i1 true,
; CHECK-NEXT: store volatile i1 false,
; CHECK-NEXT: ret i32 %x
define i32 @queries(ptr %p, i32 %x) {
  %object = alloca [3 x i32]
  %size = call i64 @llvm.objectsize(ptr %object, i1 false, i1 false, i1 false)
  store volatile i64 %size, ptr %p
  %known = call i1 @llvm.is.constant(i32 %x)
  store volatile i1 %known, ptr %p
  %rounding = call i32 @llvm.get.rounding()
  store volatile i32 %rounding, ptr %p
  %caller = call ptr @llvm.returnaddress(i32 0)
  store volatile ptr %caller, ptr %p
  %checks = call i1 @llvm.allow.ubsan.check(i8 0)
  store volatile i1 %checks, ptr %p
  %sanitizes = call i1 @llvm.allow.sanitize.address()
  store volatile i1 %sanitizes, ptr %p
  %likely = call i32 @llvm.expect.with.probability(i32 %x, i32 1, double 0.9)
  ret i32 %likely
}

; CHECK-LABEL: @assumptions(
; CHECK: and i64 {{%.*}}, 15
; CHECK: call void @llvm.assume(i1 {{%[0-9]+}}){{$}}
; CHECK-NEXT: ret void
define void @assumptions(ptr %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 16), "nonnull"(ptr %p)]
  ret void
}

; CHECK-LABEL: @convergence(
; CHECK-NEXT: call void @llvm.nvvm.bar.warp.sync(i32 -1){{$}}
define void @convergence() convergent {
  %token = call token @llvm.experimental.convergence.entry()
  call void @llvm.nvvm.bar.warp.sync(i32 -1) ["convergencectrl"(token %token)]
  ret void
}

; PTX-LABEL: instructions(
; PTX: %clock64
; PTX: %globaltimer
; PTX: brkpt;
; PTX: trap;
define void @instructions(ptr %p) {
  %cycles = call i64 @llvm.readcyclecounter()
  store volatile i64 %cycles, ptr %p
  %time = call i64 @llvm.readsteadycounter()
  store volatile i64 %time, ptr %p
  call void @llvm.debugtrap()
  call void @llvm.ubsantrap(i8 1)
  unreachable
}

; PTX-LABEL: fenced(
; PTX: add.f32
; PTX: sub.f32
define float @fenced(float %x, float %y) {
  %sum = fadd fast float %x, %y
  %kept = call float @llvm.arithmetic.fence(float %sum)
  %r = fsub fast float %kept, %x
  ret float %r
}
