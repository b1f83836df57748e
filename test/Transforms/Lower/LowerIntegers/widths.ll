; libNVVM doesn't know most of these intrinsics, and crashes on the division of i96 and on an
; overflow test of an i128 product. test/Cases and the kernel generator check the values.
; DEFINE: %{check} = sed s/TYPE/$type/g %s > %t.ll && \
; DEFINE:   %pass(lower-integers) %t.ll | %pass(lower-bit-operations) | FileCheck %s && \
; DEFINE:   %ptx sm_90 %t.ll > %t.ptx && %ptx sm_100 %t.ll > %t.ptx
; RUN: for type in i3 i24 i64 i96 i128 i256; do %{check} || exit 1; done

; Only the bit operations on words are left.
; CHECK: define
; CHECK-NOT: {{call .*@llvm\.([su]|abs|.*\.i(3|24|96|128|256)\()}}
; CHECK-NOT: {{(div|rem) i(96|256)}}
; CHECK: ret
define TYPE @f(TYPE %x, TYPE %y) {
  %sdiv = sdiv TYPE %x, %y
  %urem = urem TYPE %sdiv, %x
  %smax = call TYPE @llvm.smax(TYPE %urem, TYPE %y)
  %abs = call TYPE @llvm.abs(TYPE %smax, i1 false)
  %uadd = call TYPE @llvm.uadd.sat(TYPE %abs, TYPE %x)
  %ssub = call TYPE @llvm.ssub.sat(TYPE %uadd, TYPE %y)
  %sshl = call TYPE @llvm.sshl.sat(TYPE %ssub, TYPE %x)
  %fshl = call TYPE @llvm.fshl(TYPE %sshl, TYPE %x, TYPE %y)
  %reversed = call TYPE @llvm.bitreverse(TYPE %fshl)
  %smul = call {TYPE, i1} @llvm.smul.with.overflow(TYPE %reversed, TYPE %x)
  %product = extractvalue {TYPE, i1} %smul, 0
  %overflows = extractvalue {TYPE, i1} %smul, 1
  %ctlz = call TYPE @llvm.ctlz(TYPE %product, i1 false)
  %ctpop = call TYPE @llvm.ctpop(TYPE %product)
  %count = select i1 %overflows, TYPE %ctlz, TYPE %ctpop
  %r = call TYPE @llvm.scmp(TYPE %count, TYPE %y)
  ret TYPE %r
}
