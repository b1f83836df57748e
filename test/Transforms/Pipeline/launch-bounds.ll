; libNVVM ignores LLVM 22's attributes, or some of them, by version and reader.
; RUN: %{both-readers}
; RUN: %if cuda-12.4 %{ env CUDA_HOME=%deps/cuda-12.4 %ptx sm_90 %s | FileCheck %s --check-prefix=PTX %}

; PTX-LABEL: .entry most(
; PTX-NEXT: .maxntid 32, 2
; PTX-NEXT: .minnctapersm 3
; PTX-NEXT: .maxnreg 40
define ptx_kernel void @most() "nvvm.maxntid"="32,2" "nvvm.minctasm"="3" "nvvm.maxnreg"="40" {
  ret void
}

; ptxas refuses a limit beside an exact value.
; PTX-LABEL: .entry exact(
; PTX-NEXT: .reqntid 8, 4, 2
; PTX-NEXT: .explicitcluster
; PTX-NEXT: .reqnctapercluster 2, 2
define ptx_kernel void @exact() "nvvm.reqntid"="8,4,2" "nvvm.cluster_dim"="2,2"
    "nvvm.maxntid"="128" "nvvm.maxclusterrank"="8" {
  ret void
}

; PTX-LABEL: .entry rank(
; PTX-NEXT: .maxclusterrank 4
define ptx_kernel void @rank() "nvvm.maxclusterrank"="4" {
  ret void
}
