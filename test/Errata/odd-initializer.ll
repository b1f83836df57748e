; PTX has no such type.

; RUN: %show-ptx sm_90 %s
; RUN: %show-ptx sm_100 %s
; FAULT: .u24 odd

@odd = addrspace(1) global i24 5
