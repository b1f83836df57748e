target triple = "nvptx64-nvidia-cuda"

declare i32 @_Z5scalei(i32)

define ptx_kernel void @caller(ptr %p) {
  %x = load i32, ptr %p
  %y = call i32 @_Z5scalei(i32 %x)
  store i32 %y, ptr %p
  ret void
}
