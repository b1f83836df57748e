define ptx_kernel void @k(ptr %p, float %x, bfloat %b) {
  %1 = fmul float %x, f0x36000000
  %2 = fmul bfloat %b, 4.467770e-02
  %3 = fadd float %1, -inf
  %4 = fadd float %3, +qnan
  %5 = fadd float %4, +nan(0x3FFFFF)
  %6 = call float @llvm.nvvm.fadd.f32(float %5, float 1.0, i32 0)
  store float %6, ptr %p
  ret void
}
declare float @llvm.nvvm.fadd.f32(float, float, i32 immarg)
