; RUN: %pass(copy-available-functions) %s | FileCheck %s

; CHECK: declare void @lent(ptr)
define available_externally void @lent(ptr %p) {
  store volatile ptr @lent, ptr %p
  ret void
}

; CHECK:      define void @user(
; CHECK-NEXT:   call void @lent_copy(ptr @lent)
define void @user() {
  call void @lent(ptr @lent)
  ret void
}

; CHECK:      define internal void @lent_copy(
; CHECK-NEXT:   store volatile ptr @lent,
