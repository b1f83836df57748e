; RUN: not nvvmify check --arch=sm_90 - < %s 2>&1 | %exactly %s

define fp128 @quad_sum(fp128 %x) {
  %r = fadd fp128 %x, %x
  ret fp128 %r
}

define double @quad_narrowed(fp128 %x) {
  %r = fptrunc fp128 %x to double
  ret double %r
}

define fp128 @quad_root(fp128 %x) {
  %r = call fp128 @llvm.sqrt(fp128 %x)
  ret fp128 %r
}

define void @power(ppc_fp128 %x) {
  ret void
}

define <vscale x 4 x i32> @scalable(<vscale x 4 x i32> %x) {
  %r = add <vscale x 4 x i32> %x, %x
  ret <vscale x 4 x i32> %r
}

define void @image(target("spirv.Image") %x) {
  ret void
}

; CHECK: <stdin>: error: in function 'quad_sum': a GPU has no fp128 arithmetic
; CHECK:   hint: use double
; CHECK: <stdin>: error: in function 'quad_narrowed': a GPU has no fp128 arithmetic
; CHECK:   hint: use double
; CHECK: <stdin>: error: in function 'quad_root': a GPU has no fp128 arithmetic
; CHECK:   hint: use double
; CHECK: <stdin>: error: in function 'power': the type ppc_fp128 does not exist on a GPU
; CHECK:   hint: use double
; CHECK: <stdin>: error: in function 'scalable': the type <vscale x 4 x i32> does not exist on a GPU
; CHECK:   hint: use a vector of fixed length
; CHECK: <stdin>: error: in function 'image': the type target("spirv.Image") does not exist on a GPU
; CHECK:   hint: keep code for other targets out of the device module
