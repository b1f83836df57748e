"""Loading and launching, in the thread's CUDA context or else the first GPU's primary one."""

from __future__ import annotations

import ctypes
import itertools
import struct
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

from . import _native
from ._arguments import Packer
from ._compile import Artifact, Signature, _settings, convert_signature
from ._device import stream_handle
from ._errors import UsageError
from ._memory import Buffer
from ._native import Handle, Option, decode, encode, get, unsigned

Shape = int | Sequence[int]

_FIXED = (int, tuple)
_LAUNCH = struct.Struct("NP10IiPN")
_launch_packed = _native.library.nvvmify_kernel_launch_packed


def _extents(shape: Any) -> tuple[int, ...]:
    if type(shape) is int:
        return shape, 1, 1
    extents = tuple(shape) if hasattr(shape, "__len__") else (shape,)
    if not 1 <= len(extents) <= 3:
        raise UsageError(f"a shape has one to three extents, unlike {shape!r}")
    return extents + (1,) * (3 - len(extents))


def _pack_launch(
    grid: Shape,
    block: Shape,
    shared: int,
    stream: int,
    cluster: Shape | None,
    cooperative: bool,
    producers: Sequence[int | None],
) -> tuple[bytes, object]:
    """An nvvmify_launch, and the list that it points to."""
    shapes = _extents(grid) + _extents(block)
    shapes += (0, 0, 0) if cluster is None else _extents(cluster)
    # Both 0 and 1 stand for the default stream.
    others = []
    for each in producers:
        if each is not None and (each or 1) != (stream or 1) and each not in others:
            others.append(each)
    listed = (ctypes.c_void_p * len(others))(*others) if others else None
    after = ctypes.addressof(listed) if listed else 0, len(others)
    try:
        return _LAUNCH.pack(_LAUNCH.size, stream, *shapes, shared, cooperative, *after), listed
    except struct.error:
        raise UsageError(
            "grid, block, cluster and shared_memory take unsigned 32-bit integers"
        ) from None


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
        unknown = SimpleNamespace(size=0, pack=lambda arguments, stream: (b"", ()))
        self._packer = Packer(self.signature, info.device) if self.signature else unknown
        # What from_param gives is the cheapest thing for ctypes to pass.
        self._kernel = ctypes.c_void_p.from_param(handle.value)
        self._size = ctypes.c_size_t.from_param(self._packer.size)
        # Launches mostly repeat their settings, so the latest stay packed.
        self._latest: tuple[object, bytes, object] = (None, b"", None)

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
        data, producers = self._packer.pack(arguments, on)
        settings = (grid, block, shared_memory, on, cluster, cooperative, producers)
        latest, launch, listed = self._latest
        if type(grid) not in _FIXED or type(block) not in _FIXED or cluster is not None:
            launch, listed = _pack_launch(*settings)
        elif settings != latest:
            launch, listed = _pack_launch(*settings)
            self._latest = settings, launch, listed
        status = _launch_packed(self._kernel, launch, data, self._size)
        if status:
            raise _native.latest_error(status)

    def occupancy(self, block_size: int, shared_memory: int = 0) -> int:
        """How many such blocks one multiprocessor runs at once."""
        sizes = unsigned(block_size), unsigned(shared_memory)
        return int(get(ctypes.c_uint, "kernel_occupancy", self._handle, *sizes))

    def suggest_block_size(self, shared_memory: int = 0) -> int:
        """The block size that gives the highest occupancy."""
        size = unsigned(shared_memory)
        return int(get(ctypes.c_uint, "kernel_suggest_block_size", self._handle, size))


class Module:
    """Code on a GPU. Loading runs its constructors, and unloading its destructors."""

    handle: int
    """The CUmodule."""
    log: str
    """What the driver's compiler logged."""
    jit_seconds: float

    def __init__(self, code: Artifact | bytes | str, **options: Option) -> None:
        """Loads a cubin, PTX or a fatbin. Options are for the driver, and for adapting."""
        settings = _settings(options)
        if isinstance(code, Artifact):
            self._handle = Handle("module", "module_load", code._handle, *settings)
        else:
            data = code.encode() if isinstance(code, str) else memoryview(code).tobytes()
            size = _native.size(len(data))
            self._handle = Handle("module", "module_load_data", data, size, *settings)
        info = self._handle.info(_native.ModuleInfo)
        self.handle, self.log, self.jit_seconds = info.handle, decode(info.log), info.jit_seconds

    def kernel_names(self) -> list[str]:
        """Sorted. Drivers before CUDA 12.4 can't add to what an Artifact lists."""
        names = (
            get(ctypes.c_char_p, "module_get_kernel_name", self._handle, _native.size(index))
            for index in itertools.count()
        )
        return [decode(name) for name in itertools.takewhile(bool, names)]

    def kernel(self, name: str) -> Kernel:
        """The kernel that had this name in the input."""
        return Kernel(Handle("kernel", "module_get_kernel", self._handle, encode(name)))

    def settle(self) -> bool:
        """Waits for the compiles and timings that the launches since the last call ask for.

        Says whether their choices are made, or need more launches.
        """
        return bool(get(ctypes.c_int, "module_settle", self._handle))

    def adapt_report(self) -> str:
        """For people: the facts, variants and gains of the kernels that adapt."""
        return decode(get(ctypes.c_char_p, "module_get_adapt_report", self._handle))

    def variable(self, name: str) -> Buffer:
        """The memory of the global variable that had this name in the input."""
        handle = Handle("buffer", "module_get_global", self._handle, encode(name))
        return Buffer.__new__(Buffer)._adopt(handle)
