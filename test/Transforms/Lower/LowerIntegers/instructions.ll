; What PTX has an instruction for becomes that instruction.
; RUN: %{both-readers}

; PTX: max.s32
; PTX: abs.s32
; PTX: shf.l.wrap.b32
; PTX: brev.b32
; PTX: popc.b32
define i32 @f(i32 %x, i32 %y) {
  %max = call i32 @llvm.smax(i32 %x, i32 %y)
  %abs = call i32 @llvm.abs(i32 %max, i1 true)
  %shifted = call i32 @llvm.fshl(i32 %abs, i32 %x, i32 %y)
  %reversed = call i32 @llvm.bitreverse(i32 %shifted)
  %sum = add i32 %reversed, %x
  %r = call i32 @llvm.ctpop(i32 %sum)
  ret i32 %r
}

; libNVVM's own rotation is wrong by 64 bits or more.
; PTX-LABEL: rotate(
; PTX-COUNT-2: shf.r.wrap.b32
define i64 @rotate(i64 %x, i64 %amount) {
  %r = call i64 @llvm.fshr(i64 %x, i64 %x, i64 %amount)
  ret i64 %r
}

; PTX-LABEL: swap(
; PTX: prmt.b32
define i32 @swap(i32 %x) {
  %r = call i32 @llvm.bswap(i32 %x)
  ret i32 %r
}
