; prmt, for the two selectors that fill bytes or halfwords with their signs.
define i32 @signs(i32 %word, i32 %unused, i32 %selector) {
  %bytes = bitcast i32 %word to <4 x i8>
  %of_bytes = ashr <4 x i8> %bytes, splat (i8 7)
  %narrow = bitcast <4 x i8> %of_bytes to i32
  %halves = bitcast i32 %word to <2 x i16>
  %of_halves = ashr <2 x i16> %halves, splat (i16 15)
  %wide = bitcast <2 x i16> %of_halves to i32
  %is_narrow = icmp eq i32 %selector, u0xba98
  %result = select i1 %is_narrow, i32 %narrow, i32 %wide
  ret i32 %result
}
