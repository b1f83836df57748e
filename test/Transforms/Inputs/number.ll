; Test numbers: random ones of every length, and those near a power of two, each
; also negated.

@state = internal global i64 1

define internal i64 @random() {
  %old = load i64, ptr @state
  %new = add i64 %old, u0x9E3779B97F4A7C15
  store i64 %new, ptr @state
  %a = lshr i64 %new, 30
  %b = xor i64 %new, %a
  %c = mul i64 %b, u0xBF58476D1CE4E5B9
  %d = lshr i64 %c, 27
  %e = xor i64 %c, %d
  ret i64 %e
}

define i64 @number() {
  %choices = call i64 @random()
  %bits = call i64 @random()
  %length = lshr i64 %choices, 58
  %any = lshr i64 %bits, %length
  %power = shl i64 1, %length
  %offset = ashr i64 %bits, 62
  %near = add i64 %power, %offset
  %kind = trunc i64 %choices to i1
  %magnitude = select i1 %kind, i64 %any, i64 %near
  %negated = sub i64 0, %magnitude
  %byte = trunc i64 %choices to i8
  %sign = icmp slt i8 %byte, 0
  %result = select i1 %sign, i64 %negated, i64 %magnitude
  ret i64 %result
}

; For llvm.nvvm.mulhi.ui on the host.
define i32 @mulhi(i32 %x, i32 %y) {
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %product = mul i64 %a, %b
  %high = lshr i64 %product, 32
  %result = trunc i64 %high to i32
  ret i32 %result
}
