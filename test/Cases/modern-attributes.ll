; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Function, parameter and return attributes, metadata and hint intrinsics that are newer than either libNVVM parser.
; THREADS: 1
; EXPECT: 00000008 0000000d
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define internal fastcc noundef range(i32 0, 1000) i32 @fill(ptr dead_on_unwind noalias noundef writable writeonly captures(none) initializes((0, 4)) dereferenceable(4) %dst, ptr dead_on_return readonly captures(address, read_provenance) %src, float nofpclass(nan inf) %x) unnamed_addr #0 {
  %a = load i32, ptr %src, align 4, !range !0, !noundef !1
  %b = fptoui float %x to i32
  %c = add nuw nsw i32 %a, %b
  store i32 %c, ptr %dst, align 4
  ret i32 %a
}
attributes #0 = { mustprogress nocallback nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite, errnomem: write) uwtable(sync) "frame-pointer"="all" }

define ptx_kernel void @k(ptr %out, ptr %in) "nvvm.maxntid"="32" {
entry:
  %in4 = getelementptr inbounds i32, ptr %in, i64 4
  %v5 = load i32, ptr %in4, align 4
  %f5 = uitofp i32 %v5 to float
  %in7 = getelementptr inbounds i32, ptr %in, i64 7
  %v8 = load i32, ptr %in7, align 4
  %dst = alloca i32, align 4
  %src = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %dst)
  call void @llvm.assume(i1 true) [ "align"(ptr %in, i64 4), "nonnull"(ptr %out) ]
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  store i32 %v8, ptr %src, align 4, !alias.scope !2
  %r0 = call fastcc i32 @fill(ptr %dst, ptr %src, float %f5)
  store i32 %r0, ptr %out, align 4
  %r1 = load i32, ptr %dst, align 4
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1, ptr %out1, align 4
  call void @llvm.lifetime.end.p0(ptr %dst)
  ret void
}

declare void @llvm.assume(i1)
declare void @llvm.experimental.noalias.scope.decl(metadata)
declare void @llvm.lifetime.end.p0(ptr)
declare void @llvm.lifetime.start.p0(ptr)

!0 = !{i32 0, i32 1000}
!1 = !{}
!2 = !{!3}
!3 = distinct !{!3, !4}
!4 = distinct !{!4}
