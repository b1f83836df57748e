@table = addrspace(4) externally_initialized global [2 x i32] [i32 3, i32 4]
@"pkg.count" = addrspace(1) global i32 5
@result = addrspace(1) global i32 0
@tile = external addrspace(3) global [0 x i32], align 4
@small = internal addrspace(3) global [64 x i32] undef

define ptx_kernel void @"pkg.scale"(ptr %x, float %a) {
  %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %p = getelementptr float, ptr %x, i32 %i
  %v = load float, ptr %p
  %r = fmul float %v, %a
  store float %r, ptr %p
  ret void
}

define ptx_kernel void @globals() {
  %a = load i32, ptr addrspace(4) @table
  %b = load i32, ptr addrspace(1) @"pkg.count"
  %r = mul i32 %a, %b
  store i32 %r, ptr addrspace(1) @result
  ret void
}

define ptx_kernel void @shared(ptr %out, i32 %index) {
  %p = getelementptr i32, ptr addrspace(3) @tile, i32 %index
  store volatile i32 %index, ptr addrspace(3) %p
  %v = load volatile i32, ptr addrspace(3) %p
  store i32 %v, ptr %out
  ret void
}

define ptx_kernel void @resources(ptr %out, i32 %index) "nvvm.maxntid"="128" {
  %stack = alloca [32 x i32]
  %l = getelementptr i32, ptr %stack, i32 %index
  store volatile i32 1, ptr %l
  %s = getelementptr i32, ptr addrspace(3) @small, i32 %index
  store volatile i32 1, ptr addrspace(3) %s
  store ptr %l, ptr %out
  ret void
}

; Each block waits until all have arrived.
define ptx_kernel void @meet(ptr %count) {
  %blocks = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %old = atomicrmw add ptr %count, i32 1 monotonic
  br label %wait
wait:
  %seen = load volatile i32, ptr %count
  %all = icmp uge i32 %seen, %blocks
  br i1 %all, label %done, label %wait
done:
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr addrspace(1) @result, !"managed", i32 1}
