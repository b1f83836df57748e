"""What LLVM's NVPTX back end and ptxas make of each NVVM intrinsic."""

import bisect
import json
import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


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


def complaints(
    ptxas: Path, arch: str, version: str, functions: Mapping[Variant, str]
) -> dict[Variant, str]:
    """What ptxas objects to in each function, from few runs over all of them."""
    found: dict[Variant, str] = {}
    while True:
        rest = [variant for variant in functions if variant not in found]
        text = [f".version {version}\n.target {arch}\n.address_size 64\n"]
        starts, line = [], 4
        for index, variant in enumerate(rest):
            text.append(re.sub(r"\bprobe", f"probe{index}", functions[variant]))
            starts.append(line)
            line += text[-1].count("\n")
        # An error at the very end stops ptxas once it has checked everything else.
        text.append(".func last() { mov.b32 %undeclared, 0; }\n")
        with tempfile.TemporaryDirectory() as scratch:
            source = Path(scratch, "all.ptx")
            source.write_text("".join(text))
            command = [str(ptxas), "-c", f"-arch={arch}", str(source), "-o", "/dev/null"]
            log = subprocess.run(command, capture_output=True, text=True).stderr
        before = len(found)
        for number, message in re.findall(r"line (\d+); (?:error|fatal) *: (.*)", log):
            if 4 <= int(number) < line:
                variant = rest[bisect.bisect_right(starts, int(number)) - 1]
                found[variant] = found.get(variant, "") + message + "\n"
        if len(found) == before:
            if "%undeclared" not in log:
                raise RuntimeError(f"ptxas stopped early for {arch}:\n{log}")
            return found
