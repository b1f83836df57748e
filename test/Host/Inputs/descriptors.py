"""Closes the end of a pipe that a worker has inherited, and expects the end of the file."""

import os

import host

reading, writing = os.pipe2(os.O_NONBLOCK)
assert host.compiles_right(1, isolate=True)
assert host.children()
os.close(writing)
assert os.read(reading, 1) == b""
