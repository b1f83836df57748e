; The pass leaves the legal module, as the command would write it.
; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: %opt -passes='nvvmify<arch=sm_90>' -S %s -o plugin.ll
; RUN: FileCheck %s < plugin.ll
; RUN: nvvmify compile %s --arch=sm_90 -o - --emit=llvm | diff - plugin.ll
; CHECK:     call float @__nv_fmodf
; CHECK:     !nvvmir.version

; A single pass does its own job and no other.
; RUN: %opt -passes='nvvmify-lower-math<arch=sm_90>' -S %s | FileCheck %s --check-prefix=ONE
; ONE:       call float @__nv_fmodf
; ONE-NOT:   !nvvmir.version

; Every pass has a name, and all in a row are the pipeline.
; RUN: passes=$(sed -n 's/^NVVMIFY_PASS("\([^"]*\)".*/nvvmify-\1<arch=sm_90>/p' \
; RUN:   %root/lib/Transforms/Passes.def | paste -sd,)
; RUN: %opt -passes="$passes" -verify-each -S %s | diff - plugin.ll
; RUN: %opt -passes='nvvmify<arch=sm_90;fma>,nvvmify-check<arch=90>' -print-pipeline-passes \
; RUN:   -disable-output %s | grep -F 'nvvmify<arch=sm_90;fma>,nvvmify-check<arch=90>'

; Parameters are the command's options, and can name an output.
; RUN: %opt -passes='nvvmify<arch=sm_80;ftz;emit=ptx;output=->' -disable-output %s \
; RUN:   | FileCheck %s --check-prefix=PTX
; PTX: .target sm_80
; PTX: add{{.*}}.ftz.f32
; RUN: for kind in bc ptx ltoir cubin; do \
; RUN:   %opt -passes="nvvmify<arch=sm_90;output=plugin.$kind>" -S %s | diff - plugin.ll && \
; RUN:   nvvmify compile %s --arch=sm_90 -o command.$kind && cmp plugin.$kind command.$kind \
; RUN:   || exit 1; done

; DEFINE: %{bad} = sh -c 'opt -load-pass-plugin=%plugin -disable-output %s -passes="$0" 2>&1; test $? = 1'
; RUN: (%{bad} 'nvvmify<arc=sm_90>'                        && \
; RUN:  %{bad} 'nvvmify-check<arch=sm_9>'                  && \
; RUN:  %{bad} 'nvvmify<arch=sm_80;arch=sm_90>'            && \
; RUN:  %{bad} 'nvvmify<arch=sm_90;opt-level=4>'           && \
; RUN:  %{bad} 'nvvmify<arch=sm_90;raw>'                   && \
; RUN:  %{bad} 'nvvmify<arch=sm_90'                        && \
; RUN:  %{bad} 'nvvmify<arch=sm_90;emit=ptx>'              && \
; RUN:  %{bad} 'nvvmify<arch=sm_90;emit=sass;output=x>'    && \
; RUN:  %{bad} 'nvvmify<arch=sm_90;output=no/such.ptx>'    && \
; RUN:  %{bad} 'nvvmify-check<arch=sm_90;output=x>'        && \
; RUN:  %{bad} 'nvvmify-nothing') | FileCheck %s --check-prefix=BAD --implicit-check-not=error
; BAD:      error: unknown option 'arc'
; BAD-NEXT:   hint: did you mean 'arch'?
; BAD:      error: option 'arch': {{.*}}'sm_9'
; BAD:      error: a module is legal for one architecture
; BAD:      error: option 'opt-level' must be 0 to 3
; BAD:      error: option 'raw' skips the passes
; BAD:      error: 'nvvmify<arch=sm_90' lacks its '>'
; BAD:      error: 'emit' needs a file to write
; BAD:      error: unknown kind of output 'sass'
; BAD:      error: can't write 'no/such.ptx'
; BAD:      error: a single pass writes no file
; BAD:      unknown pass name 'nvvmify-nothing'

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %p, float %a, float %b) {
  %r = frem float %a, %b
  %s = fadd float %r, %a
  store float %s, ptr %p
  ret void
}
