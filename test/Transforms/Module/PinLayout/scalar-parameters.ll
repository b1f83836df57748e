; LLVM's default layout aligns i64 to 4 bytes, and PTX to 8.
; RUN: %{both-readers}

target datalayout = "e"

; PTX-LABEL: .entry k(
; PTX-NEXT: .param .u32 k_param_0,
; PTX-NEXT: .param .align 4 .b8 k_param_1[8]
define ptx_kernel void @k(i32 %a, i64 %b) {
  ret void
}
