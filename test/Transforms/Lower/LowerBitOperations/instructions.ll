; RUN: %pass(lower-bit-operations) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK-LABEL: @swap(
; CHECK-NEXT:    call i32 @llvm.nvvm.prmt(i32 %x, i32 0, i32 291)
; PTX-LABEL:   swap(
; PTX:           prmt.b32
define i32 @swap(i32 %x) {
  %r = call i32 @llvm.bswap(i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @count(
; CHECK-COUNT-2: call i64 @llvm.ctpop.i64
; PTX-LABEL:   count(
; PTX-COUNT-2:   popc.b64
define i128 @count(i128 %x) {
  %r = call i128 @llvm.ctpop(i128 %x)
  ret i128 %r
}

; CHECK-LABEL: @rotate(
; CHECK-COUNT-2: shf.r.wrap.b32
; PTX-LABEL:   rotate(
; PTX-COUNT-2:   shf.r.wrap.b32
define i64 @rotate(i64 %x, i64 %n) {
  %r = call i64 @llvm.fshr(i64 %x, i64 %x, i64 %n)
  ret i64 %r
}

; CHECK-LABEL: @rotate_far(
; CHECK-NEXT:    call i64 @llvm.fshr.i64(i64 %x, i64 %x, i64 36)
define i64 @rotate_far(i64 %x) {
  %r = call i64 @llvm.fshr(i64 %x, i64 %x, i64 100)
  ret i64 %r
}
