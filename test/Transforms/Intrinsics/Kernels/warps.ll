; RUN: %{check-ptx}

; Writes column %lane of a row of 32 words.
define internal void @put(ptr %out, i32 %row, i32 %word) alwaysinline {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %to = getelementptr [32 x i32], ptr %out, i32 %row, i32 %lane
  store i32 %word, ptr %to
  ret void
}

define internal i32 @get(ptr %in, i32 %row) alwaysinline {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr [32 x i32], ptr %in, i32 %row, i32 %lane
  %word = load i32, ptr %from
  ret i32 %word
}

; CHECK-LABEL: .entry reductions(
; CHECK: redux.sync.add.s32
; CHECK: redux.sync.min.s32
; CHECK: redux.sync.max.s32
; CHECK: redux.sync.min.u32
; CHECK: redux.sync.max.u32
; CHECK: redux.sync.and.b32
; CHECK: redux.sync.or.b32
; CHECK: redux.sync.xor.b32
define ptx_kernel void @reductions(ptr %out, ptr %in) {
  %x = call i32 @get(ptr %in, i32 0)
  %add = call i32 @llvm.nvvm.redux.sync.add(i32 %x, i32 -1)
  call void @put(ptr %out, i32 0, i32 %add)
  %min = call i32 @llvm.nvvm.redux.sync.min(i32 %x, i32 -1)
  call void @put(ptr %out, i32 1, i32 %min)
  %max = call i32 @llvm.nvvm.redux.sync.max(i32 %x, i32 -1)
  call void @put(ptr %out, i32 2, i32 %max)
  %umin = call i32 @llvm.nvvm.redux.sync.umin(i32 %x, i32 -1)
  call void @put(ptr %out, i32 3, i32 %umin)
  %umax = call i32 @llvm.nvvm.redux.sync.umax(i32 %x, i32 -1)
  call void @put(ptr %out, i32 4, i32 %umax)
  %and = call i32 @llvm.nvvm.redux.sync.and(i32 %x, i32 -1)
  call void @put(ptr %out, i32 5, i32 %and)
  %or = call i32 @llvm.nvvm.redux.sync.or(i32 %x, i32 -1)
  call void @put(ptr %out, i32 6, i32 %or)
  %xor = call i32 @llvm.nvvm.redux.sync.xor(i32 %x, i32 -1)
  call void @put(ptr %out, i32 7, i32 %xor)
  ret void
}

; The lanes with odd words and those with even ones each sum their own.
; CHECK-LABEL: .entry divergent_sums(
; CHECK-COUNT-2: redux.sync.add.s32
define ptx_kernel void @divergent_sums(ptr %out, ptr %in) {
  %x = call i32 @get(ptr %in, i32 0)
  %is.odd = trunc i32 %x to i1
  %odd.lanes = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %is.odd)
  br i1 %is.odd, label %odd, label %even
odd:
  %odd.sum = call i32 @llvm.nvvm.redux.sync.add(i32 %x, i32 %odd.lanes)
  call void @put(ptr %out, i32 0, i32 %odd.sum)
  ret void
even:
  %even.lanes = xor i32 %odd.lanes, -1
  %even.sum = call i32 @llvm.nvvm.redux.sync.add(i32 %x, i32 %even.lanes)
  %doubled = shl i32 %even.sum, 1
  call void @put(ptr %out, i32 0, i32 %doubled)
  ret void
}

; CHECK-LABEL: .entry lanes(
; CHECK-DAG: shfl.sync.down.b32 %__r{{[0-9]+}}|%__p
; CHECK-DAG: match.all.sync.b32
; CHECK-DAG: elect.sync
; CHECK-DAG: %lanemask_lt
; CHECK-DAG: activemask.b32
define ptx_kernel void @lanes(ptr %out, ptr %in) {
  %active = call i32 @llvm.nvvm.activemask()
  %x = call i32 @get(ptr %in, i32 0)
  %shuffle = call { i32, i1 } @llvm.nvvm.shfl.sync.down.i32p(i32 -1, i32 %x, i32 5, i32 31)
  %moved = extractvalue { i32, i1 } %shuffle, 0
  %valid = extractvalue { i32, i1 } %shuffle, 1
  %shuffled = select i1 %valid, i32 %moved, i32 0
  %match = call { i32, i1 } @llvm.nvvm.match.all.sync.i32p(i32 -1, i32 %x)
  %matching = extractvalue { i32, i1 } %match, 0
  %election = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %elected = extractvalue { i32, i1 } %election, 1
  %leaders = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %elected)
  %count = call i32 @llvm.ctpop.i32(i32 %leaders)
  %below = call i32 @llvm.nvvm.read.ptx.sreg.lanemask.lt()
  call void @put(ptr %out, i32 0, i32 %shuffled)
  call void @put(ptr %out, i32 1, i32 %matching)
  call void @put(ptr %out, i32 2, i32 %count)
  call void @put(ptr %out, i32 3, i32 %below)
  call void @put(ptr %out, i32 4, i32 %active)
  ret void
}
