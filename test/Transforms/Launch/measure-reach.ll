; How far each pointer reaches, as parameter, offset, first byte and end.
; RUN: split-file %s %t
; DEFINE: %{measure} = %opt -S -passes='nvvmify-measure-reach<arch=sm_90;specialize=k:arg3=1000:arg4=7:block=256:grid=4>'
; RUN: for name in guarded rows stride unknown; do %{measure} %t/$name.ll | %python %t/read.py; done \
; RUN:   | FileCheck %s --match-full-lines

; CHECK:      0 0 4 4004 | 1 0 -8 7992 | 2 0 0 1024
; CHECK-NEXT: 0 0 0 28000
; CHECK-NEXT: 0 0 0 4000
; CHECK-NEXT: 0 0 any | 1 0 0 4 | 2 0 any

;--- read.py
import re, struct, sys
text = re.search(r'@__nvvmify_reach = .* c"(.*)"', sys.stdin.read())[1]
data = re.sub(rb"\\(\\|..)", lambda m: b"\\" if m[1] == b"\\" else bytes.fromhex(m[1].decode()), text.encode())
rows = struct.iter_unpack("4q", data)
print(" | ".join(f"{p} {o} " + ("any" if e >> 60 else f"{b} {e}") for p, o, b, e in rows))

;--- guarded.ll
define ptx_kernel void @k(ptr %a, ptr %b, ptr %c, i32 %n, i32 %w) "nvvmify-measure-reach" {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %g = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %base = mul i32 %g, 256
  %i = add i32 %base, %t
  %next = add i32 %i, 1
  %before = sub i32 %i, 1
  %all = getelementptr i8, ptr %c, i32 %i
  store i8 0, ptr %all
  %inside = icmp slt i32 %i, %n
  br i1 %inside, label %work, label %done
work:
  %p = getelementptr double, ptr %b, i32 %before
  %x = load double, ptr %p
  %y = fptrunc double %x to float
  %q = getelementptr float, ptr %a, i32 %next
  store float %y, ptr %q
  br label %done
done:
  ret void
}

;--- rows.ll
define ptx_kernel void @k(ptr %a, ptr %b, ptr %c, i32 %n, i32 %w) "nvvmify-measure-reach" {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %g = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %base = mul i32 %g, 256
  %i = add i32 %base, %t
  %row = mul nsw i32 %i, %w
  %inside = icmp slt i32 %i, %n
  br i1 %inside, label %loop, label %done
loop:
  %j = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %j, %w
  br i1 %more, label %body, label %done
body:
  %index = add nsw i32 %row, %j
  %wide = sext i32 %index to i64
  %p = getelementptr i32, ptr %a, i64 %wide
  store i32 0, ptr %p
  %next = add nsw i32 %j, 1
  br label %loop
done:
  ret void
}

;--- stride.ll
define ptx_kernel void @k(ptr %a, ptr %b, ptr %c, i32 %n, i32 %w) "nvvmify-measure-reach" {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %step = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  br label %loop
loop:
  %i = phi i32 [ %t, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr i32, ptr %a, i32 %i
  store i32 0, ptr %p
  %next = add nsw i32 %i, %step
  br label %loop
done:
  ret void
}

;--- unknown.ll
; A pointer that may be either of two.
define ptx_kernel void @k(ptr %a, ptr %b, ptr %c, i32 %n, i32 %w) "nvvmify-measure-reach" {
  store i32 0, ptr %a
  %i = load i32, ptr %b
  %which = icmp eq i32 %i, 0
  %either = select i1 %which, ptr %a, ptr %c
  store i32 1, ptr %either
  ret void
}
