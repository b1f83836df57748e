"""Builds a program with one compiler.

The program's output folder gets all that a run needs: its settings, a folder of its data, and for
each side SIDE.bin and a record of the build, SIDE.json.
"""

import json
import resource
import shlex
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from commands import CommandError, cuda_includes, cuda_libraries, cuda_root, run
from prepare import PRECISION
from program import SETTINGS, Program, ProgramError
from routes import Command

REFERENCE = "nvcc"
SIDES = [REFERENCE, "nvvmify", "adapt", "clang"]


@dataclass(frozen=True)
class Compilers:
    """Each embeds a cubin and no PTX, links the shared runtime, and strips the program."""

    arch: str
    clang: Path
    config: Path | None
    clang_flags: list[str]

    def nvcc(self, program: Program, sources: list[Path]) -> Command:
        flags = [f"-gencode=arch={self.arch.replace('sm_', 'compute_')},code={self.arch}"]
        flags += ["-O3", "-std=c++17", "--extended-lambda", "-cudart=shared", "-Xlinker=-s"]
        flags += ["--use_fast_math"] if program.fast_math else []
        return [cuda_root() / "bin/nvcc", *flags, *sources, *program.flags, *program.nvcc_flags]

    def device_flags(self, side: str, program: Program) -> list[str]:
        flags = [f"--offload-arch={self.arch}", "--no-cuda-include-ptx=all"]
        if program.fast_math:
            # nvcc's fast math flushes denormals, and leaves host code alone.
            flags += ["-Xarch_device", "-ffast-math", "-fgpu-flush-denormals-to-zero"]
        if side != "clang" and self.config:
            config = self.config.with_name("clang-adapt.cfg") if side == "adapt" else self.config
            return [f"--config={config}", *flags, "-mllvm", "-nvvmify-options=--no-cache"]
        flags += [f"--cuda-path={cuda_root()}", *(f"-isystem{f}" for f in cuda_includes())]
        flags += [f"-L{folder}" for folder in cuda_libraries()]
        if not program.fast_math:
            flags += [word for flag in PRECISION for word in ("-mllvm", flag)]
        return flags

    def command(self, side: str, program: Program, binary: Path) -> Command:
        """It runs in the program's folder."""
        sources = program.files(program.sources)
        if not sources:
            raise ProgramError(f"no sources in {program.folder}")
        if side == REFERENCE:
            return [*self.nvcc(program, sources), "-o", binary]
        clang: Command = [self.clang, "-O3", "-w", *self.device_flags(side, program)]
        for source in sources:
            # nvcc compiles these as C, and clang++ would not.
            clang += ["-xc", source, "-xnone"] if source.suffix == ".c" else [source]
        flags = [*program.flags, *program.clang_flags, *self.clang_flags]
        return [*clang, *flags, "-lcudart", "-s", "-o", binary]


def child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def stage(program: Program, folder: Path) -> None:
    """Copies what a run needs besides the binaries."""
    (folder / SETTINGS).write_text(program.text)
    shutil.rmtree(folder / "data", ignore_errors=True)
    for name in program.files(program.data):
        if ".." in name.parts:
            raise ProgramError(f"the data {name} is outside the program's folder")
        source, copy = program.folder / name, folder / "data" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, copy, dirs_exist_ok=True)
        else:
            shutil.copyfile(source, copy)


def build(path: Path, side: str, compilers: Compilers, binary: Path) -> float:
    """Returns the processor's seconds. A failure leaves no binary, and a record that says why."""
    binary.parent.mkdir(parents=True, exist_ok=True)
    binary.unlink(missing_ok=True)
    record: dict[str, object] = {}
    try:
        program = Program(path)
        stage(program, binary.parent)
        start, busy = time.monotonic(), child_seconds()
        command = compilers.command(side, program, binary.resolve())
        record["command"] = shlex.join(map(str, command))
        run(*command, folder=program.folder)
        busy = child_seconds() - busy
        record |= {"seconds": time.monotonic() - start, "cpu_seconds": busy}
        return busy
    except (CommandError, ProgramError, OSError) as error:
        record["error"] = str(error)
        raise ProgramError(error) from None
    finally:
        binary.with_suffix(".json").write_text(json.dumps(record, indent=1))
