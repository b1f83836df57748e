#!/usr/bin/env python3
"""Compares nvvmify with libNVVM alone, on the IR that Numba writes for ordinary kernels.

    numba_kernels.py extract FOLDER    needs numba-cuda
    numba_kernels.py compile FOLDER    needs nvvmify and cuobjdump
    numba_kernels.py run FOLDER        needs a GPU and nvcc

The reference is `nvvmify compile --raw`, which hands libNVVM the IR untouched. Both routes link
as Numba does: with link-time optimization, and with the CUDA C++ that Numba adds for float16. The
kernels are checked and timed as by kernels.py. The exit status is 1 if a kernel fails to compile or
gives another result.
"""

import argparse
import json
import shlex
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from commands import HERE, CommandError, cuda_includes, run
from gpu import GPU, GPUError
from kernels import Bench
from machine_code import CODE_COLUMNS, code_cells, read_code
from report import KernelTimes, summary, table
from routes import Command, Module, find_modules, nvcc

# libNVVM fuses multiplications and additions by default, and Numba's IR doesn't ask for it.
ROUTES = {"raw": "--raw", "nvvmify": "--fma"}


def command(module: Module, route: str, options: argparse.Namespace) -> Command:
    linked = sorted(module.folder.glob("*.cu"))
    flags = ["--no-cache", f"--arch={module.arch}", ROUTES[route]]
    flags += ["--lto"] if options.lto or linked else []
    flags += [f"--include-dir={folder}" for folder in cuda_includes() if linked]
    inputs = [*sorted(module.folder.glob("*.ll")), *linked]
    return [options.nvvmify, "compile", *flags, *inputs, "-o", module.folder / f"{route}.cubin"]


def compile_kernels(modules: list[Module], options: argparse.Namespace) -> list[str]:
    """Leaves each route's cubin and command in the kernel's folder, and returns the faults."""
    rows, faults = [["kernel", *CODE_COLUMNS]], []
    for module in modules:
        code = {}
        for route in ROUTES:
            cubin, words = module.folder / f"{route}.cubin", command(module, route, options)
            cubin.unlink(missing_ok=True)
            cubin.with_suffix(".command").write_text(shlex.join(map(str, words)) + "\n")
            try:
                run(*words)
                code[route] = read_code(cubin)
            except CommandError as error:
                faults.append(f"{module.name} from {route}: {error}")
        symbols = [launch.kernel for launch in module.launches]
        rows.append(
            [module.name, *code_cells(symbols, code.get("nvvmify", {}), code.get("raw", {}))]
        )
    print("Each pair is nvvmify's figure / libNVVM's alone.", table(rows), sep="\n\n")
    return faults


def time_kernels(modules: list[Module], options: argparse.Namespace) -> list[str]:
    """Prints the tables, and returns the faults."""
    gpu = GPU()
    with tempfile.TemporaryDirectory() as scratch:
        helpers = Path(scratch, "buffers.cubin")
        run(*nvcc(HERE / "buffers.cu", modules[0].arch), "-o", helpers)
        bench = Bench(gpu, helpers, options.rounds)
    rows, ratios, results = [["kernel", "raw, us", "nvvmify, us", "ratio"]], {}, []
    for module in modules:
        (launch,) = module.launches
        try:
            loaded = {route: gpu.load(module.folder / f"{route}.cubin") for route in ROUTES}
            functions = {route: gpu.function(code, launch.kernel) for route, code in loaded.items()}
            registers = {route: gpu.registers(function) for route, function in functions.items()}
            seconds = bench.measure(replace(launch, kernel=module.name), functions)
        except (GPUError, OSError) as error:
            bench.faults.append(f"{module.name}: {error}")
            continue
        results.append(KernelTimes("numba", module.name, seconds, registers))
        if len(seconds) == len(ROUTES):
            ratios[module.name] = seconds["nvvmify"] / seconds["raw"]
            times = (f"{seconds[route] * 1e6:.1f}" for route in ROUTES)
            rows.append([module.name, *times, f"{ratios[module.name]:.3f}"])
    if ratios:
        totals = [["kernels", "geometric mean", "median", "worst"], summary(ratios)]
        print(gpu.name, table(rows), table(totals), sep="\n\n")
    if options.json:
        record = {"version": 1, "gpu": gpu.name, "kernels": list(map(vars, results))}
        options.json.write_text(json.dumps(record, indent=1))
    return bench.faults


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    steps = parser.add_subparsers(dest="step", required=True)
    extracting = steps.add_parser("extract", help="write a folder of IR for each kernel")
    compiling = steps.add_parser("compile", help="make both cubins, and compare their code")
    running = steps.add_parser("run", help="compare the results and the times")
    for step in (extracting, compiling, running):
        step.add_argument("folder", type=Path)
    extracting.add_argument("--arch", default="sm_90a", help="default: Numba's for an H100, sm_90a")
    compiling.add_argument("--nvvmify", default="nvvmify", help="the path of the command")
    compiling.add_argument(
        "--no-lto", dest="lto", action="store_false", help="for kernels that link nothing"
    )
    running.add_argument("--rounds", type=int, default=21, help="samples of each route")
    running.add_argument("--json", type=Path, help="also write the times to this file")
    options = parser.parse_args()
    if options.step == "extract":
        try:
            from numba_extract import extract
        except ImportError as error:
            sys.exit(f"error: this step needs numba-cuda: {error}")
        extract(options.arch, options.folder)
        return 0
    modules = find_modules([options.folder])
    if not modules:
        parser.error("this folder holds nothing from the extract step")
    faults = (compile_kernels if options.step == "compile" else time_kernels)(modules, options)
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CommandError, GPUError, OSError) as error:
        sys.exit(f"error: {error}")
