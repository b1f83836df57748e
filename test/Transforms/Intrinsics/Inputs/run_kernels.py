"""Runs each kernel of the given modules by every route, against its model in models.py."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import models
import nvvmify

NARROW = b'target datalayout = "e-p3:32:32-p6:32:32-p7:32:32-i64:64-i128:128-v16:16-v32:32"\n'


def modern(source, **options):
    """PTX from libNVVM's modern reader runs on Hopper, as long as Hopper has its instructions."""
    ptx = nvvmify.compile(source, emit="ptx", arch="sm_100", **options).data
    return nvvmify.link(ptx.replace(b".target sm_100", b".target sm_90"))


ROUTES = {
    "legacy": nvvmify.compile,
    "legacy -O0": lambda source: nvvmify.compile(source, opt_level=0),
    "legacy LTO": lambda source: nvvmify.compile(source, lto=True),
    "modern": modern,
    "modern -O0": lambda source: modern(source, opt_level=0),
}


def check(path, pool):
    source = path.read_bytes()
    builds = {route: pool.submit(build, source) for route, build in ROUTES.items()}
    if path.suffix == ".ll":
        builds["32-bit shared pointers"] = pool.submit(nvvmify.compile, NARROW + source)
    for name in builds["legacy"].result().kernels:
        for route, build in builds.items():
            kernel = nvvmify.Module(build.result()).kernel(name)
            got, expected = getattr(models, name)(kernel, random.Random(name))
            if got == expected:
                print(f"right: {name}, {route}")
            else:
                print(f"WRONG: {name}, {route}\n  got      {got}\n  expected {expected}")


with ThreadPoolExecutor() as pool:
    for argument in sys.argv[1:]:
        check(Path(argument), pool)
