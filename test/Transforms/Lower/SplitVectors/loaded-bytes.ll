; A byte of a loaded vector is extended before it is compared, whatever the vector's length.

; RUN: sh -c 'for n in 5 6 8 12 16; do sed s/LANES/$n/g %s | nvvmify compile - --arch=sm_90 --emit=ptx -o - \
; RUN:   | FileCheck %s || exit; done'

; CHECK: add.s16 [[SUM:%rs[0-9]+]],
; CHECK: cvt.s16.s8 {{%rs[0-9]+}}, [[SUM]];
; CHECK: min.s16
define ptx_kernel void @k(ptr %p, i8 %limit) {
  %all = load <LANES x i8>, ptr %p
  %byte = extractelement <LANES x i8> %all, i32 2
  %sum = add i8 %byte, 64
  %least = call i8 @llvm.smin.i8(i8 %limit, i8 %sum)
  store i8 %least, ptr %p
  ret void
}
