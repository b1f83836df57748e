; RUN: not nvvmify check --arch=sm_80 - < %s 2>&1 | %exactly %s

define void @f(ptr %p) {
; CHECK: <stdin>: error: in function 'f': the synchronization scope 'agent' is not one of NVPTX
; CHECK: hint: use "singlethread", "block", "cluster", "device", or none for the system
  fence syncscope("agent") acquire
; CHECK: <stdin>: error: in function 'f': no GPU has an atomic access to i256
; CHECK: hint: use at most 128 bits, or a lock
  atomicrmw add ptr %p, i256 1 monotonic
; CHECK: <stdin>: error: in function 'f': an atomic access to i64 is aligned to only 4 bytes
; CHECK: hint: align it to its size
  store atomic i64 0, ptr %p monotonic, align 4
; CHECK: <stdin>: error: in function 'f': this atomic cmpxchg of i128 needs sm_90 or newer, and the target is sm_80
; CHECK: hint: compile for a newer arch, or use 64 bits
  cmpxchg ptr %p, i128 0, i128 1 monotonic monotonic
  ret void
}
