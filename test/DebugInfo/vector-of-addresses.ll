; A variable that holds a vector of constant addresses is shown as optimized out.

; RUN: nvvmify compile %s -g -O3 --arch=sm_90 -o %t.cubin
; RUN: nvvmify compile %s -g -O3 --arch=sm_90 --emit=llvm -o - | FileCheck %s
; CHECK: #dbg_value(<4 x ptr addrspace(1)> poison,

define ptx_kernel void @k(ptr %out) !dbg !3 {
    #dbg_value(<4 x ptr addrspace(1)> getelementptr (i8, ptr addrspace(1) null, <4 x i64> <i64 7, i64 11, i64 0, i64 1>), !5, !DIExpression(), !4)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 3, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 4, scope: !3)
!5 = !DILocalVariable(name: "places", scope: !3, type: !DIBasicType(name: "four", size: 256, encoding: DW_ATE_unsigned))
