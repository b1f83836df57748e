; What else LLVM 23 and the snapshots after it write.
; RUN: split-file %s %t && cd %t
; DEFINE: %{ptx} = nvvmify compile --arch=sm_90 --emit=ptx -o -
; RUN: %{ptx} constructs.ll | FileCheck %s
; RUN: %if llvm23 %{ for form in -S -c; do %rewrite23 $form constructs.ll -o - | %{ptx} - \
; RUN:   | FileCheck %s || exit 1; done %}

; CHECK-DAG: // first
; CHECK-DAG: // second
; CHECK-DAG: text[3] = {97, 98, 99}
; CHECK-LABEL: .entry bytes
; CHECK: ld.{{.*}}64
; CHECK: st.{{.*}}32 {{.*}}
; CHECK-LABEL: .entry flushes
; CHECK: cvt.rn.f32.s32
; CHECK: mul{{.*}}.ftz.f32
; CHECK-LABEL: .entry keeps
; CHECK: mul.rn.f32
; CHECK-LABEL: .entry atomics
; CHECK: max.f32
; CHECK: atom{{.*}}cas

; RUN: %{ptx} intrinsics.ll | FileCheck %s --check-prefix=CALLS && nvvmify compile intrinsics.ll --arch=sm_90 -o /dev/null
; CALLS: add.rz.f32
; CALLS: mul.rp.ftz.f32
; CALLS: add.rm.{{ftz.sat|sat.ftz}}.f32
; CALLS: fma.rn.f64
; CALLS-COUNT-2: add.rz.f32
; CALLS: add.rn.sat.f16x2
; CALLS: fma.rn.oob.relu.bf16
; CALLS: movmatrix.sync.aligned.m8n8.trans.b16
; CALLS: %reserved_smem_offset_begin

; RUN: nvvmify compile bits.ll --arch=sm_75 --emit=nvvm -o bits.bc
; RUN: nvvmify-fuzz retarget --launch-as=launch.ll bits.bc | lli | FileCheck launch.ll --check-prefix=EXPECT

; Fields of debug info that we don't know are dropped, and the rest stays.
; RUN: %{ptx} debug.ll 2>&1 | FileCheck %s --check-prefix=DEBUG --implicit-check-not=warning
; DEBUG: .loc 1 7 3

; RUN: not %{ptx} unknown.ll 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN:      unknown.ll:3: error: expected instruction opcode
; UNKNOWN-NEXT:   %y = teleport float %x, f0x3F800000
; UNKNOWN-NEXT: hint: LLVM 25.0.0git wrote it, and nvvmify knows the IR of LLVM 7 to 23
; RUN: not %{ptx} unknown-call.ll 2>&1 | FileCheck %s --check-prefix=CALL
; CALL:      'llvm.nvvm.teleport' is an intrinsic of neither
; CALL-NEXT: hint: LLVM 25.0.0git wrote it
; RUN: %if llvm23 %{ %rewrite23 -c lanes.ll -o lanes.bc && not %{ptx} lanes.bc 2>&1 | FileCheck %s --check-prefix=LANES %}
; LANES:      the bitcode has an elementwise atomicrmw of code 1, whose meaning nvvmify doesn't know
; LANES-NEXT: hint: LLVM 23.{{.*}} wrote it
; RUN: not %{ptx} overflow.ll 2>&1 | FileCheck %s --check-prefix=OVERFLOW
; OVERFLOW: floating point constant invalid for type

;--- constructs.ll
module asm
    "// first"
    "// second"

@text = addrspace(1) constant [3 x b8] c"abc"
@address = addrspace(1) global b64 bitcast (ptr addrspace(1) @text to b64)

define ptx_kernel void @bytes(ptr dead_on_return(8) %p) noipa prefalign(16) {
  %halves = load <2 x b32>, ptr %p
  %q = bitcast <2 x b32> %halves to ptr
  %whole = bitcast ptr %q to b64
  %number = bitcast b64 %whole to i64
  %low = trunc i64 %number to i32
  store i32 %low, ptr %q
  store b8 -3, ptr %p
  ret void
}

define ptx_kernel void @flushes(ptr %p, i32 %n, float %y) flatten denormal_fpenv(float: preservesign) {
  %x = sitofp nnan nsz i32 %n to float
  %r = fmul float %x, %y
  store float %r, ptr %p
  ret void
}

define ptx_kernel void @keeps(ptr %p, float %x) nooutline memory(readwrite, target_mem: none)
    denormal_fpenv(preservesign|ieee, float: ieee) {
  %r = fmul float %x, %x
  store float %r, ptr %p
  ret void
}

define ptx_kernel void @atomics(ptr %p, float %x, <2 x half> %v) {
  %a = atomicrmw fmaximumnum ptr %p, float %x monotonic
  %b = atomicrmw elementwise fadd ptr %p, <2 x half> %v monotonic
  ret void
}

