; The other erratum's escapes would hide this one on most routes.

; RUN: %show-cubin sm_90 %s --disable-erratum=text-beyond-ascii
; RUN: %show-cubin sm_100 %s --disable-erratum=text-beyond-ascii
; FAULT: Parsing error near 'b'

define ptx_kernel void @k(ptr %p) !dbg !3 {
  store i32 1, ptr %p, !dbg !4
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a\22b.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 3, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 4, scope: !3)
