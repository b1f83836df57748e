"""Writes .npy files as the format's description has them."""

from pathlib import Path
from struct import pack


def npy(descr, shape, data, fortran=False, version=1):
    length = "<H" if version == 1 else "<I"
    header = f"{{'descr': {descr!r}, 'fortran_order': {fortran}, 'shape': {shape}, }}"
    header += " " * (-(9 + len(pack(length, 0)) + len(header)) % 64) + "\n"
    return b"\x93NUMPY" + bytes([version, 0]) + pack(length, len(header)) + header.encode() + data


values = pack("<6h", 1, 2, 3, 4, 5, 6)
plain = npy("<i2", (2, 3), values)
files = {
    "plain": plain,
    "a+b é": plain,
    "fortran": npy("<i2", (2, 3), pack("<6h", 1, 4, 2, 5, 3, 6), fortran=True),
    "big-endian": npy(">i2", (2, 3), pack(">6h", 1, 2, 3, 4, 5, 6)),
    "version2": npy("<i2", (2, 3), values, version=2),
    "float": npy("<f4", (1,), pack("<f", 1.5)),
    "scalar": npy("|b1", (), b"\1"),
    "empty": b"",
    "cut": plain[:-1],
    "header": plain[:40],
    "complex": npy("<c8", (1,), bytes(8)),
    "records": npy([("a", "<i4")], (1,), bytes(4)),
    "huge": npy("<i2", (2**63, 2), b""),
    "archive": b"PK\3\4",
}
for name, data in files.items():
    Path(name + ".npy").write_bytes(data)
