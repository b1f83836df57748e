; out[block] = the sum of the block's part of `in`.
target triple = "nvptx64-nvidia-cuda"

declare i32 @block_sum(i32) convergent

define ptx_kernel void @sums(ptr %out, ptr %in) convergent {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %start = mul i32 %block, 128
  %index = add i32 %start, %thread
  %offset = zext i32 %index to i64
  %from = getelementptr inbounds i32, ptr %in, i64 %offset
  %x = load i32, ptr %from
  %sum = call i32 @block_sum(i32 %x) convergent
  %first = icmp eq i32 %thread, 0
  br i1 %first, label %write, label %done
write:
  %slot = zext i32 %block to i64
  %to = getelementptr inbounds i32, ptr %out, i64 %slot
  store i32 %sum, ptr %to
  br label %done
done:
  ret void
}
