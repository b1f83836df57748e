; The checker reports all that a pass should have lowered, and names that pass.
; RUN: not %pass(check) %s 2>&1 | FileCheck %s --implicit-check-not=error:
; RUN: nvvmify check --arch=sm_90 %s 2>&1 | not grep error:

; CHECK:      error: {{.*}}'filled' is a shared variable with an initializer
; CHECK-NEXT: hint: the pass 'nvvmify-initialize-shared' sees to this; if it has run, this is a bug in nvvmify
@filled = addrspace(3) global i32 1
; CHECK:      error: {{.*}}'a.b' is no name in PTX
; CHECK-NEXT: 'nvvmify-rename-symbols'
@a.b = global i32 0

; CHECK:      error: {{.*}}'fast' has a calling convention that PTX lacks
; CHECK-NEXT: 'nvvmify-set-target'
declare fastcc void @fast()
; CHECK:      error: {{.*}}'flushing' has a denormal mode that libNVVM would ignore
; CHECK-NEXT: 'nvvmify-flush-denormals'
declare void @flushing() "denormal-fp-math"="preserve-sign"

; CHECK:      error: {{.*}}'parameters': libNVVM can't pass a value of type i96
; CHECK-NEXT: 'nvvmify-legalize-signatures'
; CHECK:      error: {{.*}}'parameters': libNVVM can't pass a value of type <8 x i1>
define void @parameters(i96 %x, <8 x i1> %mask, ptr %f) {
; CHECK:      error: {{.*}}'call' passes a type that libNVVM can't
  call void %f(i24 0)
  ret void
}

define void @arithmetic(i128 %n, <4 x float> %v, float %x, i32 %lane, i1 %bit) {
  %wide = zext i128 %n to i256
  %odd = trunc i128 %n to i96
; CHECK:      error: {{.*}}'udiv' of type i256 divides at a width that libNVVM lacks
; CHECK-NEXT: 'nvvmify-lower-integers'
  udiv i256 %wide, %wide
; CHECK:      error: {{.*}}'srem' of type i96 divides at
  srem i96 %odd, %odd
; CHECK:      error: {{.*}}'sdiv' of type i1 divides at
  sdiv i1 %bit, %bit
; CHECK:      error: {{.*}}'fmul' of type <4 x float> computes on a vector
; CHECK-NEXT: 'nvvmify-split-vectors'
  fmul contract <4 x float> %v, %v
; CHECK:      error: {{.*}}'extractelement' of type float has a variable index
  extractelement <4 x float> %v, i32 %lane
; CHECK:      error: {{.*}}'fadd' of type float lacks 'contract', but libNVVM would fuse it
; CHECK-NEXT: 'nvvmify-prevent-contraction'
  fadd float %x, %x
; CHECK:      error: {{.*}}'fptoui' of type i1 converts at a width that libNVVM gets wrong
; CHECK-NEXT: 'nvvmify-lower-conversions'
  fptoui float %x to i1
; CHECK:      error: {{.*}}'sitofp' of type float converts at
  sitofp i96 %odd to float
  ret void
}

define void @memory(ptr %p, ptr addrspace(3) %shared) {
; CHECK:      error: {{.*}}'addrspacecast' of type ptr addrspace(1) is a cast between address spaces that libNVVM lacks
; CHECK-NEXT: 'nvvmify-lower-address-spaces'
  addrspacecast ptr addrspace(3) %shared to ptr addrspace(1)
; CHECK:      error: {{.*}}'load' of type i36 has an odd width or alignment
; CHECK-NEXT: 'nvvmify-split-odd-accesses'
  load i36, ptr %p
; CHECK:      error: {{.*}}'load' of type double has an odd width or alignment
  load double, ptr %p, align 2
; CHECK:      error: {{.*}}'load' of type <{ i8, i64 }> accesses an aggregate whole
; CHECK-NEXT: 'nvvmify-pin-layout'
  load <{ i8, i64 }>, ptr %p, align 1
; CHECK:      error: {{.*}}'store' of type <8 x i1> packs a vector's elements as bits
  store <8 x i1> zeroinitializer, ptr %p
; CHECK:      error: {{.*}}'call' has a constraint that libNVVM lacks
; CHECK-NEXT: 'nvvmify-legalize-inline-asm'
  call void asm sideeffect "// $0", "q"(i128 1)
  ret void
}

; Each of these is the legal neighbour of something above.
define void @legal(ptr %p, i128 %n, <4 x float> %v, float %x) {
  udiv i128 %n, %n
  extractelement <4 x float> %v, i32 1
  fadd contract float %x, %x
  fsub float -0.0, %x
  fptoui float %x to i8
  addrspacecast ptr %p to ptr addrspace(1)
  load [4 x i32], ptr %p, align 4
  load double, ptr %p, align 4
  store <4 x float> %v, ptr %p
  ret void
}
