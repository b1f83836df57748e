"""cancel.py HOW SLOW [isolate]: cancels a compile that is well under way."""

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import host
import nvvmify

how, slow, *isolate = sys.argv[1:]
options = {"isolate": bool(isolate)}
cancel = nvvmify.Cancellation()
signal.signal(signal.SIGINT, signal.default_int_handler)
harmless = []
signal.signal(signal.SIGUSR1, lambda *_: harmless.append(host.compiles_right(5)))


def interrupt():
    host.wait_until(host.is_compiling)
    # A handler that raises nothing leaves the compile alone.
    os.kill(os.getpid(), signal.SIGUSR1)
    host.wait_until(len, harmless)
    host.wait_until(host.is_compiling)
    os.kill(os.getpid(), signal.SIGINT)


try:
    if how == "ctrl-c":
        threading.Thread(target=interrupt, daemon=True).start()
        host.compile_slowly(slow, **options)
    else:
        future = ThreadPoolExecutor().submit(host.compile_slowly, slow, cancel=cancel, **options)
        host.wait_until(host.is_compiling)
        cancel.cancel()
        future.result()
except (KeyboardInterrupt, nvvmify.CancelledError) as error:
    print(type(error).__name__, harmless)

# A worker is ended, and a thread is left behind. Neither holds up the next compile.
assert host.is_compiling() != bool(isolate)
assert host.compiles_right(4242, **options)
