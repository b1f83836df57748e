#!/usr/bin/env python3
"""Times a launch from Python beside cuda.core's. Needs a GPU, cuda.core and PyTorch.

Both launch the same cubin on the same stream. cuda.core gets its best case: a LaunchConfig and
typed scalars that are made once. Batches alternate, and never fill the driver's queue.
"""

import ctypes
import importlib
import statistics
import time
from collections.abc import Callable

import nvvmify

BATCHES, BATCH_SIZE = 501, 200
KERNEL = "define ptx_kernel void @saxpy(i32 %n, float %a, ptr %x, ptr %y) { ret void }"


def time_batch(launch: Callable[[], None]) -> float:
    """Microseconds for each launch of a batch."""
    nvvmify.synchronize()
    start = time.perf_counter()
    for _ in range(BATCH_SIZE):
        launch()
    return (time.perf_counter() - start) * 1e6 / BATCH_SIZE


def main() -> None:
    core = importlib.import_module("cuda.core")
    torch = importlib.import_module("torch")
    device = core.Device()
    device.set_current()
    stream = device.create_stream()
    on = int(stream.handle)

    cubin = nvvmify.compile(KERNEL)
    ours = nvvmify.Module(cubin).kernel("saxpy")
    theirs = core.ObjectCode.from_cubin(cubin.data).get_kernel("saxpy")
    config = core.LaunchConfig(grid=1, block=32)
    n, a = ctypes.c_int32(1), ctypes.c_float(2)
    x, y = torch.zeros(1, device="cuda"), torch.zeros(1, device="cuda")
    px, py = x.data_ptr(), y.data_ptr()

    cases: dict[str, tuple[Callable[[], None], Callable[[], None]]] = {
        "addresses": (
            lambda: core.launch(stream, config, theirs, n, a, px, py),
            lambda: ours.launch(1, 2.0, px, py, grid=1, block=32, stream=on),
        ),
        "tensors": (
            lambda: core.launch(stream, config, theirs, n, a, x.data_ptr(), y.data_ptr()),
            lambda: ours.launch(1, 2.0, x, y, grid=1, block=32, stream=on),
        ),
    }
    print(f"{device.name}, cuda.core {core.__version__}")
    print(f"medians of {BATCHES} batches of {BATCH_SIZE}")
    for name, launches in cases.items():
        rounds = [[time_batch(launch) for launch in launches] for _ in range(BATCHES)]
        peer, own = map(statistics.median, zip(*rounds, strict=True))
        print(f"{name:10} cuda.core {peer:.3f} us  nvvmify {own:.3f} us  ratio {own / peer:.3f}")


if __name__ == "__main__":
    main()
