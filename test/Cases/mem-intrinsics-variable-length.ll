; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: memcpy, memset and overlapping memmove in both directions with run-time, odd and zero lengths.
; THREADS: 1
; EXPECT: 02000002 03000000 04000000 05000000 06000000 07000000 08000000 09000000 000b0000 000c0000 000d0000 00000000 2b2b2b2b 2b2b2b2b 0000002b 00000000 00000003 00000004 00000005 00000006
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in2 = getelementptr inbounds i32, ptr %in, i64 2
  %v3 = load i32, ptr %in2, align 4
  %q3 = zext i32 %v3 to i64
  %in6 = getelementptr inbounds i32, ptr %in, i64 6
  %v7 = load i32, ptr %in6, align 4
  %in19 = getelementptr inbounds i32, ptr %in, i64 19
  %v20 = load i32, ptr %in19, align 4
  %q20 = zext i32 %v20 to i64
  %in29 = getelementptr inbounds i32, ptr %in, i64 29
  %v30 = load i32, ptr %in29, align 4
  %q30 = zext i32 %v30 to i64
  %in33 = getelementptr inbounds i32, ptr %in, i64 33
  %v34 = load i32, ptr %in33, align 4
  %q34 = zext i32 %v34 to i64
  %in42 = getelementptr inbounds i32, ptr %in, i64 42
  %v43 = load i32, ptr %in42, align 4
  %in44 = getelementptr inbounds i32, ptr %in, i64 44
  %v45 = load i32, ptr %in44, align 4
  %q45 = zext i32 %v45 to i64
  %zero = sub i32 %v1, 1
  %src = getelementptr i8, ptr %in, i64 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %out, ptr align 4 %src, i64 %q45, i1 false)
  %at50 = getelementptr i8, ptr %out, i64 50
  %fill = trunc i32 %v43 to i8
  call void @llvm.memset.p0.i32(ptr %at50, i8 %fill, i32 %v7, i1 false)
  %at3 = getelementptr i8, ptr %out, i64 %q3
  call void @llvm.memmove.p0.p0.i64(ptr %at3, ptr %out, i64 %q30, i1 false)
  %at34 = getelementptr i8, ptr %out, i64 %q34
  %at36 = getelementptr i8, ptr %out, i64 36
  call void @llvm.memmove.p0.p0.i64(ptr %at34, ptr %at36, i64 %q20, i1 false)
  %at64 = getelementptr i8, ptr %out, i64 64
  %src8 = getelementptr i8, ptr %in, i64 8
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %at64, ptr %src8, i64 13, i1 false)
  %at80 = getelementptr i8, ptr %out, i64 80
  call void @llvm.memset.p0.i32(ptr %at80, i8 -1, i32 %zero, i1 false)
  ret void
}

declare void @llvm.memcpy.inline.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
