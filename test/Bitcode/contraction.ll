; `contract` lets a product fuse with its sum, but not a sum be reordered. Given
; the flag, the legacy reader would compute ab + (cd + z) in two instructions.

; RUN: for flags in sm_90 "sm_90 --lto" sm_100 "sm_100 --lto"; do \
; RUN:   nvvmify compile %s --arch=$flags --emit=ptx -o - | FileCheck %s || exit 1; done

; CHECK:      mul.f64 [[FIRST:%[a-z0-9]+]],
; CHECK:      fma.rn.f64 [[BOTH:%[a-z0-9]+]], {{.*}}, [[FIRST]];
; CHECK:      add.f64 {{.*}}, [[BOTH]]{{[,;]}}
define ptx_kernel void @k(ptr %out, double %a, double %b, double %c, double %d, double %z) {
  %ab = fmul contract double %a, %b
  %cd = fmul contract double %c, %d
  %both = fadd contract double %ab, %cd
  %sum = fadd contract double %both, %z
  store double %sum, ptr %out
  ret void
}
