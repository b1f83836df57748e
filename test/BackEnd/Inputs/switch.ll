define ptx_kernel void @k(ptr %p, i32 %n) {
  switch i32 %n, label %end [
    i32 0, label %case0
    i32 1, label %case1
    i32 2, label %case2
    i32 3, label %case3
    i32 4, label %case4
    i32 5, label %case5
    i32 6, label %case6
    i32 7, label %case7
    i32 8, label %case8
    i32 9, label %case9
    i32 10, label %case10
    i32 11, label %case11
  ]
case0:
  call void asm sideeffect "nanosleep.u32 0;", ""()
  br label %end
case1:
  call void asm sideeffect "nanosleep.u32 1;", ""()
  br label %end
case2:
  call void asm sideeffect "nanosleep.u32 2;", ""()
  br label %end
case3:
  call void asm sideeffect "nanosleep.u32 3;", ""()
  br label %end
case4:
  call void asm sideeffect "nanosleep.u32 4;", ""()
  br label %end
case5:
  call void asm sideeffect "nanosleep.u32 5;", ""()
  br label %end
case6:
  call void asm sideeffect "nanosleep.u32 6;", ""()
  br label %end
case7:
  call void asm sideeffect "nanosleep.u32 7;", ""()
  br label %end
case8:
  call void asm sideeffect "nanosleep.u32 8;", ""()
  br label %end
case9:
  call void asm sideeffect "nanosleep.u32 9;", ""()
  br label %end
case10:
  call void asm sideeffect "nanosleep.u32 10;", ""()
  br label %end
case11:
  call void asm sideeffect "nanosleep.u32 11;", ""()
  br label %end
end:
  ret void
}
