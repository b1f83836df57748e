"""Launches through nvvmify's own runtime, which is what adapts a kernel."""

import struct
from collections.abc import Callable, Sequence
from pathlib import Path

from launches import Buffer, Launch

# Launches that follow each other closely, as in the timing that comes after.
BATCH = 32


class Adaptive:
    def __init__(self, cubin: Path, cache: Path | None = None) -> None:
        """Without a folder for the cache, nothing is remembered."""
        import nvvmify

        self.module = nvvmify.Module(cubin.read_bytes(), cache=bool(cache), cache_dir=cache)

    def bind(self, launch: Launch, arguments: Sequence[bytes]) -> Callable[[], None]:
        """Returns a function that makes this launch."""
        kernel = self.module.kernel(launch.kernel)
        values = [
            struct.unpack("Q", data)[0] if isinstance(described, Buffer) else data
            for described, data in zip(launch.arguments, arguments, strict=True)
        ]
        shape = launch.grid, launch.block, launch.shared
        return lambda: kernel.launch(*values, grid=shape[0], block=shape[1], shared_memory=shape[2])

    def settled(self, launch: Launch, arguments: Sequence[bytes]) -> Callable[[], None]:
        """The same, once the variant is chosen."""
        start = self.bind(launch, arguments)
        while True:
            for _ in range(BATCH):
                start()
            if self.module.settle():
                return start
