#!/usr/bin/env python3
"""Writes llvm-stress modules as cases, for `nvvmify-fuzz check` to take to a cubin.

They are full of undefined behaviour, so they are only compiled, never run.
"""

import argparse
import subprocess
from pathlib import Path

HEADER = """\
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
"""


def make_case(llvm_stress: str, seed: int, size: int) -> str:
    command = [llvm_stress, f"-seed={seed}", f"-size={size}"]
    text = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    # The linker would drop a function that is no kernel.
    return HEADER + text.replace("define void", "define ptx_kernel void")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the cases")
    parser.add_argument("--seed", type=int, default=0, help="the first module's seed")
    parser.add_argument("--modules", type=int, default=1000, help="how many to write")
    parser.add_argument("--size", type=int, default=100, help="instructions in each, roughly")
    parser.add_argument("--llvm-stress", default="llvm-stress", help="LLVM 22's llvm-stress")
    args = parser.parse_args()

    args.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(args.seed, args.seed + args.modules):
        case = make_case(args.llvm_stress, seed, args.size)
        (args.folder / f"stress-{seed}.ll").write_text(case)


if __name__ == "__main__":
    main()
