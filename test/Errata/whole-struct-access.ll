; A pointer that may be odd is used for a load of eight bytes.

; RUN: %show-ptx sm_90 %s
; RUN: %show-ptx sm_100 %s
; FAULT: ld.{{[ub]}}64 {{.*}}+8]

define i64 @f(ptr %p) {
  %both = load { i8, i64 }, ptr %p, align 1
  %x = extractvalue { i8, i64 } %both, 1
  ret i64 %x
}
