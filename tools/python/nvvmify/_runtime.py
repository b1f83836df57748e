"""Loading and launching, in the thread's CUDA context or else the first GPU's primary one."""

from __future__ import annotations

import ctypes
import operator
import struct
from collections.abc import Sequence
from typing import Any

from . import _native
from ._arguments import ADDRESS_GETTERS, Packer, stream_handle
from ._compile import Artifact, Signature, convert_signature
from ._errors import UsageError
from ._native import Handle, Option, call, decode, encode

Shape = int | Sequence[int]

# nvvmify_launch, padded to its alignment.
_LAUNCH = struct.Struct("NP10Ii0P")
_launch_packed = _native.library.nvvmify_kernel_launch_packed


def select_device(ordinal: int) -> None:
    """Makes the primary context of a GPU current on this thread."""
    call("select_device", _unsigned(ordinal))


def synchronize() -> None:
    """Waits for all work in the current context, and raises an error if a kernel faulted."""
    call("synchronize")


def _unsigned(value: int) -> ctypes.c_uint:
    if not 0 <= value < 1 << 32:
        raise UsageError(f"{value} is out of range")
    return ctypes.c_uint(value)


def _extents(shape: Any) -> tuple[int, ...]:
    if type(shape) is int:
        return shape, 1, 1
    extents = tuple(shape) if hasattr(shape, "__len__") else (shape,)
    if not 1 <= len(extents) <= 3:
        raise UsageError(f"a shape has one to three extents, unlike {shape!r}")
    return extents + (1,) * (3 - len(extents))


def _pack_launch(
    grid: Shape, block: Shape, shared: int, stream: int, cluster: Shape | None, cooperative: bool
) -> bytes:
    shapes = _extents(grid) + _extents(block)
    shapes += (0, 0, 0) if cluster is None else _extents(cluster)
    try:
        return _LAUNCH.pack(_LAUNCH.size, stream, *shapes, shared, cooperative)
    except struct.error:
        raise UsageError(
            "grid, block, cluster and shared_memory take unsigned 32-bit integers"
        ) from None


class Buffer:
    """Device or managed memory. CuPy and PyTorch can view it as an array of bytes."""

    address: int
    """The CUdeviceptr."""
    size: int
    managed: bool

    def __init__(self, size: int, *, managed: bool = False) -> None:
        """Allocates memory, whose contents start undefined."""
        flags = _native.MANAGED if managed else 0
        self._adopt(Handle("buffer", "buffer_create", _native.size(size), flags))

    def _adopt(self, handle: Handle) -> Buffer:
        self._handle = handle
        info = handle.info(_native.BufferInfo)
        self.address, self.size, self.managed = info.address, info.size, bool(info.host_pointer)
        return self

    @classmethod
    def copy_of(cls, data: Any, *, managed: bool = False) -> Buffer:
        """A new buffer with a copy of bytes, an array.array or a NumPy array."""
        buffer = cls(memoryview(data).nbytes, managed=managed)
        buffer.write(data)
        return buffer

    def write(self, data: Any, offset: int = 0, *, stream: object = None) -> None:
        """Copies to the buffer after the stream's earlier work, and waits."""
        source = data if isinstance(data, bytes) else memoryview(data).tobytes()
        self._copy("buffer_write", offset, source, len(source), stream)

    def read(self, *, stream: object = None) -> bytes:
        """Copies from the buffer after the stream's earlier work."""
        target = ctypes.create_string_buffer(self.size)
        self._copy("buffer_read", 0, target, self.size, stream)
        return target.raw

    def _copy(self, function: str, offset: int, host: object, size: int, stream: object) -> None:
        on = ctypes.c_void_p(stream_handle(stream))
        call(function, self._handle, _native.size(offset), host, _native.size(size), on)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        data = (self.address, False)
        return {"version": 3, "shape": (self.size,), "typestr": "|u1", "data": data}


ADDRESS_GETTERS[Buffer] = operator.attrgetter("address")


class Kernel:
    """A kernel, from Module.kernel(). It keeps its module loaded. Sizes are in bytes."""

    handle: int
    """The CUfunction."""
    signature: Signature | None
    """None if there is no Artifact, and the driver is older than CUDA 12.4."""
    registers: int
    local_memory: int
    """Spills and the stack frame of one thread."""
    static_shared_memory: int
    constant_memory: int
    max_threads_per_block: int

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        info = handle.info(_native.KernelInfo)
        self.handle = info.handle
        self.signature = convert_signature(info.signature.contents) if info.signature else None
        self.registers = info.registers
        self.local_memory = info.local_memory
        self.static_shared_memory = info.static_shared_memory
        self.constant_memory = info.constant_memory
        self.max_threads_per_block = info.max_threads_per_block

        # With no signature, the library refuses each launch and says why.
        packer = Packer(self.signature) if self.signature else None
        self._pack = packer.pack if packer else lambda arguments: b""
        # What from_param gives is the cheapest thing for ctypes to pass.
        self._kernel = ctypes.c_void_p.from_param(handle._as_parameter_.value)
        self._size = ctypes.c_size_t.from_param(packer.size if packer else 0)
        # Launches mostly repeat their settings, so the latest stay packed.
        self._latest: tuple[object, bytes] = (None, b"")

    def launch(
        self,
        *arguments: object,
        grid: Shape = 1,
        block: Shape = 1,
        shared_memory: int = 0,
        stream: object = None,
        cluster: Shape | None = None,
        cooperative: bool = False,
    ) -> None:
        """Queues a launch, unless it contradicts the signature or a specialization."""
        on = stream if type(stream) is int else 0 if stream is None else stream_handle(stream)
        settings = (grid, block, shared_memory, on, cluster, cooperative)
        latest, launch = self._latest
        if type(grid) is not int or type(block) is not int or cluster is not None:
            launch = _pack_launch(*settings)
        elif settings != latest:
            launch = _pack_launch(*settings)
            self._latest = settings, launch
        status = _launch_packed(self._kernel, launch, self._pack(arguments), self._size)
        if status:
            raise _native.latest_error(status)

    def occupancy(self, block_size: int, shared_memory: int = 0) -> int:
        """How many such blocks one multiprocessor runs at once."""
        blocks = ctypes.c_uint()
        sizes = _unsigned(block_size), _unsigned(shared_memory)
        call("kernel_occupancy", self._handle, *sizes, ctypes.byref(blocks))
        return blocks.value


class Module:
    """Code on a GPU. Loading runs its constructors, and unloading its destructors."""

    handle: int
    """The CUmodule."""
    log: str
    """What the driver's compiler logged."""
    jit_seconds: float

    def __init__(self, code: Artifact | bytes | str, **options: Option) -> None:
        """Loads a cubin, PTX or a fatbin. Options are those of the driver's compiler."""
        settings = _native.settings(options)
        if isinstance(code, Artifact):
            self._handle = Handle("module", "module_load", code._handle, *settings)
        else:
            data = code.encode() if isinstance(code, str) else memoryview(code).tobytes()
            size = _native.size(len(data))
            self._handle = Handle("module", "module_load_data", data, size, *settings)
        info = self._handle.info(_native.ModuleInfo)
        self.handle, self.log, self.jit_seconds = info.handle, decode(info.log), info.jit_seconds

    def kernel(self, name: str) -> Kernel:
        """The kernel that had this name in the input."""
        return Kernel(Handle("kernel", "module_get_kernel", self._handle, encode(name)))

    def variable(self, name: str) -> Buffer:
        """The memory of the global variable that had this name in the input."""
        handle = Handle("buffer", "module_get_global", self._handle, encode(name))
        return Buffer.__new__(Buffer)._adopt(handle)
