"""swap.py OLD NEW: a toolkit changes under a host that lives on."""

import os
import re
import shutil
import sys
from pathlib import Path

import nvvmify

old, new = sys.argv[1:]


def release(value, **options):
    ir = f"define ptx_kernel void @k(ptr %p) {{ store i32 {value}, ptr %p  ret void }}"
    options = {"cuda_path": "cuda", "cache_dir": "cache", **options}
    ptx = nvvmify.compile(ir, arch="sm_90", emit="ptx", **options)
    return re.search(r"release ([\d.]+)", ptx.data.decode())[1] + "-hit" * ptx.from_cache


def show(what, value):
    """In the process, which keeps to what it has loaded; in a worker; after a new search."""
    print(what, release(value), release(value, isolate=True), release(-value, site_packages=what))


def point(link, target):
    os.symlink(target, "next")
    os.replace("next", link)


def library(toolkit):
    return next(Path(toolkit).glob("nvvm/lib64/libnvvm.so.4*")).resolve()


# CHECK:      first 12.4 12.4 12.4
# CHECK-NEXT: link moved 12.4-hit 13.2 13.2
# CHECK-NEXT: new input 12.4 13.2 13.2
# CHECK-NEXT: link back 12.4-hit 12.4 12.4
# CHECK-NEXT: old input 12.4-hit 12.4-hit 12.4-hit
point("cuda", old)
show("first", 1)
point("cuda", new)
show("link moved", 1)
show("new input", 2)
point("cuda", old)
show("link back", 2)
show("old input", 1)

# An installer replaces a file, whose name the loader knows already.
# CHECK-NEXT: copy 12.4 12.4 12.4
# CHECK-NEXT: replaced 12.4-hit 13.2 13.2
# CHECK-NEXT: again 12.4-hit 13.2-hit 13.2-hit
shutil.copytree(f"{new}/nvvm/libdevice", "own/nvvm/libdevice")
os.mkdir("own/lib")
point("cuda", "own")
for what, toolkit in (("copy", old), ("replaced", new)):
    shutil.copy(library(toolkit), "next")
    os.replace("next", "own/lib/libnvvm.so.4")
    show(what, 3)
show("again", 3)

# Only a new worker finds a newer file beside the old, and its result is not kept as the old one's.
# CHECK-NEXT: beside 12.4
# CHECK-NEXT: removed 13.2
os.symlink(library(old), "own/lib/libnvvm.so.5")
os.environ["FOR_A_NEW_WORKER"] = "1"
print("beside", release(4, isolate=True))
os.remove("own/lib/libnvvm.so.5")
print("removed", release(4, isolate=True))
