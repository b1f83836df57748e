; Text of LLVM 7 to 18, with what LLVM 22 no longer parses.
; RUN: split-file %s %t && cd %t
; RUN: nvvmify compile expressions.ll --arch=sm_75 --emit=nvvm -o written.bc
; RUN: nvvmify-fuzz retarget --launch-as=launch.ll written.bc | lli | FileCheck launch.ll --check-prefix=EXPECT
; RUN: nvvmify compile expressions.ll --arch=sm_90 -o /dev/null

; RUN: nvvmify compile attributes.ll --arch=sm_90 --emit=ptx -o - | FileCheck %s
; CHECK: .entry k(
; CHECK: .param .align 4 .b8 k_param_1[8]

; RUN: not nvvmify compile initializer.ll --arch=sm_90 -o /dev/null 2>&1 | FileCheck %s --check-prefix=ERROR
; ERROR: the initializer of 'low' computes with an address in a way that no loader can

;--- launch.ll
; EXPECT: 00000005 00000001 00000016 40a00000 0000000c 00000005
define ptx_kernel void @k(ptr %out, ptr %in) {
  ret void
}

;--- expressions.ll
@bytes = addrspace(1) global [64 x i8] zeroinitializer, align 64
@pair = addrspace(1) global [2 x i32] [i32 11, i32 22], align 8
@folded = addrspace(1) global i32 mul (i32 zext (i8 3 to i32), i32 4)

define ptx_kernel void @k(i32* %out, i32* %in) {
entry:
  store i32 and (i32 add (i32 ptrtoint ([64 x i8] addrspace(1)* @bytes to i32), i32 5), i32 63), i32* %out
  %o1 = getelementptr i32, i32* %out, i32 1
  store i32 zext (i1 icmp eq (i64 urem (i64 ptrtoint ([64 x i8] addrspace(1)* @bytes to i64), i64 64), i64 0) to i32), i32* %o1
  %chosen = load i32, i32 addrspace(1)* select (i1 icmp ne (i64 shl nuw (i64 and (i64 ptrtoint ([64 x i8] addrspace(1)* @bytes to i64), i64 1), i64 2), i64 0), i32 addrspace(1)* null, i32 addrspace(1)* getelementptr ([2 x i32], [2 x i32] addrspace(1)* @pair, i64 0, i64 1))
  %o2 = getelementptr i32, i32* %out, i32 2
  store i32 %chosen, i32* %o2
  %o3 = getelementptr i32, i32* %out, i32 3
  %f3 = bitcast i32* %o3 to float*
  store float uitofp (i32 or (i32 and (i32 ptrtoint ([64 x i8] addrspace(1)* @bytes to i32), i32 7), i32 5) to float), float* %f3
  %twelve = load i32, i32 addrspace(1)* @folded
  %o4 = getelementptr i32, i32* %out, i32 4
  store i32 %twelve, i32* %o4
  br label %next
next:
  %five = phi i32 [ or (i32 and (i32 ptrtoint ([64 x i8] addrspace(1)* @bytes to i32), i32 3), i32 5), %entry ]
  %o5 = getelementptr i32, i32* %out, i32 5
  store i32 %five, i32* %o5
  ret void
}

;--- attributes.ll
%S = type { i32, float }
@table = constant { [3 x i8*] } zeroinitializer

define internal void @make({ i32, [2 x i8] }* noalias sret %r, %S* nocapture byval align 4 %s) {
  ret void
}

define void @k(i8*** %p, %S* byval align 4 %s) {
  %r = alloca { i32, [2 x i8] }
  call void @make({ i32, [2 x i8] }* nonnull sret %r, %S* byval align 4 %s)
  store i8** getelementptr inbounds ({ [3 x i8*] }, { [3 x i8*] }* @table, i64 0, inrange i32 0, i64 2), i8*** %p
  ret void
}
!nvvm.annotations = !{!0}
!0 = !{void (i8***, %S*)* @k, !"kernel", i32 1}

;--- initializer.ll
@a = global i32 0
@low = global i64 and (i64 ptrtoint (i32* @a to i64), i64 255)
