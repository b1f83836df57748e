; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A run-time sized alloca inside a loop, released on each pass by stacksave and stackrestore.
; THREADS: 1
; EXPECT: 000001f9
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define internal void @squares(ptr %p, i32 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i1, %loop ]
  %i1 = add i32 %i, 1
  %sq = mul i32 %i1, %i1
  %e = getelementptr i32, ptr %p, i32 %i
  store i32 %sq, ptr %e, align 4
  %more = icmp ult i32 %i1, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %in1 = getelementptr inbounds i32, ptr %in, i64 1
  %v2 = load i32, ptr %in1, align 4
  %in2 = getelementptr inbounds i32, ptr %in, i64 2
  %v3 = load i32, ptr %in2, align 4
  %in11 = getelementptr inbounds i32, ptr %in, i64 11
  %v12 = load i32, ptr %in11, align 4
  br label %pass
pass:
  %n = phi i32 [ %v3, %entry ], [ %n1, %pass ]
  %acc = phi i32 [ 0, %entry ], [ %acc1, %pass ]
  %mark = call ptr @llvm.stacksave.p0()
  %buf = alloca i32, i32 %n, align 16
  call void @squares(ptr %buf, i32 %n)
  %at = sub i32 %n, %v2
  %p = getelementptr i32, ptr %buf, i32 %at
  %x = load i32, ptr %p, align 4
  %acc1 = add i32 %acc, %x
  call void @llvm.stackrestore.p0(ptr %mark)
  %n1 = add i32 %n, 1
  %more = icmp ule i32 %n1, %v12
  br i1 %more, label %pass, label %done
done:
  store i32 %acc1, ptr %out, align 4
  ret void
}

declare void @llvm.stackrestore.p0(ptr)
declare ptr @llvm.stacksave.p0()
