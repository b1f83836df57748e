; A stand-in depends on the type alone, so definitions, direct calls and indirect calls agree.
; RUN: %pass(legalize-signatures) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK: define i32 @odd(i64 %x)
; CHECK: sext i24 {{%.*}} to i32
define signext i24 @odd(i48 %x) noinline {
  %r = trunc i48 %x to i24
  ret i24 %r
}

; CHECK: define [4 x i64] @wide([4 x i64] %x)
; PTX: .func (.param .align {{[0-9]+}} .b8 func_retval0[32]) wide(
define i256 @wide(i256 %x) noinline {
  %r = add i256 %x, 1
  ret i256 %r
}

; CHECK: define i32 @mixed(i32 %bits, i8 %empty, { i8, i64 } %packed, ptr %nothing)
define <3 x i1> @mixed(<3 x i1> %bits, {} %empty, <{i8, i48}> %packed, ptr byval({}) %nothing) noinline {
  ret <3 x i1> %bits
}

; CHECK: define void @unchanged(ptr sret({ i32, i32 }) %r, ptr byval([3 x i64]) align 32 %a, { float, i1 } %b, i128 %c, <3 x float> %d)
; PTX-LABEL: .func unchanged(
; PTX: .param .align 32 .b8 unchanged_param_1[24],
define void @unchanged(ptr sret({i32, i32}) %r, ptr byval([3 x i64]) align 32 %a, {float, i1} %b,
                       i128 %c, <3 x float> %d) {
  ret void
}

; libNVVM would leave out the store of a half. Two bytes are what llc and CUDA's __half take.
; CHECK: define [1 x i16] @small([1 x i16] %x, i1 zeroext %flag)
; PTX-LABEL: .func (.param .align 2 .b8 func_retval0[2]) small(
; PTX-NEXT: .param .align 2 .b8 small_param_0[2],
; PTX: st.param.b16
define half @small(bfloat %x, i1 signext %flag) {
  %r = bitcast bfloat %x to half
  ret half %r
}

; PTX-LABEL: small_members(
; PTX: ld.param
; PTX: st.param.{{v2.b16|b32}}
define <2 x half> @small_members(ptr byval({i32, <2 x half>}) %p) {
  %member = getelementptr i8, ptr %p, i64 4
  %r = load <2 x half>, ptr %member
  ret <2 x half> %r
}

; libNVVM would use a local address as a generic one.
; CHECK: define i32 @local(ptr byval(i32) %p)
; CHECK: call void @llvm.memcpy
; CHECK: addrspacecast ptr {{%.*}} to ptr addrspace(5)
define i32 @local(ptr addrspace(5) byval(i32) %p) noinline {
  %r = load i32, ptr addrspace(5) %p
  ret i32 %r
}

; CHECK-LABEL: @calls(
; CHECK: call i32 @odd(i64 1)
; CHECK: call [4 x i64] %pointer([4 x i64] [i64 2, i64 0, i64 0, i64 0])
; CHECK: [[GENERIC:%.*]] = addrspacecast ptr addrspace(5) %stack to ptr
; CHECK: call i32 @local(ptr byval(i32) [[GENERIC]])
; PTX-LABEL: calls(
; PTX: .callprototype (.param .align {{[0-9]+}} .b8 _[32]) _ (.param .align {{[0-9]+}} .b8 _[32]);
define i256 @calls(ptr %pointer, ptr addrspace(5) %stack) {
  call i24 @odd(i48 1)
  %r = call i256 %pointer(i256 2)
  call i32 @local(ptr addrspace(5) byval(i32) %stack)
  ret i256 %r
}
