"""Tries the cache on disk with damage, a size limit, or `kills SECONDS`, in this folder."""

import json
import os
import random
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

scenario = sys.argv[1]
entries = Path(scenario, "v1")


def write_module(number, padding=0):
    path = Path(f"{scenario}{number}.ll")
    path.write_text(f"""target triple = "nvptx64-nvidia-cuda"
        @text = addrspace(1) global [{padding + 1} x i8] c"{"x" * (padding + 1)}"
        define ptx_kernel void @k(ptr %p) {{
          store i32 {number}, ptr %p
          ret void
        }}""")
    return path


def command(module, output, *options):
    cache = f"--cache-dir={scenario}"
    return ["nvvmify", "compile", module, "--arch=sm_90", cache, "-o", output, *options]


def compile_module(module, *options, **how):
    """Gives the output, and whether it came from the cache."""
    done = subprocess.run(
        command(module, "-", "--report=/dev/stderr", *options),
        capture_output=True,
        check=True,
        **how,
    )
    return done.stdout, json.loads(done.stderr)["from_cache"]


def damage():
    module, other = write_module(1), write_module(2)
    compile_module(other)
    (other_entry,) = entries.glob("?" * 64)
    right, _ = compile_module(module)
    (entry,) = set(entries.glob("?" * 64)) - {other_entry}
    good = entry.read_bytes()

    flipped = [good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :] for at in (0, 33, 40, 45, 900)]
    for bad in (b"", good[:40], good[:-1], good + b"x", other_entry.read_bytes(), *flipped):
        entry.write_bytes(bad)
        assert compile_module(module) == (right, False)
        assert entry.read_bytes() == good
    assert compile_module(module) == (right, True)

    for make, remove in ((os.mkdir, os.rmdir), (os.mkfifo, os.unlink)):
        entry.unlink()
        make(entry)
        assert compile_module(module) == (right, False)
        remove(entry)
        entry.touch()

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    assert compile_module(module, preexec_fn=fill_disk) == (right, False)
    assert entry.read_bytes() == b"" and not list(entries.glob(".*"))
    assert compile_module(module, f"--cache-dir={module}/below") == (right, False)

    # A link could lead to a folder that is somebody else's.
    compile_module(module)
    entries.rename("elsewhere")
    entries.symlink_to("../elsewhere")
    assert compile_module(module) == (right, False)


def eviction():
    def is_hit(module):
        time.sleep(0.02)
        return compile_module(module, "--emit=llvm", "--cache-limit=1")[1]

    first, second, third, fourth = (write_module(n, 300_000) for n in range(4))
    assert [is_hit(m) for m in (first, second, third, first)] == [False, False, False, True]
    abandoned = entries / ".nvvmify-1-1"
    abandoned.touch()
    os.utime(abandoned, (0, 0))
    assert not is_hit(fourth)
    assert sum(path.stat().st_size for path in entries.iterdir()) <= 1 << 20
    assert not abandoned.exists()
    assert [is_hit(m) for m in (first, third, fourth, second)] == [True, True, True, False]
    assert not is_hit(write_module(9, 2_000_000)) and is_hit(second)


def kills():
    # Large entries and a small limit keep writing and eviction going.
    options = ("--emit=ptx", "--cache-limit=1")
    modules = [write_module(number, 30_000) for number in range(12)]
    right = [compile_module(module, *options, "--no-cache")[0] for module in modules]
    end = time.monotonic() + float(sys.argv[2])

    def work(seed):
        chance, output = random.Random(seed), Path(f"output{seed}")
        finished = killed = 0
        usual = 0.1
        while time.monotonic() < end or not finished or not killed:
            number = chance.randrange(len(modules))
            start = time.monotonic()
            with subprocess.Popen(command(modules[number], output, *options)) as process:
                try:
                    assert process.wait(chance.uniform(0, 2 * usual)) == 0
                    assert output.read_bytes() == right[number]
                    finished += 1
                    usual = time.monotonic() - start
                except subprocess.TimeoutExpired:
                    process.kill()
                    killed += 1
                    usual *= 1.2
            assert not output.exists() or output.read_bytes() in right
        return finished, killed

    with ThreadPoolExecutor(8) as pool:
        finished, killed = map(sum, zip(*pool.map(work, range(8)), strict=True))
    assert [compile_module(module, *options)[0] for module in modules] == right
    print(f"{finished} compiles finished and {killed} were killed; no result was wrong")


{"damage": damage, "eviction": eviction, "kills": kills}[scenario]()
