; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Each execution of an alloca gives fresh memory, so the list is 2 -> 1 -> 0.
; THREADS: 1
; EXPECT: 00000001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %third = getelementptr i32, ptr %in, i64 2
  %n = load i32, ptr %third
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %prev = phi ptr [ null, %entry ], [ %node, %loop ]
  %node = alloca { ptr, i32 }
  store ptr %prev, ptr %node
  %f = getelementptr i8, ptr %node, i64 8
  store i32 %i, ptr %f
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  %second = load ptr, ptr %node
  %g = getelementptr i8, ptr %second, i64 8
  %v = load i32, ptr %g
  store i32 %v, ptr %out
  ret void
}
