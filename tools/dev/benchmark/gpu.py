"""The little of the CUDA driver that the benchmark needs.

It goes around nvvmify's own runtime, so that every compiler's cubin is loaded and launched alike.
"""

import ctypes
import struct
from collections.abc import Callable, Sequence
from ctypes import byref, c_char_p, c_float, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path

from launches import Shape

FUNCTION_MAX_DYNAMIC_SHARED_BYTES = 8
FUNCTION_REGISTERS = 4


class GPUError(Exception):
    pass


class GPU:
    def __init__(self) -> None:
        try:
            self.driver = ctypes.CDLL("libcuda.so.1")
        except OSError as error:
            raise GPUError(f"no CUDA driver: {error}") from None
        self.call("cuInit", 0)
        context, name = c_void_p(), ctypes.create_string_buffer(256)
        self.call("cuDevicePrimaryCtxRetain", byref(context), 0)
        self.call("cuCtxSetCurrent", context)
        self.call("cuDeviceGetName", name, len(name), 0)
        self.name = name.value.decode()
        self.events = c_void_p(), c_void_p()
        for event in self.events:
            self.call("cuEventCreate", byref(event), 0)

    def call(self, name: str, *arguments: object) -> None:
        if status := getattr(self.driver, name)(*arguments):
            text = c_char_p()
            self.driver.cuGetErrorName(status, byref(text))
            raise GPUError(f"{name}: {text.value.decode() if text.value else status}")

    def load(self, cubin: Path) -> c_void_p:
        module = c_void_p()
        self.call("cuModuleLoadData", byref(module), cubin.read_bytes())
        return module

    def function(self, module: c_void_p, name: str) -> c_void_p:
        function = c_void_p()
        self.call("cuModuleGetFunction", byref(function), module, name.encode())
        return function

    def registers(self, function: c_void_p) -> int:
        count = c_int()
        self.call("cuFuncGetAttribute", byref(count), FUNCTION_REGISTERS, function)
        return count.value

    def allocate(self, size: int) -> int:
        address = c_uint64()
        self.call("cuMemAlloc_v2", byref(address), c_size_t(size))
        return address.value

    def free(self, address: int) -> None:
        self.call("cuMemFree_v2", c_uint64(address))

    def set_bytes(self, address: int, value: int, size: int) -> None:
        self.call("cuMemsetD8_v2", c_uint64(address), value, c_size_t(size))

    def copy(self, target: int, source: int, size: int) -> None:
        self.call("cuMemcpyDtoD_v2", c_uint64(target), c_uint64(source), c_size_t(size))

    def read_doubles(self, address: int, count: int) -> tuple[float, ...]:
        data = ctypes.create_string_buffer(8 * count)
        self.call("cuMemcpyDtoH_v2", data, c_uint64(address), c_size_t(len(data)))
        return struct.unpack(f"{count}d", data.raw)

    def bind(
        self, function: c_void_p, grid: Shape, block: Shape, shared: int, arguments: Sequence[bytes]
    ) -> Callable[[], None]:
        """Returns a function that makes this launch."""
        self.call("cuFuncSetAttribute", function, FUNCTION_MAX_DYNAMIC_SHARED_BYTES, shared)
        pointers = (c_char_p * len(arguments))(*arguments)
        return lambda: self.call(
            "cuLaunchKernel", function, *grid, *block, shared, None, pointers, None
        )

    def time(self, launch: Callable[[], None], repeats: int) -> float:
        """The seconds of one launch. An untimed one goes first, to keep the queue from draining."""
        start, end = self.events
        launch()
        self.call("cuEventRecord", start, None)
        for _ in range(repeats):
            launch()
        self.call("cuEventRecord", end, None)
        self.call("cuEventSynchronize", end)
        milliseconds = c_float()
        self.call("cuEventElapsedTime", byref(milliseconds), start, end)
        return milliseconds.value / 1000 / repeats
