; RUN: %{written} | FileCheck %s
; RUN: %{assemble}

; CHECK: module asm "// text"
module asm "// text"

; CHECK:      @plain = addrspace(1) externally_initialized global i32 1, align 64{{$}}
; CHECK-NEXT: @hidden = internal unnamed_addr addrspace(4) constant i32 1, align 4{{$}}
; CHECK-NEXT: @weak = weak global
; CHECK-NEXT: @weak_odr = weak_odr global
; CHECK-NEXT: @once = linkonce global
; CHECK-NEXT: @once_odr = linkonce_odr global i32 1, align 4{{$}}
; CHECK-NEXT: @common = common global
; CHECK-NEXT: @llvm.used = appending global [3 x i8*] {{.*}}, section "llvm.metadata"
$once_odr = comdat any
@plain = protected addrspace(1) externally_initialized global i32 1, section ".data", align 64
@hidden = private unnamed_addr addrspace(4) constant i32 1
@weak = weak global i32 1
@weak_odr = weak_odr global i32 1
@once = linkonce global i32 1
@once_odr = linkonce_odr global i32 1, comdat
@common = common global i32 0
@llvm.used = appending global [3 x ptr] [ptr addrspacecast (ptr addrspace(4) @hidden to ptr),
                                         ptr @once, ptr @once_odr], section "llvm.metadata"

; CHECK-NOT: @unused
; CHECK: declare void @optional(){{$}}
; CHECK: define void @f() #{{[0-9]+}} {
declare void @unused()
declare extern_weak void @optional()

define dso_local fastcc void @f() section ".text.f" align 16 {
  call void @optional()
  ret void
}
