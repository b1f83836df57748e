; The select is gone.

; RUN: %show-ptx sm_100 %s
; FAULT: sqrt.rn.f32
; FAULT-NOT: 7FC10000
; FAULT: ret;

define float @f(float %x) {
  %root = call float @llvm.sqrt(float %x)
  %bad = fcmp uno float %root, %root
  %r = select i1 %bad, float 0x7FF8200000000000, float %root
  ret float %r
}
