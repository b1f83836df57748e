@count = addrspace(1) global [2 x i32] zeroinitializer

define ptx_kernel void @saxpy(i32 %n, float %a, ptr %x, ptr %y) {
  %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %inside = icmp ult i32 %i, %n
  br i1 %inside, label %body, label %done
body:
  %px = getelementptr float, ptr %x, i32 %i
  %py = getelementptr float, ptr %y, i32 %i
  %vx = load float, ptr %px
  %vy = load float, ptr %py
  %r = call float @llvm.fma.f32(float %a, float %vx, float %vy)
  store float %r, ptr %py
  store i32 %n, ptr addrspace(1) @count
  br label %done
done:
  ret void
}

define ptx_kernel void @one(ptr %x) { ret void }
define ptx_kernel void @scalars(i1 %a, i8 %b, half %c, i64 %d, double %e) { ret void }
define ptx_kernel void @_ZN2ns5byvalE1S(ptr byval({i8, double, [2 x i16]}) %s) { ret void }
