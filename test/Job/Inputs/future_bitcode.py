"""Prints bitcode from "LLVM25.1.0" whose module has a format that LLVM 22 does not know."""

import sys


def fixed(value, width):
    return [value >> i & 1 for i in range(width)]


def variable(value, width):
    rest = value >> width - 1
    return fixed(value, width - 1) + ([1, *variable(rest, width)] if rest else [0])


def aligned(bits):
    return bits + [0] * (-len(bits) % 32)


def record(code, *operands):
    numbers = (code, len(operands), *operands)
    return fixed(3, 3) + [bit for number in numbers for bit in variable(number, 6)]


def block(number, records):
    body = aligned(records + fixed(0, 3))
    header = aligned(fixed(1, 2) + variable(number, 8) + variable(3, 4))
    return header + fixed(len(body) // 32, 32) + body


bits = block(13, record(1, *b"LLVM25.1.0") + record(2, 0)) + block(8, record(1, 9))
number = sum(bit << i for i, bit in enumerate(bits))
sys.stdout.buffer.write(b"BC\xc0\xde" + number.to_bytes(len(bits) // 8, "little"))
