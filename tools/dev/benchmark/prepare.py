#!/usr/bin/env python3
"""Does the part of the benchmarks that needs clang and llc, so that the GPU host needs neither.

A source is CUDA C++, Rust, MLIR or LLVM IR. Its launch descriptions (see launches.py) are in the
source itself, or in a file of the same name that ends in .launch. Each source gets a folder of the
files named below, and kernels.py times every route whose file it finds there.
"""

import argparse
import os
import shutil
import sys
from pathlib import Path

from commands import CommandError, cuda_includes, cuda_root, run

FILES = {
    "front.bc": "the IR of clang's front end, before any pass",
    "optimized.bc": "the IR after -O3",
    "clang.ptx": "from clang's own back end",
    "llc.ptx": "from llc on optimized.bc, which it also makes",
    "plugin.ptx": "from clang with nvvmify's plugin",
}

# nvcc's defaults, which are not clang's.
PRECISION = ["-nvvm-reflect-add=__CUDA_PREC_SQRT=1", "-nvvm-reflect-add=__CUDA_PREC_DIV=1"]

MLIR_PASSES = [
    "--affine-expand-index-ops",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--convert-vector-to-llvm",
    "--convert-gpu-to-nvvm=use-bare-ptr-memref-call-conv",
    "--convert-ub-to-llvm",
    "--reconcile-unrealized-casts",
]


class Preparer:
    def __init__(self, options: argparse.Namespace, source: Path) -> None:
        self.llvm: Path = options.llvm
        self.arch: str = options.arch
        self.plugin: Path | None = options.plugin
        self.source = source
        self.folder: Path = options.output / source.stem
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "arch").write_text(self.arch)
        described = source.with_suffix(".launch")
        lines = (described if described.exists() else source).read_text().splitlines(keepends=True)
        (self.folder / "launches").write_text("".join(line for line in lines if "LAUNCH:" in line))

    def clang(self, name: str, *flags: str) -> None:
        command = [self.llvm / "clang++", "-xcuda", "-std=c++17", "-O3", "--cuda-device-only"]
        command += [f"--cuda-gpu-arch={self.arch}", f"--cuda-path={cuda_root()}"]
        command += [f"-isystem{folder}" for folder in cuda_includes()]
        command += [word for flag in PRECISION for word in ("-mllvm", flag)]
        run(*command, "-Wno-unknown-cuda-version", *flags, self.source, "-o", self.folder / name)

    def llc(self, module: Path, *flags: str) -> None:
        target = ["-mtriple=nvptx64-nvidia-cuda", f"-mcpu={self.arch}", "-mattr=+ptx82"]
        run(self.llvm / "llc", "-O3", *target, *flags, module, "-o", self.folder / "llc.ptx")

    def make(self, name: str) -> None:
        if name == "front.bc":
            self.clang(name, "-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes")
        elif name == "optimized.bc":
            self.clang(name, "-c", "-emit-llvm")
        elif name == "clang.ptx":
            self.clang(name, "-S")
        elif name == "llc.ptx":
            self.make("optimized.bc")
            self.llc(self.folder / "optimized.bc")
        elif self.plugin:
            self.clang(name, "-S", f"-fpass-plugin={self.plugin}")

    def optimize(self, module: Path) -> None:
        target = ["-mtriple=nvptx64-nvidia-cuda", f"-mcpu={self.arch}"]
        # With line tables, llc would tell ptxas not to optimize.
        run(
            self.llvm / "opt",
            "-S",
            "-O3",
            "--strip-debug",
            *target,
            *PRECISION,
            module,
            "-o",
            module,
        )

    def run_front_end(self, module: Path) -> None:
        if self.source.suffix == ".rs":
            # Kernels are not yet stable Rust.
            command = ["env", "RUSTC_BOOTSTRAP=1", "rustc", *os.getenv("RUSTFLAGS", "").split()]
            command += ["--target=nvptx64-nvidia-cuda", f"-Ctarget-cpu={self.arch}", "-O"]
            command += ["--edition=2021", "--crate-type=lib", "--emit=llvm-ir"]
            run(*command, self.source, "-o", module)
        elif self.source.suffix == ".mlir":
            lowered = run(self.llvm / "mlir-opt", *MLIR_PASSES, self.source)
            # The translator takes the GPU module without the module around it.
            module.write_text(lowered.strip().removeprefix("module {").removesuffix("}"))
            translate = [self.llvm / "mlir-translate", "--mlir-to-llvmir", "--no-implicit-module"]
            module.write_text(run(*translate, module))
            self.optimize(module)
        else:
            shutil.copyfile(self.source, module)

    def take_ir(self) -> None:
        """nvvmify gets the front end's IR as it is. llc gets it with libdevice, and after -O3."""
        module, linked = self.folder / "optimized.ll", self.folder / "for-llc.ll"
        self.run_front_end(module)
        libdevice = cuda_root() / "nvvm/libdevice/libdevice.10.bc"
        link = [self.llvm / "llvm-link", "--only-needed", "--internalize"]
        run(*link, module, libdevice, "-o", linked)
        self.optimize(linked)
        self.llc(linked, f"--nvptx-short-ptr={'-p3:32' in module.read_text()}")
        linked.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:14}{meaning}" for name, meaning in FILES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sources", nargs="+", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--arch", default="sm_90")
    parser.add_argument("--llvm", type=Path, default="/usr/lib/llvm-22/bin", help="LLVM's programs")
    parser.add_argument("--plugin", type=Path, help="the path of nvvmify-plugin.so")
    parser.add_argument("--make", action="append", choices=FILES, help="default: all")
    options = parser.parse_args()
    for source in options.sources:
        preparer = Preparer(options, source)
        if source.suffix != ".cu":
            preparer.take_ir()
            continue
        for name in options.make or [name for name in FILES if name != "optimized.bc"]:
            preparer.make(name)


if __name__ == "__main__":
    try:
        main()
    except (CommandError, OSError) as error:
        sys.exit(f"error: {error}")
