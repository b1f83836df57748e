; Stores a number that is easy to find.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @store(ptr %out) {
  store i32 4242, ptr %out
  ret void
}
