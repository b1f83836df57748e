; The amount is subtracted from 64 as it comes.

; RUN: %show-ptx sm_90 %s
; FAULT-NOT: and.b32
; FAULT: sub.u32 %amt2, 64,

define i64 @f(i64 %x, i64 %amount) {
  %r = call i64 @llvm.fshr(i64 %x, i64 %x, i64 %amount)
  ret i64 %r
}
