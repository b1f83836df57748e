"""Launches through nvvmify's own runtime, which is what adapts a kernel."""

from collections.abc import Callable, Sequence
from pathlib import Path

from launches import Launch

# Launches that follow each other closely, as in the timing that comes after.
BATCH = 32


class Adaptive:
    def __init__(self, cubin: Path, cache: Path | None = None) -> None:
        """Without a folder for the cache, nothing is remembered."""
        import nvvmify

        self.module = nvvmify.Module(cubin.read_bytes(), cache=bool(cache), cache_dir=cache)

    def bind(self, launch: Launch, arguments: Sequence[bytes]) -> Callable[[], None]:
        """Returns a function that makes this launch."""
        from nvvmify import _native, _runtime

        # Packing each launch anew would take Python longer than some of the kernels run.
        kernel, data = self.module.kernel(launch.kernel), b""
        for parameter, value in zip(kernel.signature.parameters, arguments, strict=True):
            data = data.ljust(parameter.offset, b"\0") + value
        shape, _ = _runtime._pack_launch(
            launch.grid, launch.block, launch.shared, 0, None, False, ()
        )
        size = _native.size(len(data))
        return lambda: _native.call("kernel_launch_packed", kernel._handle, shape, data, size)

    def settled(self, launch: Launch, arguments: Sequence[bytes]) -> Callable[[], None]:
        """The same, once the variant is chosen."""
        start = self.bind(launch, arguments)
        while True:
            for _ in range(BATCH):
                start()
            if self.module.settle():
                return start
