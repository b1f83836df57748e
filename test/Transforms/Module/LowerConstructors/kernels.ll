; RUN: %pass(lower-constructors) %s | FileCheck %s --implicit-check-not=llvm.global_
; RUN: %{both-readers}
; RUN: nvvmify check - < %s 2>&1 | %exactly %s --check-prefix=NOTE

@llvm.global_ctors = appending global [3 x {i32, ptr, ptr}] [
  {i32, ptr, ptr} {i32 65535, ptr @b, ptr null},
  {i32, ptr, ptr} {i32 65535, ptr @c, ptr null},
  {i32, ptr, ptr} {i32 101, ptr @a, ptr null}]
@llvm.global_dtors = appending global [2 x {i32, ptr, ptr}] [
  {i32, ptr, ptr} {i32 101, ptr @a, ptr null},
  {i32, ptr, ptr} {i32 65535, ptr @b, ptr null}]

; CHECK:      @__nvvmify_init_101_[[ID:[0-9a-f]+]]_exists = addrspace(1) global i8 0
; CHECK:      define void @__nvvmify_init_101_[[ID]]()
; CHECK-NEXT:   call void @a()
; CHECK:      define void @__nvvmify_init_65535_[[ID]]()
; CHECK-NEXT:   call void @b()
; CHECK-NEXT:   call void @c_body()
; CHECK:      define ptx_kernel void @__nvvmify_init()
; CHECK-NEXT:   call void @__nvvmify_init_101_[[ID]]()
; CHECK-NEXT:   call void @__nvvmify_init_65535_[[ID]]()
; CHECK:      define ptx_kernel void @__nvvmify_fini()
; CHECK-NEXT:   call void @__nvvmify_fini_65535_
; CHECK-NEXT:   call void @__nvvmify_fini_101_

; PTX: .visible .entry __nvvmify_init(
; PTX: .visible .entry __nvvmify_fini(

; NOTE: <stdin>: note: constructors run in the kernel '__nvvmify_init'
; NOTE: hint: nvvmify's loader launches it; any other must too, with one thread, after loading
; NOTE: <stdin>: note: destructors run in the kernel '__nvvmify_fini'
; NOTE: hint: nvvmify's loader launches it; any other must too, with one thread, before unloading

define internal void @a() {
  fence seq_cst
  ret void
}

define internal void @b() {
  fence acquire
  ret void
}

define internal ptx_kernel void @c() {
  ret void
}
