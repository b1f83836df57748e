; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: One constant global points at itself and three more form a ring, walked for a run-time number of steps.
; THREADS: 1
; EXPECT: 00002163 00234878
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@solo = internal constant { ptr, i32 } { ptr @solo, i32 77 }, align 8
@n0 = internal constant { ptr, i32 } { ptr @n1, i32 1 }, align 8
@n1 = internal constant { ptr, i32 } { ptr @n2, i32 2 }, align 8
@n2 = internal constant { ptr, i32 } { ptr @n0, i32 3 }, align 8
define internal i32 @walk(ptr %start, i32 %steps) noinline {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %i = phi i32 [ 0, %entry ], [ %i1, %loop ]
  %acc = phi i32 [ 0, %entry ], [ %acc1, %loop ]
  %field = getelementptr inbounds i8, ptr %p, i64 8
  %x = load i32, ptr %field, align 4
  %scaled = mul i32 %acc, 10
  %acc1 = add i32 %scaled, %x
  %next = load ptr, ptr %p, align 8
  %i1 = add i32 %i, 1
  %more = icmp ult i32 %i1, %steps
  br i1 %more, label %loop, label %done
done:
  ret i32 %acc1
}

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %in2 = getelementptr inbounds i32, ptr %in, i64 2
  %v3 = load i32, ptr %in2, align 4
  %in6 = getelementptr inbounds i32, ptr %in, i64 6
  %v7 = load i32, ptr %in6, align 4
  %r0 = call i32 @walk(ptr @solo, i32 %v3)
  store i32 %r0, ptr %out, align 4
  %r1 = call i32 @walk(ptr @n1, i32 %v7)
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1, ptr %out1, align 4
  ret void
}
