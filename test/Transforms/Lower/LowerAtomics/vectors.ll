; PTX's atom.add.f16x2 is atomic by element only, and an atomicrmw is so as a whole.
; RUN: %{both-readers}

; PTX-NOT: atom{{.*}}add
; PTX: atom.relaxed.sys.global.cas.b32
; PTX-NOT: atom{{.*}}add
define <2 x half> @pair(ptr addrspace(1) %p, <2 x half> %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, <2 x half> %v monotonic, align 4
  ret <2 x half> %old
}
