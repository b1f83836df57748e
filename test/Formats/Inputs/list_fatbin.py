"""Prints the kind and the arch of each entry in a fatbin."""

import struct
import sys
from pathlib import Path

data = Path(sys.argv[1]).read_bytes()
(offset,) = struct.unpack_from("<H", data, 6)
entries = []
while offset < len(data):
    kind, header, payload, arch = struct.unpack_from("<H2xIQ12xI", data, offset)
    entries.append(({1: "ptx", 2: "cubin"}[kind], arch))
    offset += header + payload
for entry in sorted(entries):
    print(*entry)
