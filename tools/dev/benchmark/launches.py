"""Reads launch descriptions: the lines of a file that contain `LAUNCH:`.

    LAUNCH: KERNEL grid=XxYxZ block=XxYxZ [shared=BYTES] [tolerance=ERROR] ARGUMENT...

An argument is one of these, and a number may end in K or M, for 2^10 and 2^20:

    f32=1.5          a scalar; u64=1,2,3 is an aggregate of them
    f32[1M]=-1..1    a buffer of uniformly random elements
    f32[1M]=0        a buffer of equal elements
    f32[1M]          an output, which starts with every bit set: NaN
"""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

# The struct module's code for each type. That of bf16 only gives its size.
TYPES = dict(u8="B", i32="i", u32="I", i64="q", u64="Q", f16="e", bf16="e", f32="f", f64="d")
Shape = tuple[int, ...]


@dataclass(frozen=True)
class Scalar:
    type: str
    values: tuple[float, ...]

    def pack(self) -> bytes:
        return struct.pack(TYPES[self.type] * len(self.values), *self.values)


@dataclass(frozen=True)
class Buffer:
    type: str
    count: int
    bounds: tuple[float, float] | None

    @property
    def size(self) -> int:
        return self.count * struct.calcsize(TYPES[self.type])


@dataclass(frozen=True)
class Launch:
    kernel: str
    grid: Shape
    block: Shape
    shared: int
    tolerance: float
    arguments: tuple[Scalar | Buffer, ...]

    def specialization(self) -> str:
        """All that is known of this launch, for `nvvmify compile --specialize`."""
        facts = [self.kernel, "grid={}x{}x{}".format(*self.grid)]
        facts.append("block={}x{}x{}".format(*self.block))
        for index, argument in enumerate(self.arguments):
            if isinstance(argument, Buffer):
                facts += [f"align{index}=256", f"noalias{index}"]
            elif len(argument.values) == 1:
                facts.append(f"arg{index}={argument.values[0]}")
        return ":".join(facts)


def parse_number(text: str) -> float:
    if match := re.fullmatch(r"(-?\d+)([KM]?)", text):
        return int(match[1]) << {"": 0, "K": 10, "M": 20}[match[2]]
    return float(text)


def parse_shape(text: str) -> Shape:
    return (*(int(parse_number(extent)) for extent in text.split("x")), 1, 1)[:3]


def parse_argument(text: str) -> Scalar | Buffer:
    match = re.fullmatch(rf"({'|'.join(TYPES)})(?:\[(\w+)\])?(?:=(.+))?", text)
    if not match or not (match[2] or match[3]):
        raise ValueError(f"'{text}' is not an argument")
    name, count, value = match.groups()
    if not count:
        return Scalar(name, tuple(map(parse_number, value.split(","))))
    ends = [parse_number(end) for end in value.split("..")] if value else None
    return Buffer(name, int(parse_number(count)), (ends[0], ends[-1]) if ends else None)


def parse_launch(text: str) -> Launch:
    kernel, *words = text.split()
    settings = {"grid": "1", "block": "1", "shared": "0", "tolerance": "1e-5"}
    arguments = []
    for word in words:
        key, _, value = word.partition("=")
        if key in settings:
            settings[key] = value
        else:
            arguments.append(parse_argument(word))
    return Launch(
        kernel,
        parse_shape(settings["grid"]),
        parse_shape(settings["block"]),
        int(parse_number(settings["shared"])),
        float(settings["tolerance"]),
        tuple(arguments),
    )


def read_launches(path: Path) -> list[Launch]:
    launches = []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if "LAUNCH:" in line:
            try:
                launches.append(parse_launch(line.partition("LAUNCH:")[2]))
            except ValueError as error:
                raise SystemExit(f"{path}:{number}: error: {error}") from None
    return launches
