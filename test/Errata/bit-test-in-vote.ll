; RUN: %show-ptx sm_90 %s
; FAULT: setp.eq.b{{16|32}} {{.*}}, 1;

; The comparison of anything but a single bit stays.
; RUN: nvvmify compile %s --arch=sm_90 --emit=ptx -o - | FileCheck %s
; CHECK:      and.b{{16|32}} [[BIT:%rs?[0-9]+]], {{.*}}, 1;
; CHECK-NEXT: setp.ne.b{{16|32}} [[SET:%p[0-9]+]], [[BIT]], 0;
; CHECK:      vote.sync.ballot.b32 {{.*}}, [[SET]],
; CHECK:      setp.eq.s32 {{.*}}, 1;

define ptx_kernel void @k(ptr %p, i32 %x) {
  %masked = and i32 %x, 4
  %bit = icmp ne i32 %masked, 0
  %votes = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %bit)
  %pair = and i32 %votes, 3
  %one = icmp eq i32 %pair, 1
  %more = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %one)
  store i32 %more, ptr %p
  ret void
}
