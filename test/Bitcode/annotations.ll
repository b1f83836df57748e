; Every libNVVM reads annotations. CUDA 12.2 and 12.4 silently take a `ptx_kernel` for a function.
; RUN: %{written} | FileCheck %s --implicit-check-not=ptx_kernel --implicit-check-not='"nvvm.'
; RUN: %{assemble}

@managed = addrspace(1) global i32 0

declare ptx_kernel void @elsewhere()

define ptx_kernel void @k(ptr %out, ptr byval(i32) "nvvm.grid_constant" %a) "nvvm.maxntid"="8,4"
    "nvvm.cluster_dim"="2,1,1" "nvvm.minctasm"="3" "nvvm.maxnreg"="40" {
  store ptr @elsewhere, ptr %out
  ret void
}

define ptx_kernel void @l() "nvvm.reqntid"="32" "nvvm.maxclusterrank"="4" {
  ret void
}

define void @aligned(i32 %a, {i32, i32} alignstack(16) %b) {
  ret void
}

; CHECK: !{void ()* @elsewhere, !"kernel", i32 1}
; CHECK: !{void (i8*, i32*)* @k, !"kernel", i32 1}
; CHECK-NEXT: @k, !"maxntidx", i32 8}
; CHECK-NEXT: @k, !"maxntidy", i32 4}
; CHECK-NEXT: @k, !"cluster_dim_x", i32 2}
; CHECK-NEXT: @k, !"cluster_dim_y", i32 1}
; CHECK-NEXT: @k, !"cluster_dim_z", i32 1}
; CHECK-NEXT: @k, !"minctasm", i32 3}
; CHECK-NEXT: @k, !"maxnreg", i32 40}
; CHECK-NEXT: @k, !"grid_constant", [[PARAMETERS:![0-9]+]]}
; CHECK-NEXT: [[PARAMETERS]] = !{i32 2}
; CHECK-NEXT: @l, !"kernel", i32 1}
; CHECK-NEXT: @l, !"reqntidx", i32 32}
; CHECK-NEXT: @l, !"cluster_max_blocks", i32 4}
; CHECK-NEXT: @aligned, !"align", i32 131088}
; CHECK-NEXT: !{i32 addrspace(1)* @managed, !"managed", i32 1}
!nvvm.annotations = !{!0}
!0 = !{ptr addrspace(1) @managed, !"managed", i32 1}
