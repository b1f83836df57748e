; Kernel parameters arrive where the input's layout puts them. The kernel and the variable are
; found by their original names.
; REQUIRES: gpu
; RUN: %run_each_way %s --kernel=pkg.main --global=pkg.bias=i32:=1000 -- \
; RUN:   i1=true i32=5 i64=6 u8=10 f16=7 bf16=8 u256=0x900000000000000000000000000000000000000000000000000 \
; RUN:   i8=1+i64=10 i32=0,11,0,12 i32=13,14 u128=0xf0000000000000000 i32:12:print > %t
; RUN: FileCheck %s --match-full-lines --input-file=%t

; CHECK: arg11 = 1001 1005 1006 1001 1007 1008 1009 1010 1012 1014 1015 1001

@pkg.bias = addrspace(1) externally_initialized global i32 0

define internal void @put(ptr %out, i32 %index, i32 %value) {
  %bias = load i32, ptr addrspace(1) @pkg.bias
  %sum = add i32 %value, %bias
  %p = getelementptr i32, ptr %out, i32 %index
  store i32 %sum, ptr %p
  ret void
}

define internal i32 @second(ptr %pair) noinline {
  %p = getelementptr i32, ptr %pair, i32 1
  %value = load i32, ptr %p
  ret i32 %value
}

define ptx_kernel void @pkg.main(i1 %flag, i24 %i24, i48 %i48, <4 x i1> %bits, half %half,
    bfloat %bfloat, i256 %i256, {i8, i64} %struct, ptr byval([4 x i32]) %array,
    ptr byval([2 x i32]) align 4 "nvvm.grid_constant" %constant, i128 %i128, ptr %out) {
  %v0 = zext i1 %flag to i32
  call void @put(ptr %out, i32 0, i32 %v0)
  %v1 = sext i24 %i24 to i32
  call void @put(ptr %out, i32 1, i32 %v1)
  %v2 = trunc i48 %i48 to i32
  call void @put(ptr %out, i32 2, i32 %v2)
  %bit = extractelement <4 x i1> %bits, i32 3
  %v3 = zext i1 %bit to i32
  call void @put(ptr %out, i32 3, i32 %v3)
  %v4 = fptosi half %half to i32
  call void @put(ptr %out, i32 4, i32 %v4)
  %v5 = fptosi bfloat %bfloat to i32
  call void @put(ptr %out, i32 5, i32 %v5)
  %top = lshr i256 %i256, 200
  %v6 = trunc i256 %top to i32
  call void @put(ptr %out, i32 6, i32 %v6)
  %member = extractvalue {i8, i64} %struct, 1
  %v7 = trunc i64 %member to i32
  call void @put(ptr %out, i32 7, i32 %v7)
  %index = sub i32 %v1, 2
  %element = getelementptr i32, ptr %array, i32 %index
  %v8 = load i32, ptr %element
  call void @put(ptr %out, i32 8, i32 %v8)
  %v9 = call i32 @second(ptr %constant)
  call void @put(ptr %out, i32 9, i32 %v9)
  %high = lshr i128 %i128, 64
  %v10 = trunc i128 %high to i32
  call void @put(ptr %out, i32 10, i32 %v10)
  ; A grid constant is not copied to the stack.
  %is_copy = call i1 @llvm.nvvm.isspacep.local(ptr %constant)
  %v11 = select i1 %is_copy, i32 0, i32 1
  call void @put(ptr %out, i32 11, i32 %v11)
  ret void
}
