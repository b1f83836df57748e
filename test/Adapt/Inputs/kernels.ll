@bias = addrspace(1) global i32 0
@factor = addrspace(4) externally_initialized global i32 3
@hits = internal addrspace(1) global i32 0

; Reads `in` again after writing `out`, so it tells whether they overlap.
define ptx_kernel void @twice(ptr %out, ptr %in, i32 %n, i32 %first) {
  %i = call i32 @index()
  %below = icmp slt i32 %i, %n
  %from = icmp sge i32 %i, %first
  %inside = and i1 %below, %from
  br i1 %inside, label %work, label %done
work:
  %p = getelementptr inbounds i32, ptr %in, i32 %i
  %q = getelementptr inbounds i32, ptr %out, i32 %i
  %x = load i32, ptr %p
  %y = add i32 %x, 1
  store i32 %y, ptr %q
  %again = load i32, ptr %p
  %z = add i32 %y, %again
  store i32 %z, ptr %q
  br label %done
done:
  ret void
}

define ptx_kernel void @fields(ptr byval({ ptr, ptr, i32 }) align 8 %s) {
  %out = load ptr, ptr %s
  %in.at = getelementptr i8, ptr %s, i64 8
  %in = load ptr, ptr %in.at
  %n.at = getelementptr i8, ptr %s, i64 16
  %n = load i32, ptr %n.at
  call ptx_kernel void @twice(ptr %out, ptr %in, i32 %n, i32 0)
  ret void
}

define ptx_kernel void @variables(ptr %out) {
  %i = call i32 @index()
  %b = load i32, ptr addrspace(1) @bias
  %f = load i32, ptr addrspacecast (ptr addrspace(4) @factor to ptr)
  %h = load i32, ptr addrspace(1) @hits
  %x = mul i32 %i, %f
  %y = add i32 %x, %b
  %z = add i32 %y, %h
  %q = getelementptr inbounds i32, ptr %out, i32 %i
  store i32 %z, ptr %q
  ret void
}

define ptx_kernel void @hit() {
  atomicrmw add ptr addrspace(1) @hits, i32 1 syncscope("device") monotonic
  ret void
}

; Each block waits for its turn.
define ptx_kernel void @chain(ptr %turn) {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  br label %wait
wait:
  %now = load atomic i32, ptr %turn syncscope("device") acquire, align 4
  %mine = icmp eq i32 %now, %block
  br i1 %mine, label %go, label %wait
go:
  %next = add i32 %block, 1
  store atomic i32 %next, ptr %turn syncscope("device") release, align 4
  ret void
}

define internal i32 @index() {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %start = mul i32 %block, %size
  %i = add i32 %start, %thread
  ret i32 %i
}
