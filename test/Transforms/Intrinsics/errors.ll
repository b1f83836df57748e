; LLVM's back end or libNVVM would abort on each of these.
; RUN: not nvvmify check %s --arch=sm_75 --no-isolate 2>&1 | FileCheck %s --implicit-check-not=error:

; CHECK: error: in function 'restated': the argument of llvm.nvvm.reflect is not a constant string
; CHECK: error: in function 'restated': a texture or surface handle is taken of something other than a variable in address space 1
; CHECK: error: in function 'restated': 'llvm.nvvm.vote.sync' has no mode 4
; CHECK: error: in function 'restated': 'llvm.nvvm.shfl.sync.i32' is called with the type i32 (i32)
; CHECK-NEXT: hint: declare it as { i32, i1 } (i32, i32, i32, i32, i32)
declare { i32, i1 } @llvm.nvvm.vote.sync(i32, i32, i1)
declare i32 @llvm.nvvm.shfl.sync.i32(i32)
declare void @llvm.nvvm.membar(i32)
define void @restated(ptr %p, ptr addrspace(1) %image) {
  %answer = call i32 @llvm.nvvm.reflect(ptr %p)
  %handle = call i64 @llvm.nvvm.texsurf.handle.internal(ptr addrspace(1) %image)
  store volatile i32 %answer, ptr %p
  store volatile i64 %handle, ptr %p
  call { i32, i1 } @llvm.nvvm.vote.sync(i32 -1, i32 4, i1 true)
  call i32 @llvm.nvvm.shfl.sync.i32(i32 0)
  ret void
}

; CHECK: error: in function 'archs': 'llvm.nvvm.redux.sync.add' needs sm_80 or newer, and the target is sm_75
; CHECK-NEXT: hint: compile for such an arch, or guard the call with __nvvm_reflect("__CUDA_ARCH")
; CHECK: error: in function 'archs': 'llvm.nvvm.wgmma.fence.sync.aligned' needs sm_90a, and the target is sm_75
; CHECK: error: in function 'archs': 'llvm.nvvm.redux.sync.fmin' needs sm_100a, sm_100f, sm_103a or sm_103f, and
; CHECK: error: in function 'archs': 'llvm.nvvm.vote.ballot' needs sm_50, sm_52, sm_53, sm_60, sm_61 or sm_62, and
; CHECK: error: in function 'archs': 'llvm.nvvm.fence.sc.cluster' needs sm_90 or newer
define void @archs() {
  call i32 @llvm.nvvm.redux.sync.add(i32 1, i32 -1)
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  call float @llvm.nvvm.redux.sync.fmin(float 1.0, i32 -1)
  call i32 @llvm.nvvm.vote.ballot(i1 true)
  call void @llvm.nvvm.membar(i32 4)
  ret void
}

; CHECK: error: in function 'immediates': argument 1 of 'llvm.nvvm.discard.L2' is out of range
; CHECK-NEXT: hint: pass the constant 128
; CHECK: error: in function 'immediates': argument 2 of 'llvm.nvvm.st.bulk' is out of range
; CHECK-NEXT: hint: pass the constant 0
; CHECK: error: in function 'immediates': argument 1 of 'llvm.nvvm.tensormap.replace.box.dim.p1' is out of range
; CHECK-NEXT: hint: pass a constant from 0 to 4
define void @immediates(ptr %p, ptr addrspace(1) %map) {
  call void @llvm.nvvm.discard.L2(ptr %p, i64 64)
  call void @llvm.nvvm.st.bulk(ptr %p, i64 64, i64 1)
  call void @llvm.nvvm.tensormap.replace.box.dim(ptr addrspace(1) %map, i32 5, i32 1)
  ret void
}

; ptxas crashes on the last.
; CHECK: error: in function 'forms': 'llvm.nvvm.flo.u.i16' is no PTX instruction with these types and immediates
; CHECK: error: in function 'forms': 'llvm.nvvm.stmatrix.sync.aligned.m8n8.x1.b16.p1' is no PTX instruction
; CHECK: error: in function 'forms': 'llvm.nvvm.tex.1d.array.v4f32.s32' is no PTX instruction
define void @forms(ptr addrspace(1) %p, i16 %x) {
  %bit = call i32 @llvm.nvvm.flo.u(i16 %x, i1 false)
  call void @llvm.nvvm.stmatrix.sync.aligned.m8n8.x1.b16(ptr addrspace(1) %p, i32 %bit)
  %texel = call { float, float, float, float } @llvm.nvvm.tex.1d.array.v4f32.s32(i64 1, i64 2, i32 0, i32 0)
  store { float, float, float, float } %texel, ptr addrspace(1) %p
  ret void
}

; A call that the target never reaches is no error.
@arch = private constant [12 x i8] c"__CUDA_ARCH\00"
declare i32 @__nvvm_reflect(ptr)
define void @guarded() {
  %arch = call i32 @__nvvm_reflect(ptr @arch)
  %new = icmp uge i32 %arch, 900
  br i1 %new, label %fence, label %done
fence:
  call void @llvm.nvvm.fence.proxy.async()
  br label %done
done:
  ret void
}
