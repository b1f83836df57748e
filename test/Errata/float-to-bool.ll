; 1.0 must give true, and 0.5 false. Comparing bits with zero gives neither.

; RUN: %show-ptx sm_90 %s
; RUN: %show-ptx sm_100 %s
; FAULT: setp.eq.b32 {{.*}}, 0;

define i1 @f(float %x) {
  %r = fptoui float %x to i1
  ret i1 %r
}
