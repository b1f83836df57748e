"""What LLVM's NVPTX back end and ptxas make of each NVVM intrinsic."""

import bisect
import itertools
import json
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

BATCH_SIZE = 300


@dataclass(frozen=True)
class Variant:
    """An intrinsic with its overloaded types and instruction-selecting immediates fixed."""

    name: str
    base: str
    selectors: str
    module: str


def variants(probe: Path) -> list[Variant]:
    listing = subprocess.check_output([probe, "list"], text=True)
    return [Variant(**json.loads(line)) for line in listing.splitlines()]


def llc(probe: Path, arch: str, wanted: Sequence[Variant]) -> dict[Variant, str]:
    """The PTX function of each variant that the back end compiles to instructions."""
    modules = "".join(json.dumps(variant.module) + "\n" for variant in wanted)
    output = subprocess.check_output([probe, "llc", arch], input=modules, text=True)
    results = zip(wanted, map(json.loads, output.splitlines()), strict=True)
    return {
        variant: ptx[ptx.index(".visible .func") :]
        for variant, ptx in results
        if ptx and ".extern" not in ptx
    }


def newest_version(ptxas: Path) -> str:
    """The PTX version to ask of CUDA 12.9's ptxas, which still has sm_50, or of a later one."""
    return "8.8" if "'sm_50'" in subprocess.check_output([ptxas, "--help"], text=True) else "9.0"


def header(arch: str, version: str) -> str:
    return f".version {version}\n.target {arch}\n.address_size 64\n"


def numbered(functions: Iterable[str]) -> list[str]:
    return [re.sub(r"\bprobe", f"probe{index}", text) for index, text in enumerate(functions)]


def assemble(ptxas: Path, arch: str, text: str) -> "subprocess.CompletedProcess[str]":
    with tempfile.NamedTemporaryFile("w", suffix=".ptx") as source:
        print(text, file=source, flush=True)
        command = [str(ptxas), "-c", "-O0", f"-arch={arch}", source.name, "-o", "/dev/null"]
        return subprocess.run(command, capture_output=True, text=True)


def complaints(
    ptxas: Path, arch: str, version: str, functions: Mapping[Variant, str]
) -> dict[Variant, str]:
    """What ptxas objects to in each function, from few runs over all of them."""
    found: dict[Variant, str] = {}
    while True:
        rest = [variant for variant in functions if variant not in found]
        pieces = [header(arch, version), *numbered(functions[variant] for variant in rest)]
        ends = list(itertools.accumulate(piece.count("\n") for piece in pieces))
        # An error at the very end stops ptxas once it has checked everything else.
        pieces.append(".func last() { mov.b32 %undeclared, 0; }")
        log = assemble(ptxas, arch, "".join(pieces)).stderr
        before = len(found)
        for number, message in re.findall(r"line (\d+); (?:error|fatal) *: (.*)", log):
            if ends[0] < int(number) <= ends[-1]:
                variant = rest[bisect.bisect_left(ends, int(number)) - 1]
                found[variant] = found.get(variant, "") + message + "\n"
        if len(found) == before:
            if "%undeclared" not in log:
                raise RuntimeError(f"ptxas stopped early for {arch}:\n{log}")
            return found


def accepted(probe: Path, ptxas: Path, arch: str, wanted: Sequence[Variant]) -> dict[Variant, str]:
    """The back end's function for each variant in which ptxas finds no error."""
    functions = llc(probe, arch, wanted)
    rejected = complaints(ptxas, arch, newest_version(ptxas), functions)
    return {variant: text for variant, text in functions.items() if variant not in rejected}


class BatchFailed(Exception):
    """Some variant of a batch has a problem, and it is not known which."""


def find_problems(
    attempt: Callable[[Sequence[Variant]], dict[Variant, str]], batch: Sequence[Variant]
) -> dict[Variant, str]:
    """Tries variants in batches, and halves each batch that fails as a whole."""
    if len(batch) <= BATCH_SIZE:
        try:
            return attempt(batch) if batch else {}
        except BatchFailed as failure:
            if len(batch) == 1:
                return {batch[0]: str(failure)}
    half = len(batch) // 2
    return find_problems(attempt, batch[:half]) | find_problems(attempt, batch[half:])


def output_of(result: "subprocess.CompletedProcess[str]") -> str:
    if result.returncode:
        raise BatchFailed(result.stderr.strip() or f"exit status {result.returncode}")
    return result.stdout


def crashing(ptxas: Path, arch: str, functions: Mapping[Variant, str]) -> set[Variant]:
    """The variants that ptxas accepts, and then fails to make machine code for."""
    start = header(arch, newest_version(ptxas))

    def attempt(batch: Sequence[Variant]) -> dict[Variant, str]:
        output_of(assemble(ptxas, arch, start + "".join(numbered(functions[v] for v in batch))))
        return {}

    return set(find_problems(attempt, list(functions)))
