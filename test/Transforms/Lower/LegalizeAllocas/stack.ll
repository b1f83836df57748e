; RUN: %pass(legalize-allocas) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK-LABEL: @local(
; CHECK-NEXT: [[SLOT:%.*]] = alloca [8 x i32], align 32{{$}}
; CHECK-NEXT: %slots = addrspacecast ptr [[SLOT]] to ptr addrspace(5)
; CHECK-NOT: lifetime
; PTX-LABEL: local(
; PTX: .local .align 32 .b8
; PTX: st.local
define i32 @local(i32 %i) {
  %slots = alloca [8 x i32], align 32, addrspace(5)
  call void @llvm.lifetime.start(ptr addrspace(5) %slots)
  %p = getelementptr i32, ptr addrspace(5) %slots, i32 %i
  store i32 %i, ptr addrspace(5) %p
  %r = load i32, ptr addrspace(5) %slots
  ret i32 %r
}

; CHECK-LABEL: @dynamic(
; CHECK: call ptr @llvm.stacksave.p0()
; CHECK: call void @llvm.stackrestore.p0(
; PTX-LABEL: dynamic(
; PTX: alloca.u64
define void @dynamic(i32 %n, ptr %out) {
  %saved = call ptr addrspace(5) @llvm.stacksave()
  %bytes = alloca i8, i32 %n, addrspace(5)
  store volatile ptr addrspace(5) %bytes, ptr %out
  call void @llvm.stackrestore(ptr addrspace(5) %saved)
  ret void
}

; Before CUDA 13.2, libNVVM removes these accesses unless the address escapes.
; PTX-LABEL: volatile(
; PTX: st.{{volatile|local}}
; PTX: ld.{{volatile|local}}
define i32 @volatile(i32 %x) {
  %slot = alloca i32
  store volatile i32 %x, ptr %slot
  %r = load volatile i32, ptr %slot
  ret i32 %r
}
