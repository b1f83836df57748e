"""Launches as its arguments say, after loading with the options among them."""

import sys
import time
from pathlib import Path

import nvvmify

options = dict(word.split("=") for word in sys.argv[1:] if "=" in word)
module = nvvmify.Module(Path("kernels.ptx").read_text(), cache_dir="cache", **options)
a, b = nvvmify.Buffer(64), nvvmify.Buffer(64)


def launch(out=a, source=b, n=1000, **settings):
    module.kernel("twice").launch(out, source, n, 0, grid=1003, block=64, **settings)


def settle():
    launch()
    while not module.settle():
        launch()


def background():
    while "now at" not in module.adapt_report():
        launch()
        time.sleep(0.01)


def misses():
    launch(n=999)
    launch(source=a.slice(32, 32))
    launch(source=a.address + a.size + (1 << 40), out=1 << 41)
    launch(stream=99)
    launch(cooperative=True)


def pool():
    """The kernel reaches 4000 bytes from each pointer."""
    arena = nvvmify.Buffer(8000)
    for offset in (4000, 4000, 3984):
        print(f"== at {offset}")
        launch(arena.slice(0, 16), arena.slice(offset, 16))
        launch(arena.slice(offset, 16), arena.slice(0, 16))


def report():
    print(module.adapt_report())


for word in sys.argv[1:]:
    if "=" not in word:
        print(f"== {word}")
        globals()[word]()
