; The array shares the one byte of the other alloca.

; RUN: %show-ptx sm_90 %s
; FAULT: .entry k
; FAULT-NOT: alloca.u64
; FAULT: status 0

define void @fill(ptr %p) noinline {
  store i8 1, ptr %p
  ret void
}

define ptx_kernel void @k(ptr %out, i32 %last, i1 %more) {
  %byte = alloca [1 x i8]
  %count = add i32 %last, 1
  %array = alloca i8, i32 %count
  store i8 7, ptr %array
  %end = getelementptr i8, ptr %array, i32 %last
  store i8 9, ptr %end
  %first = load i8, ptr %array
  store i8 %first, ptr %out
  br i1 %more, label %later, label %done
later:
  call void @fill(ptr %byte)
  br label %done
done:
  ret void
}
