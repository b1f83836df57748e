import nvvmify

HEADER = ".version 8.0\n.target sm_90\n.address_size 64\n"


def refused(function, *arguments):
    try:
        function(*arguments)
        print("not refused")
    except nvvmify.Error as error:
        print(error)


# CHECK:      launch __nvvmify_init<<<1x1x1, 1x1x1
# CHECK-NEXT: error: the module has no kernel 'other'
# CHECK-NEXT:   hint: it has 'a.b'{{$}}
# CHECK-NEXT: error: the module has no variable 'other'
# CHECK:      launch __nvvmify_fini<<<1x1x1, 1x1x1
# CHECK-NEXT: unload
kernels = ["__nvvmify_init", "__nvvmify_fini", "_$a$2Eb"]
module = nvvmify.Module(HEADER + "".join(f".entry {name}() {{ ret; }}\n" for name in kernels))
refused(module.kernel, "other")
refused(module.variable, "other")
del module

# CHECK: error: kernel 'k' is specialized in a way that this nvvmify can't read
facts = b"v9:arg0=1"
variable = f".visible .global .align 1 .b8 __nvvmify_facts_k[10] = {{{str([*facts])[1:-1]}}};\n"
refused(nvvmify.Module(HEADER + variable + ".entry k() { ret; }\n").kernel, "k")

# CHECK: hint: the PTX, version 99.1, is newer than the driver, which supports CUDA 12.4;
# CHECK: hint: this GPU is sm_90; compile for that arch
refused(nvvmify.Module, HEADER.replace("8.0", "99.1"))
refused(nvvmify.Module, HEADER.replace("90", "121"))

# The driver gets no size, so it would read past the end of these.
# CHECK-NEXT: error: the cubin is cut short
# CHECK-NEXT: error: the cubin is cut short
# CHECK-NEXT: error: the fatbin is cut short
# CHECK-NEXT: error: a host object can't be loaded on a GPU
# CHECK:      error: only a cubin, a fatbin or PTX can be loaded on a GPU
ir = "define ptx_kernel void @k() { ret void }"
cubin = nvvmify.compile(ir).data
refused(nvvmify.Module, cubin[:10])
refused(nvvmify.Module, cubin[:-1])
refused(nvvmify.Module, b"\x50\xed\x55\xba\1\0\x10\0" + (100).to_bytes(8, "little"))
refused(nvvmify.Module, cubin[:18] + b"\x3e\0" + cubin[20:])
refused(nvvmify.Module, ir)
