; An input with only line tables, as Triton and MLIR write them, can still be
; stepped through with -g. With no debug info, -g only warns.
; RUN: %{check-dwarf} %s
; RUN: nvvmify compile -g %s --arch=sm_90 -o %t.cubin 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WARN --implicit-check-not=warning:
; RUN: opt -strip-debug %s | nvvmify compile -g - --arch=sm_90 -o %t.cubin 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WARN
; RUN: nvvmify compile %s --arch=sm_90 --emit=ptx -o - \
; RUN:   | FileCheck %s --check-prefix=PLAIN --implicit-check-not=', debug'

; CHECK:      DW_TAG_inlined_subroutine
; CHECK:      DW_AT_call_line (4)
; WARN:       warning: the module has no full debug info to keep
; WARN-NEXT:  hint: have the front end emit it
; PLAIN:      .loc 2 9 5, function_name {{.*}}, inlined_at 1 4 1
; PLAIN:      st.global

define ptx_kernel void @fill(ptr addrspace(1) %out) !dbg !3 {
  store i32 1, ptr addrspace(1) %out, !dbg !DILocation(line: 9, column: 5, scope: !4, inlinedAt: !5)
  ret void, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, isOptimized: true, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "kernel.py", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "fill", linkageName: "fill", scope: !1, file: !1, line: 3, type: !DISubroutineType(cc: DW_CC_normal, types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DILexicalBlockFile(scope: !3, file: !DIFile(filename: "library.py", directory: "/src"), discriminator: 0)
!5 = !DILocation(line: 4, column: 1, scope: !3)
