"""Reads the kernels in a binary, and names them alike whichever compiler made them."""

import re
import shutil
from dataclasses import astuple, dataclass
from pathlib import Path

from commands import CommandError, cuda_root, run

CODE_COLUMNS = ["instructions", "ratio", "registers", "stack", "local accesses"]


@dataclass(frozen=True)
class Code:
    instructions: int
    registers: int
    stack: int
    local_accesses: int  # Spills, and arrays in local memory.


def kernel_names(symbols: list[str]) -> list[str]:
    """Demangles, and drops what the compilers add to names that are local to a file."""
    plain = [re.sub(r"^__nv_static_\d+_.*?_(?=_Z)", "", symbol) for symbol in symbols]
    plain = [re.sub(r"(__(intern|static)__|\.(intern|static)\.)\w+$", "", name) for name in plain]
    names = []
    for start in range(0, len(plain), 100):
        names += run("c++filt", "--no-recurse-limit", *plain[start : start + 100]).splitlines()
    noise = r"^void |\(anonymous namespace\)::|_INTERNAL\w+::|_GLOBAL__N_\w+::"
    # Thrust and CUB have inline namespaces that spell their version and the architectures.
    noise += r"|\b(THRUST|CUB|_V)_\d+_\w+::"
    return [
        re.sub(r"\$_\d+|\{lambda\(.*?\)#\d+\}", "{lambda}", re.sub(noise, "", n)) for n in names
    ]


def by_name(symbols: list[str]) -> dict[str, str]:
    """A name of its own for each symbol. Symbols of one name are numbered in their order."""
    named: dict[str, str] = {}
    symbols = sorted(symbols, key=lambda s: re.sub(r"_(?=.)", " ", s))
    for symbol, name in zip(symbols, kernel_names(symbols), strict=True):
        unique, count = name, 1
        while unique in named:
            count += 1
            unique = f"{name} #{count}"
        named[unique] = symbol
    return named


def short_name(name: str, width: int = 60) -> str:
    """Without namespaces and parameters."""
    name = re.sub(r"\w+::|\((?:[^()]|\([^()]*\))*\)(?=( #\d+)?$)", "", name)
    return name if len(name) <= width else name[: width - 3] + "..."


def read_code(binary: Path) -> dict[str, Code]:
    """By symbol. The instructions include a kernel's callees, and not the padding at its end."""
    cuobjdump = shutil.which("cuobjdump") or shutil.which(cuda_root() / "bin/cuobjdump")
    if not cuobjdump:
        raise CommandError("cuobjdump and nvdisasm must be in the toolkit or on the path")
    text = run(cuobjdump, "-res-usage", "-sass", binary)
    usage = {
        symbol: (int(registers), int(stack))
        for symbol, registers, stack in re.findall(r"Function (\S+):\s+REG:(\d+) STACK:(\d+)", text)
    }
    code = {}
    for section in text.split("Function : ")[1:]:
        symbol = section.split(maxsplit=1)[0]
        opcodes = re.findall(r"^\s+/\*[0-9a-f]{4,}\*/\s+(?:@\S+ +)?(\w+)", section, re.MULTILINE)
        while opcodes and opcodes[-1] == "NOP":
            opcodes.pop()
        local = sum(opcode in ("LDL", "STL") for opcode in opcodes)
        code[symbol] = Code(len(opcodes), *usage[symbol], local)
    return code


def code_cells(kernels: list[str], *sides: dict[str, Code]) -> list[str]:
    """Instructions and local accesses are summed. Of registers and stack, the most count."""
    figures: list[list[int]] = []
    for side in sides:
        if code := [side[kernel] for kernel in kernels if kernel in side]:
            instructions, registers, stack, local = zip(*map(astuple, code), strict=True)
            figures.append([sum(instructions), max(registers), max(stack), sum(local)])
        else:
            figures.append([])
    ours, theirs = figures
    ratio = f"{ours[0] / theirs[0]:.3f}" if ours and theirs else ""
    pairs = [f"{a} / {b}" for a, b in zip(ours or "----", theirs or "----", strict=True)]
    return [pairs[0], ratio, *pairs[1:]]
