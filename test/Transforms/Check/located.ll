; One run lists each construct with its function, its source line and a way out. It needs no CUDA,
; and a compile says the same before libNVVM sees anything.
; RUN: not nvvmify check --cuda-path=%t.missing --arch=sm_90 - < %s 2>&1 | %exactly %s
; RUN: not nvvmify compile --arch=sm_100 - -o %t.cubin < %s 2>&1 | %exactly %s

@counter = thread_local global i32 0

declare void @may_throw()
declare i32 @personality(...)

define void @_ZN3app5parseEPv(ptr %p) personality ptr @personality !dbg !3 {
  store i32 1, ptr @counter, !dbg !DILocation(line: 11, column: 3, scope: !3)
  %x = load x86_fp80, ptr %p, !dbg !DILocation(line: 12, column: 5, scope: !3)
  %square = fmul x86_fp80 %x, %x, !dbg !DILocation(line: 12, column: 5, scope: !3)
  store x86_fp80 %square, ptr %p, !dbg !DILocation(line: 12, column: 5, scope: !3)
  call void @llvm.x86.sse2.pause(), !dbg !DILocation(line: 13, column: 3, scope: !3)
  invoke void @may_throw() to label %done unwind label %pad, !dbg !DILocation(line: 14, column: 3, scope: !3)
pad:
  %exception = landingpad {ptr, i32} catch ptr null, !dbg !DILocation(line: 14, column: 3, scope: !3)
  store i32 0, ptr %p
  br label %done
done:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "app.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "parse", file: !1, line: 10, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)

; CHECK: <stdin>: error: in function 'app::parse(void*)' at app.cpp:11:3: the thread-local variable 'counter' is used, and a GPU has no such storage
; CHECK:   hint: use a local variable, or an array indexed by the thread
; CHECK: <stdin>: error: in function 'app::parse(void*)' at app.cpp:12:5: the type x86_fp80 does not exist on a GPU
; CHECK:   hint: use double
; CHECK: <stdin>: error: in function 'app::parse(void*)' at app.cpp:13:3: 'llvm.x86.sse2.pause' is another target's intrinsic
; CHECK:   hint: use a generic or an llvm.nvvm intrinsic
; CHECK: <stdin>: error: in function 'app::parse(void*)' at app.cpp:14:3: a GPU has no exceptions to catch
; CHECK:   hint: build without exceptions, or mark the callees nounwind
