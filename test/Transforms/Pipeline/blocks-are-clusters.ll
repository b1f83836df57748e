; libNVVM has no annotation for this, and reads the attribute from CUDA 13 on.
; REQUIRES: cuda-13.2
; RUN: export CUDA_HOME=%deps/cuda-13.2
; RUN: %{both-readers}

; PTX-LABEL: .entry in_clusters(
; PTX-DAG: .blocksareclusters
; PTX-DAG: .reqntid 32, 1, 1
; PTX-DAG: .reqnctapercluster 2, 1, 1
define ptx_kernel void @in_clusters() "nvvm.blocksareclusters" "nvvm.reqntid"="32,1,1" "nvvm.cluster_dim"="2,1,1" {
  ret void
}
