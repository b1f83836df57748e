; RUN: %pass(legalize-inline-asm) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: asm sideeffect "add.u32 $0, $0, $3; mov.f64 $1, 0d0000000000000000;", "=r,=d,0,n,~{memory}"(i32 %x, i32 7)
; PTX: add.u32 [[X:%r[0-9]+]], [[X]], 7;
define {i32, double} @unchanged(i32 %x) {
  %r = call {i32, double} asm sideeffect "add.u32 $0, $0, $3; mov.f64 $1, 0d0000000000000000;", "=r,=d,0,n,~{memory}"(i32 %x, i32 7)
  ret {i32, double} %r
}

; CHECK-LABEL: @other_types(
define void @other_types(ptr addrspace(3) %shared, <2 x half> %pair, bfloat %b, i8 %byte, i32 %bits) {
; CHECK: "r,r"(i32 {{%.*}}, i32 {{%.*}})
; PTX: st.shared.b32 [%r{{[0-9]+}}], %r{{[0-9]+}};
  call void asm sideeffect "st.shared.b32 [$0], $1;", "r,r"(ptr addrspace(3) %shared, <2 x half> %pair)
; CHECK: call i16 asm sideeffect "xor.b16 $0, $1, $2;", "=h,h,h"(i16
; PTX: xor.b16 %rs{{[0-9]+}}, %rs{{[0-9]+}}, %rs{{[0-9]+}};
  call half asm sideeffect "xor.b16 $0, $1, $2;", "=h,h,c"(bfloat %b, i8 %byte)
; CHECK: bitcast i32 %bits to float
; CHECK: call i1 asm sideeffect "testp.finite.f32 $0, $1;", "=b,f"(float
; PTX: testp.finite.f32 %p{{[0-9]+}},
  call i1 asm sideeffect "testp.finite.f32 $0, $1;", "=b,f,~{cc}"(i32 %bits)
  ret void
}

; CHECK-LABEL: @wide(
; CHECK: "=l,=l,l,l"(i64
; PTX: mov.b128 %__wide1, {%rd{{[0-9]+}}, %rd{{[0-9]+}}};
; PTX: mov.b128 %__wide0, %__wide1;
; PTX: mov.b128 {%rd{{[0-9]+}}, %rd{{[0-9]+}}}, %__wide0;
define i128 @wide(i128 %x) {
  %r = call i128 asm "mov.b128 $0, $1;", "=q,q"(i128 %x)
  ret i128 %r
}

; CHECK-LABEL: @memory(
; CHECK: asm sideeffect "ld.b32 $0, [$1];", "=r,l,~{memory}"(ptr %p)
; CHECK: asm sideeffect "st.b32 [$0], $1;", "l,r,~{memory}"(ptr %p,
define void @memory(ptr %p) {
  %x = call i32 asm "ld.b32 $0, $1;", "=r,*m"(ptr elementtype(i32) %p)
  call void asm "st.b32 $0, $1;", "=*m,r"(ptr elementtype(i32) %p, i32 %x)
  ret void
}

; CHECK-LABEL: @stored_result(
; CHECK: [[BOTH:%.*]] = call { i32, double } asm "mov.b32 $0, $2; mov.f64 $1, $3;", "=r,=d,r,d"(i32 %x, double %y)
; CHECK: [[FIRST:%.*]] = extractvalue { i32, double } [[BOTH]], 0
; CHECK: store i32 [[FIRST]], ptr %p
; CHECK: %r = extractvalue { i32, double } [[BOTH]], 1
define double @stored_result(ptr %p, i32 %x, double %y) {
  %r = call double asm "mov.b32 $0, $2; mov.f64 $1, $3;", "=*r,=d,X,X"(ptr elementtype(i32) %p, i32 %x, double %y)
  ret double %r
}
