; RUN: %opt -passes='nvvmify-embed-kernels<arch=sm_90;adapt>' -S %s | sed 's/\\22/"/g; s/\\00.*//' | FileCheck %s

; A variant must be able to find this one.
; CHECK: @count = {{(dso_local )?}}addrspace(1) global
@count = internal addrspace(1) global i32 0
@table = internal addrspace(1) constant [2 x i32] [i32 1, i32 2]

; Only the integer that steers is watched. The first pointer may be an array's end.
; CHECK:      @__nvvmify_adapt_plain = {{.*}}"no_separation":"","no_trials":"","no_variants":""
; CHECK-SAME: "slots":[{"ahead":false,"field":false,"offset":0,"parameter":0,"pointer":true,"size":8,"written":true},
; CHECK-SAME: {"ahead":true,"field":false,"offset":0,"parameter":1,"pointer":true,"size":8,"written":false},
; CHECK-SAME: "parameter":2,"pointer":false,"size":4,"written":false}],"variables":[]
define ptx_kernel void @plain(ptr %end, ptr %in, i32 %i, i32 %time) {
  %p = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %p
  %entry = getelementptr i32, ptr addrspace(1) @table, i32 %x
  %y = load i32, ptr addrspace(1) %entry
  %z = add i32 %y, %time
  %q = getelementptr i32, ptr %end, i32 -1
  store i32 %z, ptr %q
  ret void
}

; CHECK: @__nvvmify_adapt_barrier = {{.*}}"no_separation":"it has a barrier{{.*}}"no_trials":""
define ptx_kernel void @barrier(ptr %p) {
  store i32 1, ptr %p
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

; CHECK: @__nvvmify_adapt_loaded = {{.*}}"no_separation":"it uses pointers that{{.*}}"no_trials":"it uses pointers
define ptx_kernel void @loaded(ptr %list) {
  %p = load ptr, ptr %list
  store i32 1, ptr %p
  ret void
}

; CHECK: @__nvvmify_adapt_counts = {{.*}}"no_trials":"it writes to a variable"{{.*}}"variables":["count"]
define ptx_kernel void @counts() {
  store i32 1, ptr addrspace(1) @count
  ret void
}

; CHECK: @__nvvmify_adapt_measures = {{.*}}"no_trials":"it compares pointers
define ptx_kernel void @measures(ptr %begin, ptr %end) {
  %empty = icmp eq ptr %begin, %end
  store i1 %empty, ptr %begin
  ret void
}

; CHECK: @__nvvmify_adapt_prints = {{.*}}"no_trials":"it calls a function
define ptx_kernel void @prints(ptr %format) {
  call i32 @vprintf(ptr %format, ptr null)
  ret void
}

; CHECK: @__nvvmify_adapt_points = {{.*}}"no_variants":"it takes the address of 'helper'"
define ptx_kernel void @points(ptr %p) {
  store ptr @helper, ptr %p
  ret void
}

define void @helper() {
  ret void
}

declare i32 @vprintf(ptr, ptr)
