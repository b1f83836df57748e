; Selectors, mixed signs and further statements keep their assembly.
; RUN: %pass(expand-video-instructions) %s | grep -c ' asm "v' | grep -x 4

define void @f(i32 %x) {
  call i32 asm "vmax4.s32.s32.s32 $0.b0,$1,$2,$3;", "=r,r,r,r"(i32 %x, i32 %x, i32 %x)
  call i32 asm "vmax4.s32.u32.s32 $0,$1,$2,$3;", "=r,r,r,r"(i32 %x, i32 %x, i32 %x)
  call i32 asm "vmax4.s32.s32.s32.add $0,$1,$2,$3;", "=r,r,r,r"(i32 %x, i32 %x, i32 %x)
  call i32 asm "vmax4.s32.s32.s32 $0,$1,$2,$3; not.b32 $0,$0;", "=r,r,r,r"(i32 %x, i32 %x, i32 %x)
  ret void
}
