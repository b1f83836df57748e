; Stores one more than the exit status of a host test, so that zero means no run.

declare i32 @main()

define ptx_kernel void @k(ptr %out) {
  %status = call i32 @main()
  %result = add i32 %status, 1
  store i32 %result, ptr %out
  ret void
}
