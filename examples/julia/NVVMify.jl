# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"Compiles plain Julia functions into kernels, through nvvmify's C API."
module NVVMify

using InteractiveUtils: code_llvm

VERSION.major == 1 && VERSION.minor == 12 ||
    error("this recipe works with Julia 1.12, and this is $VERSION")

const lib = "libnvvmify.so.1"
const Handle = Ptr{Cvoid}

check(status) = status == 0 || error(unsafe_string(@ccall lib.nvvmify_error_message()::Cstring))

"Calls `nvvmify_<name>`, and throws if that fails."
macro call(name, arguments...)
    symbol = Symbol(:nvvmify_, name)
    esc(:(check(@ccall lib.$symbol($(arguments...))::Cint)))
end

ir_type(::Type{<:Ptr}) = "ptr"
ir_type(::Type{Bool}) = "i8"
ir_type(::Type{Float16}) = "half"
ir_type(::Type{Float32}) = "float"
ir_type(::Type{Float64}) = "double"
ir_type(T::Type{<:Base.BitInteger}) = "i$(8sizeof(T))"

"Julia's module for `f`, and a module with a kernel that calls it."
function modules(f, types)
    # A GPU has no tasks, and no collector to stop for.
    params = Base.CodegenParams(gcstack_arg=false, safepoint_on_entry=false)
    code = sprint(io -> code_llvm(io, f, types; raw=true, dump_module=true, params))
    code = replace(code, r"^target triple.*"m => "target triple = \"nvptx64-nvidia-cuda\"")
    entry = match(r"^define void (@\"?julia_[^(]+)"m, code)
    isnothing(entry) && error("a kernel must return nothing, and $f does not")
    list = join(("$(ir_type(T)) %a$i" for (i, T) in enumerate(types)), ", ")
    code, """
    declare void $(entry[1])($list)
    define ptx_kernel void @kernel($list) {
      call void $(entry[1])($list)
      ret void
    }"""
end

"Gives an artifact whose kernel is called `kernel`. Options are as in \"arch=sm_90\"."
function compile(f, types, options::String...)
    code, kernel = modules(f, types)
    program, artifact = Ref{Handle}(), Ref{Handle}()
    @call program_create String[options...]::Ptr{Cstring} length(options)::Csize_t program::Ref{Handle}
    try
        # Julia's module is lazy, which leaves out its entry point for the host.
        for (name, text, is_lazy) in (("kernel", kernel, false), (string(f), code, true))
            @call program_add program[]::Handle name::Cstring text::Ptr{UInt8} sizeof(text)::Csize_t "ir"::Cstring is_lazy::Cuint
        end
        @call program_compile program[]::Handle "cubin"::Cstring artifact::Ref{Handle}
    finally
        @call program_destroy program[]::Handle
    end
    artifact[]
end

save(artifact, path) = @call artifact_save artifact::Handle path::Cstring

end
