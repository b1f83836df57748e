import array
import contextlib
import ctypes
import os
import signal
import struct
import sys
import threading
from ctypes import byref, c_size_t, c_uint, c_uint64, c_void_p
from pathlib import Path

import nvvmify

N = 2_000_003
SOURCE = Path(__file__).with_name("kernels.ll")
DATA = array.array("i", range(N + 64)).tobytes()
plain = nvvmify.Module(nvvmify.compile(SOURCE))
code = nvvmify.compile(SOURCE, adapt=True)
driver = ctypes.CDLL("libcuda.so.1")


def call(name, *arguments):
    assert getattr(driver, name)(*arguments) == 0, name


def twice(module, out, source, n=N, first=0, stream=None):
    module.kernel("twice").launch(out, source, n, first, grid=n // 64 + 1, block=64, stream=stream)


def fields(module, out, source):
    packed = struct.pack("QQi4x", out.address, source.address, N)
    module.kernel("fields").launch(packed, grid=N // 64 + 1, block=64)


def variables(module, out, _):
    module.kernel("variables").launch(out, grid=N // 64, block=64)


def result(module, work):
    buffers = nvvmify.Buffer.copy_of(DATA), nvvmify.Buffer.copy_of(DATA)
    work(module, *buffers)
    nvvmify.synchronize()
    return [buffer.read() for buffer in buffers]


def same(module, work):
    assert result(module, work) == result(plain, work), work


def settling(work):
    def settle(module, a, b):
        while True:
            for _ in range(20):
                work(module, a, b)
            if module.settle():
                return

    return settle


def captured(module, a, b):
    """The graph's node is given overlapping buffers afterwards."""

    class Node(ctypes.Structure):
        _fields_ = [("f", c_void_p), ("shape", c_uint * 7), ("args", c_void_p), ("x", c_void_p)]

    stream, graph, node, ready = nvvmify.Stream(), c_void_p(), c_void_p(), c_void_p()
    on, settings = c_void_p(stream.handle), Node()
    call("cuStreamBeginCapture_v2", on, 0)
    twice(module, a, b, stream=stream)
    call("cuStreamEndCapture", on, byref(graph))
    call("cuGraphGetNodes", graph, byref(node), byref(c_size_t(1)))
    call("cuGraphKernelNodeGetParams", node, byref(settings))
    call("cuGraphInstantiateWithFlags", byref(ready), graph, c_uint64(0))
    values = c_uint64(b.address + 4), c_uint64(b.address + 4), c_uint(N - 1000), c_uint(7)
    pointers = (c_void_p * 4)(*map(ctypes.addressof, values))
    settings.args = ctypes.addressof(pointers)
    call("cuGraphExecKernelNodeSetParams", ready, node, byref(settings))
    call("cuGraphLaunch", ready, on)
    stream.synchronize()


def written(module, a, b):
    module.variable("bias").write(struct.pack("i", 1000))
    module.variable("factor").write(struct.pack("i", 7))
    module.kernel("hit").launch(block=5)
    variables(module, a, b)


def stepping(module, a, b):
    for step in range(300):
        twice(module, a, b, first=step)
        twice(module, b, a, first=step)
        module.settle()


def in_threads(module):
    def work(index):
        stream = nvvmify.Stream(non_blocking=True)
        for _ in range(2000):
            twice(module, outs[index], source, stream=stream)
        stream.synchronize()

    source, outs = nvvmify.Buffer.copy_of(DATA), [nvvmify.Buffer.copy_of(DATA) for _ in range(8)]
    threads = [threading.Thread(target=work, args=(index,)) for index in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert {out.read() for out in outs} == {result(plain, twice)[0]}


def with_workers_killed(module, a, b):
    """Kills this process's own workers until a compile has failed."""
    while module is not plain:
        for status in Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):
                if status.read_text().rpartition(")")[2].split()[1] == str(os.getpid()):
                    os.kill(int(status.parent.name), signal.SIGKILL)
        if "compiler" in module.adapt_report() or "worker" in module.adapt_report():
            break
        for _ in range(500):
            twice(module, a, b)
    settling(twice)(module, a, b)


def changes():
    module = nvvmify.Module(code, cache_dir="cache")
    for work in (twice, fields, variables):
        result(module, settling(work))
        same(module, work)
    print(module.adapt_report())
    assert module.adapt_report().count("settled, now at") == 3

    same(module, lambda m, a, b: twice(m, a, a))
    same(module, lambda m, a, b: fields(m, a, a))
    same(module, lambda m, a, b: twice(m, a, b, n=N - 1))
    same(module, lambda m, a, b: twice(m, a.slice(4, 4 * N), b))
    for work in (captured, written, stepping):
        same(module, work)
    in_threads(module)
    in_threads(nvvmify.Module(code, cache=False))
    same(nvvmify.Module(code, cache=False), with_workers_killed)

    turn = nvvmify.Buffer.copy_of(bytes(4))
    module.kernel("chain").launch(turn, grid=100)
    assert module.settle()
    assert turn.read() == struct.pack("i", 100)
    print(module.adapt_report())


def once(cache):
    module = nvvmify.Module(code, cache_dir=cache)
    same(module, lambda m, a, b: twice(m, a, a))
    same(module, fields)
    print(module.adapt_report())


globals()[sys.argv[1]](*sys.argv[2:])
print("all right")
