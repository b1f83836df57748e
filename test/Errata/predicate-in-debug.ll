; More predicates are live than there are registers for, and some of them are variables.

; RUN: %show-cubin sm_90 %s -g
; FAULT: the compiler crashed

define ptx_kernel void @k(ptr %out, ptr %in) !dbg !3 {
  %1 = load i1, ptr null, align 1, !dbg !4
    #dbg_value(i1 %1, !5, !DIExpression(), !4)
  br i1 %1, label %2, label %11, !dbg !4

2:
  %3 = load double, ptr null, align 8, !dbg !4
  %4 = fcmp uno double 0.000000e+00, %3, !dbg !4
    #dbg_value(i1 %4, !6, !DIExpression(), !4)
  %5 = select i1 %4, double 0.000000e+00, double %3, !dbg !4
  store double %5, ptr %out, align 8, !dbg !4
  %6 = load <13 x i1>, ptr addrspace(1) null, align 2, !dbg !4
  br label %7, !dbg !4

7:
  %8 = phi <13 x i1> [ %6, %2 ], [ %22, %21 ], !dbg !4
    #dbg_value(<13 x i1> %8, !7, !DIExpression(), !4)
  %9 = zext <13 x i1> %8 to <13 x i8>, !dbg !4
  %10 = getelementptr inbounds i8, ptr %out, i32 144, !dbg !4
    #dbg_value(ptr %10, !8, !DIExpression(), !4)
  store <13 x i8> %9, ptr %10, align 16, !dbg !4
  ret void, !dbg !4

11:
  %12 = trunc i32 0 to i8, !dbg !4
  %13 = fcmp uno bfloat 0xR0000, 0xR0000, !dbg !4
    #dbg_value(i1 %13, !9, !DIExpression(), !4)
  %14 = select i1 %13, bfloat 0xR7FC0, bfloat 0xR0000, !dbg !4
  %15 = fcmp uno bfloat 0xR0000, 0xR0000, !dbg !4
    #dbg_value(i1 %15, !10, !DIExpression(), !4)
  %16 = select i1 %15, bfloat 0xR7FC0, bfloat 0xR0000, !dbg !4
  br label %17, !dbg !4

17:
  %18 = phi bfloat [ %14, %11 ], [ 0xR0000, %17 ], !dbg !4
  %19 = phi bfloat [ %16, %11 ], [ 0xR0000, %17 ], !dbg !4
  %20 = icmp eq i8 0, %12, !dbg !4
    #dbg_value(i1 %20, !11, !DIExpression(), !4)
  br i1 %20, label %21, label %17, !dbg !4

21:
  %22 = load <13 x i1>, ptr null, align 2, !dbg !4
  br label %7, !dbg !4
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 3, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 4, scope: !3)
!5 = !DILocalVariable(name: "v1", scope: !3, type: !20)
!6 = !DILocalVariable(name: "v2", scope: !3, type: !20)
!7 = !DILocalVariable(name: "v3", scope: !3, type: !20)
!8 = !DILocalVariable(name: "v4", scope: !3, type: !20)
!9 = !DILocalVariable(name: "v5", scope: !3, type: !20)
!10 = !DILocalVariable(name: "v6", scope: !3, type: !20)
!11 = !DILocalVariable(name: "v7", scope: !3, type: !20)
!20 = !DIBasicType(name: "bits", size: 16, encoding: DW_ATE_unsigned)
