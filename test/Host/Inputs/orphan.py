"""orphan.py SIGNAL: a host with a forked child gets that signal during an isolated compile."""

import os
import signal
import sys
import time

import host

number = signal.Signals[sys.argv[1]]
reading, writing = os.pipe()
if not (parent := os.fork()):
    host.compiles_right(1, isolate=True)
    [worker] = host.children()
    # As a child that was forked in the middle of a compile, this one holds the worker's socket.
    copies = [
        os.dup(int(fd))
        for fd in os.listdir("/proc/self/fd")
        if os.path.exists(f"/proc/self/fd/{fd}")
    ]
    if not (child := os.fork()):
        time.sleep(100)
        os._exit(0)
    os.write(writing, f"{worker} {child}".encode())
    host.compile_slowly("libnvvm", isolate=True, timeout=0 if number == signal.SIGKILL else 5)

worker, child = map(int, os.read(reading, 100).split())
try:
    host.wait_until(host.is_compiling, worker)
    os.kill(parent, number)
    host.wait_until(host.has_ended, worker)
    assert not host.has_ended(child)
finally:
    os.kill(child, signal.SIGKILL)
    os.kill(parent, signal.SIGKILL)
