; An attribute is kept if LLVM 7 has it with the same or a weaker meaning.
; RUN: %{written} | FileCheck %s
; RUN: %{assemble}

; CHECK: define noalias i8* @kept(i8* noalias nocapture readonly align 16 dereferenceable(8), i8 signext, i8* nonnull) [[KEPT:#[0-9]+]]
define noalias ptr @kept(ptr noalias captures(none) readonly align 16 dereferenceable(8) %a,
    i8 signext %b, ptr nonnull noundef %c) cold convergent noinline norecurse nounwind optsize {
  ret ptr null
}

; A null `nonnull` pointer is only poison, where in LLVM 7 it is undefined behaviour.
; CHECK: define i32 @dropped(i8*, i8*, i32, float) {
define noundef i32 @dropped(ptr nonnull captures(address) initializes((0, 4)) %a,
    ptr writable dead_on_unwind nofree %b, i32 range(i32 0, 4) returned %c, float nofpclass(nan) %d)
    mustprogress nofree nosync nocallback uwtable ssp noredzone sanitize_address "any"="text" {
  ret i32 %c
}

; LLVM 7 deletes an unused call that writes no memory, even if it might not return.
; CHECK: declare void @pure() [[PURE:#[0-9]+]]
; CHECK: declare void @reads() [[READS:#[0-9]+]]
; CHECK: declare void @may_trap(){{$}}
declare void @pure() willreturn memory(none)
declare void @reads() willreturn memory(argmem: read)
declare void @may_trap() memory(none)

; CHECK: call void @may_trap() [[CALL:#[0-9]+]]
define void @calls() {
  call void @pure()
  call void @reads()
  call void @may_trap() convergent nobuiltin nomerge
  ret void
}

; CHECK: attributes [[KEPT]] = { cold convergent noinline norecurse nounwind optsize }
; CHECK: attributes [[PURE]] = { readnone }
; CHECK: attributes [[READS]] = { readonly }
; CHECK: attributes [[CALL]] = { convergent nobuiltin }
