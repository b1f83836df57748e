"""fork.py COUNT MODE: forks children that compile, while another thread compiles."""

import os
import signal
import sys
import threading
import time

import host

count, mode = int(sys.argv[1]), sys.argv[2]
options = {"isolate": mode == "isolated"}
stop = threading.Event()


def keep_compiling():
    while not stop.is_set():
        host.compiles_right(1, **options)
        time.sleep(0.002)


def child():
    signal.alarm(60)
    try:
        os._exit(not host.compiles_right(4242, **options))
    finally:
        os._exit(2)


if mode == "slow":
    threading.Thread(target=host.compile_slowly, args=["libnvvm"], daemon=True).start()
    host.wait_until(host.is_compiling)
else:
    # The first forks meet the loading of the libraries.
    threading.Thread(target=keep_compiling).start()

ends = []
for number in range(count):
    time.sleep(number % 7 / 1000)
    ends.append(os.waitstatus_to_exitcode(os.waitpid(os.fork() or child(), 0)[1]))
stop.set()
assert ends == [0] * count, ends
assert mode != "slow" or host.is_compiling()
