"""Runs the builds of a program in turns, checks their results, and times their kernels."""

import contextlib
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

from commands import HERE, cuda_includes, cuda_libraries, cuda_root, run
from machine_code import by_name
from program import Program, ProgramError, last_lines
from program_build import REFERENCE


@dataclass
class Times:
    """A side's seconds. Each list has a sample for each round."""

    total: list[float] = field(default_factory=list)
    wall: list[float] = field(default_factory=list)
    kernels: dict[str, list[float]] = field(default_factory=dict)
    launches: dict[str, int] = field(default_factory=dict)
    tuning: float = 0

    @property
    def seconds(self) -> float:
        return statistics.median(self.total)

    def add(self, launches: dict[str, list[float]], wall: float) -> None:
        self.wall.append(wall)
        self.total.append(sum(map(sum, launches.values())))
        for name, symbol in by_name(list(launches)).items():
            self.kernels.setdefault(name, []).append(sum(launches[symbol]))
            self.launches[name] = len(launches[symbol])


def find_cupti() -> Path:
    """In the toolkit, or else in NVIDIA's pip wheel."""
    wheels = (folder for site in sys.path for folder in Path(site).glob("nvidia/*/lib"))
    for folder in (*cuda_libraries(), *wheels):
        if libraries := sorted(folder.glob("libcupti.so*")):
            return libraries[0]
    raise ProgramError(f"no CUPTI in {cuda_root()}, nor the package nvidia-cuda-cupti")


def build_timer(folder: Path) -> Path:
    library, cupti = folder / "kernel_times.so", find_cupti()
    command = [os.environ.get("CXX", "g++"), "-O2", "-shared", "-fPIC", "-o", library]
    command += [f"-isystem{f}" for f in (cupti.parents[1] / "include", *cuda_includes())]
    run(*command, "-xc++", HERE / "kernel_times.cu", "-xnone", cupti, f"-Wl,-rpath,{cupti.parent}")
    return library


def read_launches(log: Path, binary: Path) -> dict[str, list[float]]:
    """The seconds of each launch, by symbol. Kernels of libraries such as cuBLAS are left out."""
    lines = log.read_text().splitlines() if log.exists() else []
    if errors := [line for line in lines if line.startswith("error ")]:
        raise ProgramError(f"CUPTI: {errors[0].removeprefix('error ')}")
    if "end" not in lines:
        raise ProgramError(
            "no kernel times: the program didn't start CUDA, or didn't exit normally"
        )
    launches: dict[str, list[float]] = {}
    for line in lines:
        if line != "end":
            nanoseconds, symbol = line.split(maxsplit=1)
            launches.setdefault(symbol, []).append(int(nanoseconds) / 1e9)
    # A program's host code holds the symbol of each of its kernels, to register it.
    image = binary.read_bytes()
    own = {symbol: times for symbol, times in launches.items() if f"{symbol}\0".encode() in image}
    if not any(map(any, own.values())):
        raise ProgramError(f"none of its own kernels ran, and {len(launches)} of libraries")
    return own


@dataclass(frozen=True)
class Runner:
    timer: Path
    rounds: int
    timeout: float

    def execute(
        self, program: Program, binary: Path, log: Path, settings: dict[str, str]
    ) -> tuple[int, str]:
        """The exit status and the output. Each run has a fresh current folder, beside the log."""
        folder = log.with_name("current")
        if (program.folder / "data").is_dir():
            shutil.copytree(program.folder / "data", folder)
        folder.mkdir(exist_ok=True)
        libraries = [*os.environ.get("LD_LIBRARY_PATH", "").split(":"), *cuda_libraries()]
        environment = os.environ | {
            "LD_LIBRARY_PATH": ":".join(map(str, filter(None, libraries))),
            "CUDA_INJECTION64_PATH": str(self.timer),
            "NVVMIFY_KERNEL_TIMES": str(log),
            "XDG_CACHE_HOME": str(log.with_name("cache")),
            **settings,
        }
        output = log.with_name("output")
        with output.open("wb") as sink:
            process = subprocess.Popen(
                [program.folder.name, *program.arguments],
                executable=binary.resolve(),
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
                start_new_session=True,
            )

        def kill() -> None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

        # wait(timeout) polls, and would add up to 50 ms to the run.
        start, limit = time.monotonic(), threading.Timer(self.timeout, kill)
        limit.start()
        try:
            status = process.wait()
        finally:
            limit.cancel()
            kill()
        text = output.read_text(errors="replace")
        if time.monotonic() - start >= self.timeout:
            raise ProgramError(f"still running after {self.timeout:g} s{last_lines(text)}")
        return status, text

    def compare(
        self, program: Program, binaries: dict[str, Path]
    ) -> tuple[dict[str, Times], dict[str, str]]:
        """The times of the sides that were right in every round, and the faults of the others."""
        if "adapt" in binaries:
            binaries = binaries | {"tuned": binaries["adapt"]}
        times = {side: Times() for side in sorted(binaries, key=lambda side: side != REFERENCE)}
        faults: dict[str, str] = {}
        reference = None

        def once(side: str, settings: dict[str, str]) -> tuple[dict[str, list[float]], float]:
            nonlocal reference
            with tempfile.TemporaryDirectory() as scratch:
                log, start = Path(scratch, "times"), time.monotonic()
                status, output = self.execute(program, binaries[side], log, settings)
                wall = time.monotonic() - start
                reference = output if reference is None else reference
                program.check.verify(status, output, reference)
                return read_launches(log, binaries[side]), wall

        with tempfile.TemporaryDirectory() as cache:
            for turn in range(self.rounds):
                for side in list(times)[:: -1 if turn % 2 else 1]:
                    settings = {"XDG_CACHE_HOME": cache} if side == "tuned" else {}
                    try:
                        if settings and not turn:
                            tuning = settings | {"NVVMIFY_ADAPT": "tune"}
                            times[side].tuning = once(side, tuning)[1]
                        times[side].add(*once(side, settings))
                    except (ProgramError, OSError) as error:
                        faults[side] = str(error)
                        del times[side]
                    if REFERENCE in faults or len(times) < 2:
                        return {}, faults
        return times, faults
