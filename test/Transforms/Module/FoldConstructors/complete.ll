; A module whose constructors all fold needs nothing of its loader.
; RUN: %{both-readers}

; PTX-NOT: .entry
; PTX: value = 42;
; PTX-NOT: .entry
@value = addrspace(1) global i32 6
@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @f, ptr null}]

define internal void @f() {
  %old = load i32, ptr addrspace(1) @value
  %new = mul i32 %old, 7
  store i32 %new, ptr addrspace(1) @value
  ret void
}
