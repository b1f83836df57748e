import ctypes
import sys

import nvvmify
from cuda.bindings import driver, nvvm


def theirs(function, *arguments):
    status, *results = function(*arguments)
    assert status == driver.CUresult.CUDA_SUCCESS, (function, arguments, status)
    return results[0]


def attribute(function, key, *arguments):
    """Older bindings know the key and can't read its value, so the driver is asked for them."""
    size = [4] if function is driver.cuMemRangeGetAttribute else []
    try:
        return int(theirs(function, *size, key, *arguments))
    except TypeError:
        print("the bindings can't read", key.name)
    value = ctypes.c_uint64()
    out, rest = ctypes.byref(value), map(ctypes.c_size_t, arguments)
    bare = getattr(ctypes.CDLL("libcuda.so.1"), function.__name__)
    if arguments:
        assert not bare(out, *map(ctypes.c_size_t, size), int(key), *rest)
    else:
        assert not bare(int(key), out, ctypes.byref(ctypes.c_size_t(4)))
    return ctypes.c_int(value.value).value if size else value.value


versions = nvvmify.ir_versions()
assert (*versions.ir, *versions.debug) == tuple(nvvm.ir_version())

Flags, TheirFlags = nvvmify.CoreDumpFlags, driver.CUCoredumpGenerationFlags
flags = Flags.SKIP_GLOBAL_MEMORY | Flags.SKIP_CONSTANT_MEMORY
nvvmify.enable_core_dump(sys.argv[1], flags)
setting = driver.CUcoredumpSettings.CU_COREDUMP_GENERATION_FLAGS
assert nvvmify.core_dump_flags() == flags | Flags.SKIP_ABORT
assert attribute(driver.cuCoredumpGetAttributeGlobal, setting) == flags | Flags.SKIP_ABORT
for name, flag in Flags.__members__.items():
    name = name.replace("CONSTANT", "CONSTBANK").replace("NON_RELOCATED", "NONRELOCATED_ELF")
    assert getattr(TheirFlags, "CU_COREDUMP_" + name) == flag

device = nvvmify.Device()
assert device.context == int(theirs(driver.cuCtxGetCurrent))
for key in driver.CUdevice_attribute:
    status, value = driver.cuDeviceGetAttribute(key, device.ordinal)
    assert status or device.attribute(key) == value, key

POINTER = {
    "device": "DEVICE_ORDINAL",
    "base": "RANGE_START_ADDR",
    "size": "RANGE_SIZE",
    "mapping_base": "MAPPING_BASE_ADDR",
    "mapping_size": "MAPPING_SIZE",
    "memory_block_id": "MEMORY_BLOCK_ID",
    "allows_hardware_decompression": "IS_HW_DECOMPRESS_CAPABLE",
}
first, plain, managed = (
    nvvmify.Buffer(512),
    nvvmify.Buffer(1000),
    nvvmify.Buffer(1 << 16, managed=True),
)
pinned = int(theirs(driver.cuMemAllocHost, 4096))
for kind, address in (
    ("device", plain.address),
    ("managed", managed.address),
    ("pinned_host", pinned),
):
    ours = nvvmify.PointerAttributes(address + 10)
    assert ours.kind == kind
    for field, name in POINTER.items():
        key = getattr(driver.CUpointer_attribute, "CU_POINTER_ATTRIBUTE_" + name)
        value = attribute(driver.cuPointerGetAttribute, key, address + 10)
        assert getattr(ours, field) == value, (kind, field, getattr(ours, field), value)
assert nvvmify.PointerAttributes(ctypes.addressof(ctypes.c_int())).kind == "unregistered"


def check_range(*expected):
    nvvmify.synchronize()
    assert managed.range_attributes() == expected, managed.range_attributes()
    for name in ("preferred_location", "last_prefetch_location"):
        keys = (f"CU_MEM_RANGE_ATTRIBUTE_{name.upper()}_{part}" for part in ("TYPE", "ID"))
        kind, number = (
            attribute(
                driver.cuMemRangeGetAttribute,
                getattr(driver.CUmem_range_attribute, key),
                managed.address,
                managed.size,
            )
            for key in keys
        )
        ours = getattr(managed, name)()
        assert ours == (("none", "device", "host")[kind], number), (name, ours, kind, number)


check_range(False, None, (), None)
managed.advise("set_preferred_location", "host")
managed.advise("set_accessed_by", 0)
managed.prefetch(0)
check_range(False, "host", (0,), 0)
assert managed.preferred_location().type == "host"
managed.advise("set_preferred_location", 0)
managed.advise("set_read_mostly")
managed.prefetch("host")
check_range(True, 0, (0,), "host")
assert managed.preferred_location() == ("device", 0)

stream, start, end = nvvmify.Stream(), nvvmify.Event(), nvvmify.Event()
start.record(stream)
plain.fill(3, stream=stream)
end.record(stream)
seconds = end.seconds_since(start)
assert abs(seconds * 1e3 - theirs(driver.cuEventElapsedTime, start.handle, end.handle)) < 1e-3
assert end.is_done() and stream.is_done() and plain.read() == bytes([3] * 1000)

ptx = ".version 8.0\n.target sm_75\n.address_size 64\n.visible .entry k() { %s; }"
assert nvvmify.linker_backend(linker="driver") == "driver"
cubin = nvvmify.link(ptx % "ret", linker="driver", verbose=True)
assert "registers" in cubin.linker_info_log and not cubin.linker_error_log
assert nvvmify.Module(cubin).kernel("k").suggest_block_size() > 0
try:
    nvvmify.link(ptx % "bogus", linker="driver")
    raise AssertionError("not refused")
except nvvmify.InputError as error:
    assert "bogus" in error.linker_error_log and "bogus" not in error.linker_info_log
