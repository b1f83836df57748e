; A variable has the right location, or none.
; RUN: for arch in sm_90 sm_100; do nvvmify compile -g %s --arch=$arch -o %t.$arch 2>&1 \
; RUN:   | not grep . || exit; done
; DEFINE: %{show} = llvm-dwarfdump %t.$arch -n register -n array -n computed -n piece -n address \
; DEFINE:   -n pair -n shrunk | grep 'DW_OP\|DW_AT_name'
; RUN: arch=sm_90; %{show} | FileCheck %s --check-prefix=LEGACY --implicit-check-not=DW_OP
; RUN: arch=sm_100; %{show} | FileCheck %s --check-prefix=MODERN

; LEGACY-DAG: {{DW_OP_fbreg.*[[:space:]].*"array"}}
; LEGACY-DAG: {{DW_OP_regx.*[[:space:]].*"register"}}

; MODERN-DAG: {{DW_OP_fbreg.*[[:space:]].*"array"}}
; MODERN-DAG: {{DW_OP_regx.*[[:space:]].*"register"}}
; MODERN-DAG: {{DW_OP_stack_value.*[[:space:]].*"computed"}}
; MODERN-DAG: {{DW_OP_piece 0x4, DW_OP_regx.*[[:space:]].*"piece"}}

@shrunk = addrspace(1) global i1 false, !dbg !20

define ptx_kernel void @k(ptr %out) !dbg !3 {
  %slot = alloca [2 x i32], !DIAssignID !6
    #dbg_assign(i1 poison, !11, !DIExpression(), !6, ptr %slot, !DIExpression(), !4)
  %word = load volatile i32, ptr %out, !dbg !4
  %pair = load volatile { i32, i32 }, ptr %out, !dbg !4
    #dbg_value(i32 %word, !10, !DIExpression(), !4)
    #dbg_value(i32 %word, !12, !DIExpression(DW_OP_plus_uconst, 3, DW_OP_stack_value), !4)
    #dbg_value(i32 %word, !13, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !4)
    #dbg_value(ptr %slot, !14, !DIExpression(), !4)
    #dbg_value({ i32, i32 } %pair, !15, !DIExpression(), !4)
  store volatile i32 %word, ptr %slot, !dbg !4, !DIAssignID !7
    #dbg_assign(i32 %word, !11, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !7, ptr %slot, !DIExpression(), !4)
  store volatile { i32, i32 } %pair, ptr %out, !dbg !4
  store volatile i32 %word, ptr %out, !dbg !4
  ret void, !dbg !4
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, isOptimized: true, emissionKind: FullDebug, globals: !{!20})
!1 = !DIFile(filename: "k.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 3, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 4, scope: !3)
!6 = distinct !DIAssignID()
!7 = distinct !DIAssignID()
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!10 = !DILocalVariable(name: "register", scope: !3, type: !8)
!11 = !DILocalVariable(name: "array", scope: !3, type: !9)
!12 = !DILocalVariable(name: "computed", scope: !3, type: !8)
!13 = !DILocalVariable(name: "piece", scope: !3, type: !9)
!14 = !DILocalVariable(name: "address", scope: !3, type: !9)
!15 = !DILocalVariable(name: "pair", scope: !3, type: !9)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression(DW_OP_deref_size, 1, DW_OP_constu, 7, DW_OP_mul, DW_OP_stack_value))
!21 = distinct !DIGlobalVariable(name: "shrunk", scope: !0, file: !1, type: !8, isDefinition: true)
