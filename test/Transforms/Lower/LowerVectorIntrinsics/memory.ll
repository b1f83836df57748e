; Masked, gathered and predicated accesses touch their active lanes alone. The lowered module runs
; on the CPU, where an inactive lane's null pointer would fault.
; RUN: %pass(lower-vector-intrinsics) %s | %pass(lower-masked-accesses) -o %t.ll
; RUN: not grep -E 'call .*@llvm\.(masked|experimental|vp)' %t.ll
; RUN: lli %t.ll | FileCheck %s --match-full-lines
; RUN: %{both-readers}

; PTX: main(

@data = global [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@mask = global <4 x i1> <i1 1, i1 0, i1 1, i1 0>
@format = constant [13 x i8] c"%d %d %d %d\0A\00"

declare i32 @printf(ptr, ...)

define void @show(<4 x i32> %v) noinline {
  %a = extractelement <4 x i32> %v, i32 0
  %b = extractelement <4 x i32> %v, i32 1
  %c = extractelement <4 x i32> %v, i32 2
  %d = extractelement <4 x i32> %v, i32 3
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c, i32 %d)
  ret void
}

define void @show_data() {
  %v = load <4 x i32>, ptr @data, align 4
  call void @show(<4 x i32> %v)
  ret void
}

define i32 @main() {
  %mask = load volatile <4 x i1>, ptr @mask
  %all = getelementptr i32, ptr @data, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %pointers = select <4 x i1> %mask, <4 x ptr> %all, <4 x ptr> zeroinitializer

; CHECK: 1 9 3 9
  %a = call <4 x i32> @llvm.masked.load(ptr align 4 @data, <4 x i1> %mask, <4 x i32> splat (i32 9))
  call void @show(<4 x i32> %a)
; CHECK-NEXT: 4 9 2 9
  %b = call <4 x i32> @llvm.masked.gather(<4 x ptr> align 4 %pointers, <4 x i1> %mask, <4 x i32> splat (i32 9))
  call void @show(<4 x i32> %b)
; CHECK-NEXT: 1 9 2 9
  %c = call <4 x i32> @llvm.masked.expandload(ptr @data, <4 x i1> %mask, <4 x i32> splat (i32 9))
  call void @show(<4 x i32> %c)
; CHECK-NEXT: 4 2 2 4
  call void @llvm.masked.store(<4 x i32> %b, ptr align 4 @data, <4 x i1> %mask)
  call void @show_data()
; CHECK-NEXT: 4 3 2 1
  call void @llvm.masked.scatter(<4 x i32> %a, <4 x ptr> align 4 %pointers, <4 x i1> %mask)
  call void @show_data()
; CHECK-NEXT: 1 2 2 1
  call void @llvm.masked.compressstore(<4 x i32> %c, ptr @data, <4 x i1> %mask)
  call void @show_data()
; CHECK-NEXT: 1 12 2 11
  call void @llvm.experimental.vector.histogram.add(<4 x ptr> %pointers, i32 10, <4 x i1> %mask)
  call void @show_data()
; CHECK-NEXT: 7 12 2 11
  call void @llvm.vp.store(<4 x i32> splat (i32 7), ptr align 4 @data, <4 x i1> %mask, i32 2)
  call void @show_data()
; CHECK-NEXT: 7 12 2 8
  call void @llvm.vp.scatter(<4 x i32> splat (i32 8), <4 x ptr> align 4 %pointers, <4 x i1> splat (i1 1), i32 1)
  call void @show_data()
; CHECK-NEXT: 8 2 12 7
  %last = getelementptr i32, ptr @data, i32 3
  %d = call <4 x i32> @llvm.experimental.vp.strided.load(ptr %last, i32 -4, <4 x i1> splat (i1 1), i32 4)
  call void @show(<4 x i32> %d)
; CHECK-NEXT: 8 12 2 8
  call void @llvm.experimental.vp.strided.store(<4 x i32> %d, ptr @data, i64 8, <4 x i1> splat (i1 1), i32 2)
  call void @show_data()
  ret i32 0
}