;--- intrinsics.ll
define ptx_kernel void @k(ptr %p, float %x, double %d, <2 x float> %v, <2 x half> %h, bfloat %b, i32 %n) {
  %1 = call float @llvm.nvvm.fadd.f32(float %x, float 1.0, /* rnd=rz */ i32 0)
  %2 = call float @llvm.nvvm.fmul.ftz.f32(float %1, float %x, i32 2)
  %3 = call float @llvm.nvvm.fadd.ftz.sat.f32(float %2, float %x, i32 3)
  store volatile float %3, ptr %p
  %4 = call double @llvm.nvvm.fma.f64(double %d, double %d, double %d, i32 1)
  store volatile double %4, ptr %p
  %5 = call <2 x float> @llvm.nvvm.fadd.v2f32(<2 x float> %v, <2 x float> %v, i32 0)
  store volatile <2 x float> %5, ptr %p
  %6 = call <2 x half> @llvm.nvvm.add.rn.sat.v2f16(<2 x half> %h, <2 x half> %h)
  store volatile <2 x half> %6, ptr %p
  %7 = call bfloat @llvm.nvvm.fma.rn.oob.relu.bf16(bfloat %b, bfloat %b, bfloat %b)
  store volatile bfloat %7, ptr %p
  %8 = call i32 @llvm.nvvm.movmatrix.sync.aligned.m8n8.trans.b16(i32 %n)
  store volatile i32 %8, ptr %p
  %9 = call i32 @llvm.nvvm.read.ptx.sreg.reserved_smem_offset_begin()
  store volatile i32 %9, ptr %p
  ret void
}
declare float @llvm.nvvm.fadd.f32(float, float, i32 immarg range(i32 0, 4))
declare float @llvm.nvvm.fmul.ftz.f32(float, float, i32 immarg)
declare float @llvm.nvvm.fadd.ftz.sat.f32(float, float, i32 immarg)
declare double @llvm.nvvm.fma.f64(double, double, double, i32 immarg)
declare <2 x float> @llvm.nvvm.fadd.v2f32(<2 x float>, <2 x float>, i32 immarg)
declare <2 x half> @llvm.nvvm.add.rn.sat.v2f16(<2 x half>, <2 x half>)
declare bfloat @llvm.nvvm.fma.rn.oob.relu.bf16(bfloat, bfloat, bfloat)
declare i32 @llvm.nvvm.movmatrix.sync.aligned.m8n8.trans.b16(i32)
declare i32 @llvm.nvvm.read.ptx.sreg.reserved_smem_offset_begin()

;--- launch.ll
; EXPECT: 00001020 000000f0 0000002a
define ptx_kernel void @k(ptr %out, ptr %in) {
  ret void
}

;--- bits.ll
define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %x = mul i32 %one, 18
  %deposited = call i32 @llvm.pdep.i32(i32 %x, i32 61680)
  store i32 %deposited, ptr %out
  %y = mul i32 %one, 61441
  %extracted = call i32 @llvm.pext.i32(i32 %y, i32 61680)
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %extracted, ptr %second
  %divisors = insertelement <2 x i32> zeroinitializer, i32 %one, i32 0
  %q = call <2 x i32> @llvm.masked.udiv.v2i32(<2 x i32> splat (i32 42), <2 x i32> %divisors, <2 x i1> <i1 1, i1 0>)
  %quotient = extractelement <2 x i32> %q, i32 0
  %third = getelementptr i32, ptr %out, i32 2
  store i32 %quotient, ptr %third
  ret void
}
declare i32 @llvm.pdep.i32(i32, i32)
declare i32 @llvm.pext.i32(i32, i32)
declare <2 x i32> @llvm.masked.udiv.v2i32(<2 x i32>, <2 x i32>, <2 x i1>)

;--- debug.ll
define ptx_kernel void @k(ptr %p) !dbg !3 {
  store i32 1, ptr %p, !dbg !DILocation(line: 7, column: 3, scope: !3)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(dialect: DW_LLVM_LANG_DIALECT_simt, language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, type: !DISubroutineType(types: !{!4}), colour: 3, unit: !0, flags: DIFlagPrototyped | DIFlagFixedEnum, spFlags: DISPFlagDefinition, retainedNodes: !{!4})
!4 = !DIBasicType(name: "int", file: !1, line: 2, size: 32, encoding: DW_ATE_signed)

;--- unknown.ll
@a = global float 0.1
define void @f(float %x) {
  %y = teleport float %x, f0x3F800000
  ret void
}
!llvm.ident = !{!0}
!0 = !{!"clang version 25.0.0git"}

;--- unknown-call.ll
define ptx_kernel void @k() {
  call void @llvm.nvvm.teleport()
  ret void
}
declare void @llvm.nvvm.teleport()
!llvm.ident = !{!0}
!0 = !{!"clang version 25.0.0git"}

;--- lanes.ll
define ptx_kernel void @k(ptr %p, <2 x i32> %v) {
  %a = atomicrmw elementwise add ptr %p, <2 x i32> %v monotonic
  ret void
}

;--- overflow.ll
@a = global half 1.0e10
