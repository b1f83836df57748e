; Under .ftz, a comparison takes a denormal for zero. A test of the bits must not.

; RUN: %show-ptx sm_100 %s --ftz
; FAULT: setp.{{.*}}ftz.f32

define i1 @is_finite(float %x) {
  %r = call i1 @llvm.is.fpclass(float %x, i32 504)
  ret i1 %r
}
