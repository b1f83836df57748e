; REQUIRES: gpu
; RUN: nvvmify compile %s -o %t.ptx
; DEFINE: %{run} = nvvmify run %t.ptx --attributes --jit=max-threads-per-block=64

; RUN: %{run} --kernel=free --jit=verbose --time 2>&1 | FileCheck %s --check-prefixes=LOG,LIMITED
; RUN: %{run} --kernel=bounded | FileCheck %s --check-prefix=OWN
; RUN: %{run} --kernel=bounded --jit=override-directives | FileCheck %s --check-prefix=LIMITED
; LOG:     Used {{[0-9]+}} registers
; LOG:     {{[1-9].*}} ms  the driver's compiler
; LIMITED: max threads per block: 64
; OWN:     max threads per block: 128

; The driver's cache keeps the code, with the flags that ptxas got.
; RUN: for pair in 'position-independent:-pic true' 'no-position-independent:-pic false' \
; RUN:     'opt-level=1:-O 1' 'line-info:-lineinfo' 'debug:-g -' 'max-registers=40:-maxrregcount 40' \
; RUN:     'min-blocks-per-sm=7:-minnctapersm 7'; do rm -rf %t.cache && \
; RUN:   env CUDA_CACHE_DISABLE=0 CUDA_CACHE_PATH=%t.cache %{run} --kernel=free --jit=${pair%%%%:*} && \
; RUN:   grep -rqa -e "${pair#*:}" %t.cache || exit 1; done

define ptx_kernel void @free() { ret void }
define ptx_kernel void @bounded() "nvvm.maxntid"="128" { ret void }
