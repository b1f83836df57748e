"""What the scripts in this folder share."""

import os
import re
import time
from pathlib import Path

import nvvmify

INPUTS = Path(__file__).parents[2] / "Inputs"
UNCACHED = {"arch": "sm_90", "cache": False}

# One takes NVRTC minutes. The other's values form a cycle, on which libNVVM never ends.
CYCLE = (
    (INPUTS / "nvvm-header.ll").read_text()
    + """
!nvvm.annotations = !{!1}
!1 = !{void (i32*)* @k, !"kernel", i32 1}
define void @k(i32* %p) {
  %s = add i32 %r, 1
  %r = add i32 %s, 1
  store i32 %r, i32* %p
  ret void
}"""
)
SLOW = {"nvrtc": (INPUTS / "slow.cu", {}), "libnvvm": (CYCLE, {"raw": True})}


def compile_slowly(which, **options):
    source, more = SLOW[which]
    return nvvmify.compile(source, **UNCACHED, **more, **options)


def compiles_right(value, **options):
    ir = f"define ptx_kernel void @k(ptr %p) {{ store i32 {value}, ptr %p  ret void }}"
    return b" %d;" % value in nvvmify.compile(ir, emit="ptx", **UNCACHED, **options).data


def read(path):
    try:
        return Path(path).read_text()
    except (FileNotFoundError, ProcessLookupError):
        return ""


def children(process="self"):
    return [
        int(c)
        for t in Path(f"/proc/{process}/task").iterdir()
        for c in read(t / "children").split()
    ]


def helpers(process="self"):
    tasks = Path(f"/proc/{process}/task").glob("*")
    return [task for task in tasks if read(task / "comm") == "nvvmify-helper\n"]


def state(folder):
    """As in "R" or "Z", or "" for one that is gone; and the processor's ticks that it has had."""
    fields = re.sub(r".*\) ", "", read(f"{folder}/stat")).split()
    return (fields[0], int(fields[11])) if fields else ("", 0)


def has_ended(process):
    return state(f"/proc/{process}")[0] in ("", "Z")


def is_compiling(process="self"):
    """Whether it, or a child of it, is at work on a compile, and for half a second already."""
    threads = [task for each in [process, *children(process)] for task in helpers(each)]
    return any(
        letter == "R" and ticks > os.sysconf("SC_CLK_TCK") / 2
        for letter, ticks in map(state, threads)
    )


def wait_until(condition, *arguments):
    limit = time.monotonic() + 60
    while not condition(*arguments):
        assert time.monotonic() < limit, f"{condition.__name__} never came true"
        time.sleep(0.01)
