; Triton and -fcuda-short-ptr have 32-bit pointers to shared memory.
; RUN: %pass(pin-layout) %s | FileCheck %s
; RUN: %{both-readers}

target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-v16:16-v32:32-n16:32:64"

; PTX-LABEL: .entry k(
; PTX-NEXT: .param .align 4 .b8 k_param_0[4],
define ptx_kernel void @k(ptr addrspace(3) %shared, ptr %out, i64 %wide) {
; CHECK: getelementptr i8, ptr %out, i64 4
; CHECK: [[ADDRESS:%.*]] = ptrtoint ptr addrspace(3) %shared to i32
; CHECK: store volatile i32 [[ADDRESS]],
; PTX: st.volatile.global.{{[ub]}}32 [%rd{{[0-9]+}}+4],
  %second = getelementptr ptr addrspace(3), ptr %out, i64 1
  store volatile ptr addrspace(3) %shared, ptr %second
; CHECK: atomicrmw xchg ptr %out, i32
; PTX: exch.b32
  atomicrmw xchg ptr %out, ptr addrspace(3) %shared monotonic
; Neither an address nor an index has more than 32 bits.
; CHECK: trunc i64 %wide to i32
; CHECK: inttoptr i32
; CHECK: trunc i64 %wide to i32
  %pointer = inttoptr i64 %wide to ptr addrspace(3)
  %byte = getelementptr i8, ptr addrspace(3) %pointer, i64 %wide
  store i8 0, ptr addrspace(3) %byte
  ret void
}

; Nor does a register of inline assembly.
; CHECK-LABEL: @assembly(
; CHECK: [[ADDRESS:%.*]] = ptrtoint ptr addrspace(3) %shared to i32
; CHECK: call { i32, i32 } asm sideeffect "// $0 $1 $3", "=l,=r,0,l"(i32 [[ADDRESS]], ptr %out)
; CHECK: inttoptr i32
define void @assembly(ptr addrspace(3) %shared, ptr %out) {
  %pair = call { ptr addrspace(3), i32 } asm sideeffect "// $0 $1 $3", "=l,=r,0,l"(ptr addrspace(3) %shared, ptr %out)
  %same = extractvalue { ptr addrspace(3), i32 } %pair, 0
  store i8 0, ptr addrspace(3) %same
  ret void
}
