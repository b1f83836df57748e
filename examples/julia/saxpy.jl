# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

include("NVVMify.jl")

thread() = ccall("llvm.nvvm.read.ptx.sreg.tid.x", llvmcall, Int32, ())
block() = ccall("llvm.nvvm.read.ptx.sreg.ctaid.x", llvmcall, Int32, ())
block_size() = ccall("llvm.nvvm.read.ptx.sreg.ntid.x", llvmcall, Int32, ())

# unsafe_load and unsafe_store! promise no alignment, so a GPU would move single bytes.
load(p::Ptr{T}, i) where {T} = Core.Intrinsics.pointerref(p, i, sizeof(T))
store!(p::Ptr{T}, x::T, i) where {T} = Core.Intrinsics.pointerset(p, x, i, sizeof(T))

function saxpy(n, a, x, y)
    i = Int(block()) * block_size() + thread() + 1
    if i <= n
        store!(y, muladd(a, load(x, i), load(y, i)), i)
    end
    return nothing
end

artifact = NVVMify.compile(saxpy, (Int64, Float32, Ptr{Float32}, Ptr{Float32}), ARGS...)
NVVMify.save(artifact, "saxpy.cubin")
