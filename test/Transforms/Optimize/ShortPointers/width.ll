; Shared addresses have 32 bits, unless the module could tell or the toolkit
; can't do it. Each tag adds the lines that start with it.

; RUN: %ptx sm_90 %s | FileCheck %s --check-prefix=SHORT
; RUN: %ptx sm_100 %s | FileCheck %s --check-prefix=SHORT
; RUN: for tag in ACCESSED TRUNCATED; do \
; RUN:   sed "s/^;$tag//" %s | %ptx sm_90 - | FileCheck %s --check-prefix=SHORT || exit 1; done
; RUN: for tag in STORED ESCAPES COMPARED WIDE EXPORTED VARIABLE; do \
; RUN:   sed "s/^;$tag//" %s | %ptx sm_90 - | FileCheck %s --check-prefix=LONG || exit 1; done
; RUN: %if cuda-12.4 %{ nvvmify compile %s --arch=sm_90 --cuda-path=%deps/cuda-12.4 --emit=ptx -o - \
; RUN:   | FileCheck %s --check-prefix=LONG %}

; SHORT: mov.{{[ub]}}32 %r{{[0-9]+}}, tile;
; LONG: mov.{{[ub]}}64 %rd{{[0-9]+}}, tile;

@tile = internal addrspace(3) global [64 x i32] undef
;VARIABLE @slot = addrspace(1) global ptr addrspace(3) null
;EXPORTED define void @f(ptr addrspace(3) %p) { ret void }

define ptx_kernel void @k(ptr %out, i64 %i) {
  %p = getelementptr inbounds i32, ptr addrspace(3) @tile, i64 %i
  store volatile i32 1, ptr addrspace(3) %p
  %wild = getelementptr i32, ptr addrspace(3) %p, i64 %i
;ACCESSED store volatile i32 2, ptr addrspace(3) %wild
;TRUNCATED %low = ptrtoint ptr addrspace(3) %wild to i32
;TRUNCATED store i32 %low, ptr %out
;STORED store ptr addrspace(3) %p, ptr %out
;ESCAPES %generic = addrspacecast ptr addrspace(3) %wild to ptr
;ESCAPES store ptr %generic, ptr %out
;COMPARED %same = icmp eq ptr addrspace(3) %wild, %p
;COMPARED store i1 %same, ptr %out
;WIDE %any = inttoptr i64 %i to ptr addrspace(3)
;WIDE %back = addrspacecast ptr addrspace(3) %any to ptr
;WIDE store ptr %back, ptr %out
  ret void
}
