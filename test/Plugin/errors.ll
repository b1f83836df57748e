; One run lists every error, fails, and writes nothing.
; RUN: rm -f %t.out
; RUN: not %opt -passes='nvvmify<arch=sm_75>' %s -o %t.out 2>&1 \
; RUN:   | FileCheck %s --check-prefix=OPT --implicit-check-not=error:
; OPT: error: first.c:7:3: in function 'first': {{.*}}sm_80
; OPT: error: {{.*}}errors.ll: in function 'second': {{.*}}sm_90

; RUN: not llc -load-pass-plugin=%plugin -mcpu=sm_75 %s -o %t.out 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LLC --implicit-check-not=error:
; RUN: not test -s %t.out
; LLC: error: first.c:7:3: in function first {{.*}}: nvvmify: {{.*}}sm_80
; LLC: error: {{.*}} in function second {{.*}}: nvvmify: {{.*}}sm_90

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @first(ptr %p) !dbg !3 {
  %v = call i32 @llvm.nvvm.redux.sync.add(i32 1, i32 -1), !dbg !5
  store i32 %v, ptr %p
  ret void
}

define ptx_kernel void @second() {
  call void @llvm.nvvm.barrier.cluster.arrive()
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "first.c", directory: "/")
!3 = distinct !DISubprogram(name: "first", file: !2, line: 1, type: !4, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 7, column: 3, scope: !3)
