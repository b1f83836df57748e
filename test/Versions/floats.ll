; The literals of LLVM 23 keep every bit, in text and in its bitcode.
; RUN: nvvmify compile %s --arch=sm_90 --emit=ptx -o - | FileCheck %s
; RUN: %if llvm23 %{ for form in -S -c; do %rewrite23 $form %s -o - \
; RUN:   | nvvmify compile - --arch=sm_90 --emit=ptx -o - | FileCheck %s || exit 1; done %}

; CHECK-DAG: v0[2] = {102, 46};
@v0 = addrspace(1) global { half } { half 0.1 }
; CHECK-DAG: v1[2] = {3, 252};
@v1 = addrspace(1) global { half } { half -snan(0x3) }
; CHECK-DAG: v2[2] = {55, 61};
@v2 = addrspace(1) global { bfloat } { bfloat 4.467770e-02 }
; CHECK-DAG: v3[2] = {193, 127};
@v3 = addrspace(1) global { bfloat } { bfloat +nan(0x1) }
; CHECK-DAG: v4[4] = {1, 0, 0, 54};
@v4 = addrspace(1) global { float } { float f0x36000001 }
; CHECK-DAG: v5[4] = {205, 204, 204, 61};
@v5 = addrspace(1) global { float } { float 0.1 }
; CHECK-DAG: v6[4] = {0, 0, 64, 65};
@v6 = addrspace(1) global { float } { float 0x1.8p3 }
; CHECK-DAG: v7[4] = {0, 0, 128, 255};
@v7 = addrspace(1) global { float } { float -inf }
; CHECK-DAG: v8[4] = {0, 0, 192, 127};
@v8 = addrspace(1) global { float } { float +qnan }
; CHECK-DAG: v9[4] = {255, 255, 255, 127};
@v9 = addrspace(1) global { float } { float +nan(0x3FFFFF) }
; CHECK-DAG: v10[4] = {2, 0, 128, 127};
@v10 = addrspace(1) global { float } { float +snan(0x2) }
; CHECK-DAG: v11[4] = {1, 0, 128, 63};
@v11 = addrspace(1) global { float } { float 1.00000005960464477539062501 }
; CHECK-DAG: v12[4] = {205, 204, 204, 61};
@v12 = addrspace(1) global { float } { float 0x3FB99999A0000000 }
; CHECK-DAG: v13[4] = {1, 0, 0, 128};
@v13 = addrspace(1) global { float } { float -1.401300e-45 }
; CHECK-DAG: v14[8] = {7, 0, 0, 0, 0, 0, 240, 255};
@v14 = addrspace(1) global { double } { double -snan(0x7) }
; CHECK-DAG: v15[8] = {154, 153, 153, 153, 153, 153, 185, 63};
@v15 = addrspace(1) global { double } { double 0.1 }
; CHECK-DAG: v16[16] = {154, 153, 153, 153, 153, 153, 153, 153, 153, 153, 153, 153, 153, 153, 251, 63};
@v16 = addrspace(1) global { fp128 } { fp128 0.1 }

; A literal has the type of its instruction, and a name that looks like one is kept.
; CHECK: .entry f0x00000000
; CHECK: 0f3E4CCCCD
define ptx_kernel void @f0x00000000(ptr %p, float %x) {
-inf:
  %b32 = fmul float %x, 0.2
  store float %b32, ptr %p
  ret void
}
