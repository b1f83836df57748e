@box = internal addrspace(3) global [4 x i32] undef, align 128
@barrier = internal addrspace(3) global i64 undef, align 8

; Copies the four words that start at %first.
define ptx_kernel void @fetch(ptr %out, ptr byval([16 x i64]) align 64 "nvvm.grid_constant" %map,
                              i32 %first) {
  %box = ptrtoint ptr addrspace(3) @box to i32
  %barrier = ptrtoint ptr addrspace(3) @barrier to i32
  call void asm sideeffect "{
    .reg .pred done;
    mbarrier.init.shared.b64 [$1], 1;
    fence.proxy.async;
    mbarrier.arrive.expect_tx.shared.b64 _, [$1], 16;
    cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes [$0], [$2, {$3}], [$1];
  wait:
    mbarrier.try_wait.parity.shared.b64 done, [$1], 0;
    @!done bra wait;
  }", "r,r,l,r,~{memory}"(i32 %box, i32 %barrier, ptr %map, i32 %first)
  %words = load volatile <4 x i32>, ptr addrspace(3) @box
  store <4 x i32> %words, ptr %out
  ret void
}
