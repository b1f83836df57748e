; On the route gpu+sm75, the word at byte 100 is 0003fffc, and not fff8fffc.

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@g205633_8 = internal global [4 x <1 x i192>] [<1 x i192> splat (i192 -1964044901048661599085310983263197202558020561988225945685), <1 x i192> splat (i192 -1553517497869915658615720424718288313045690100176420648802), <1 x i192> splat (i192 17), <1 x i192> splat (i192 55)]
@g205633_9 = internal addrspace(1) constant [4 x <12 x i16>] [<12 x i16> <i16 -6155, i16 -31227, i16 32767, i16 32767, i16 -32768, i16 22803, i16 2048, i16 -32768, i16 -7, i16 1, i16 3021, i16 -15>, <12 x i16> <i16 -6252, i16 -32768, i16 778, i16 1, i16 31008, i16 0, i16 513, i16 -3468, i16 32767, i16 -1024, i16 9, i16 -25331>, <12 x i16> <i16 1, i16 -15, i16 -18886, i16 -64, i16 3834, i16 -23473, i16 -32768, i16 7, i16 512, i16 9593, i16 -127, i16 -2050>, <12 x i16> <i16 4642, i16 -4, i16 32767, i16 -32767, i16 2048, i16 0, i16 -26481, i16 -32768, i16 128, i16 2, i16 -10264, i16 -32767>]

define dso_local ptx_kernel void @k205633(ptr %out, ptr %in) {
bb:
  %i = getelementptr inbounds i32, ptr %in, i32 24
  %i1 = load i32, ptr %i, align 4
  %i2 = urem i32 %i1, 4
  %i3 = getelementptr inbounds [4 x <1 x i192>], ptr @g205633_8, i32 0, i32 %i2
  %i4 = load <1 x i192>, ptr %i3, align 32
  %i5 = bitcast <1 x i192> %i4 to <12 x i16>
  %i6 = getelementptr inbounds i32, ptr %in, i32 2
  %i7 = load i32, ptr %i6, align 4
  %i8 = urem i32 %i7, 4
  %i9 = getelementptr inbounds [4 x <12 x i16>], ptr addrspace(1) @g205633_9, i32 0, i32 %i8
  %i10 = load <12 x i16>, ptr addrspace(1) %i9, align 32
  %i11 = icmp eq <12 x i16> %i5, zeroinitializer
  %i12 = icmp eq <12 x i16> %i10, splat (i16 -32768)
  %i13 = icmp eq <12 x i16> %i5, splat (i16 -1)
  %i14 = and <12 x i1> %i12, %i13
  %i15 = or <12 x i1> %i11, %i14
  %i16 = select <12 x i1> %i15, <12 x i16> splat (i16 1), <12 x i16> %i5
  %i17 = sdiv <12 x i16> %i10, %i16
  %i18 = getelementptr inbounds i8, ptr %out, i32 96
  store <12 x i16> %i17, ptr %i18, align 16
  ret void
}
