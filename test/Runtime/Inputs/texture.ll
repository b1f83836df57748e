define ptx_kernel void @sample(ptr %out, i64 %texture, float %x) {
  %texel = call {float, float, float, float}
      @llvm.nvvm.tex.unified.2d.v4f32.f32(i64 %texture, float %x, float 0.5)
  %red = extractvalue {float, float, float, float} %texel, 0
  store float %red, ptr %out
  ret void
}
