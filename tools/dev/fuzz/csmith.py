#!/usr/bin/env python3
"""Writes Csmith programs as cases, for `nvvmify-fuzz check` to run on a GPU.

Each case expects the checksum that its program has on this CPU.
"""

import argparse
import itertools
import subprocess
import tempfile
from pathlib import Path

# libNVVM is slow on large programs, and one GPU thread on long ones.
LIMITS = ["--no-argc", "--max-funcs", "4", "--max-block-depth", "3", "--max-array-dim", "2"]
LINES = range(150, 900)
SECONDS = 0.1

# It stands in for Csmith's own header, which needs a C library.
HEADER = """\
#include <limits.h>
#include <stdint.h>
#define STATIC static
#define FUNC_NAME(name) (safe_##name)
#define LOG_INDEX
#define LOG_EXEC
#define UNDEFINED(value) (value)
#define UNSAFE_FLOAT
#include <safe_math.h>
static uint32_t checksum;
static void add(uint64_t x) { checksum = (checksum * 31 + (uint32_t)x) * 31 + (x >> 32); }
#define transparent_crc(value, name, flag) add(value)
#define crc32_gentab()
#define platform_main_begin()
#define platform_main_end(crc, flag)
#define printf(...)
#define main static program
"""

FOOTER = """
#undef main
#ifdef __NVPTX__
__attribute__((nvptx_kernel)) void k(uint32_t *out, uint32_t *in) { program(); *out = checksum; }
#else
int main(void) { program(); __builtin_printf("%08x", checksum); }
#endif
"""


def make_case(args: argparse.Namespace, seed: int, work: Path) -> str | None:
    """The case for a seed, unless its program is trivial, large, slow or misaligned."""

    def output(*command: str, timeout: float | None = None) -> str:
        return subprocess.check_output(command, cwd=work, text=True, timeout=timeout)

    program = output(args.csmith, "--seed", str(seed), *LIMITS)
    if program.count("\n") not in LINES:
        return None
    (work / "csmith.h").write_text(HEADER)
    (work / "program.c").write_text(program + FOOTER)
    clang = [args.clang, "-w", "-ffreestanding", "-fsigned-char", f"-I{args.include}", "program.c"]
    # Csmith takes the addresses of packed members, which a GPU can't follow. The sanitizer
    # finds those accesses, unless they are volatile.
    output(*clang, "-fsanitize=alignment", "-fsanitize-trap=all", "-Dvolatile=", "-o", "program")
    try:
        checksum = output("./program", timeout=SECONDS)
    except subprocess.SubprocessError:
        return None
    # Every other one reaches nvvmify as clang's front end leaves it.
    raw = ["-Xclang", "-disable-llvm-passes"] if seed % 2 else []
    module = output(*clang, "--target=nvptx64-nvidia-cuda", "-O2", *raw, "-S", "-emit-llvm", "-o-")
    return f"; EXPECT: {checksum}\n{module}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the cases")
    parser.add_argument("--seed", type=int, default=0, help="the first seed to try")
    parser.add_argument("--programs", type=int, default=200, help="how many to write")
    parser.add_argument("--clang", default="clang", help="clang 22")
    parser.add_argument("--csmith", default="csmith")
    parser.add_argument("--include", default="/usr/include/csmith", help="Csmith's headers")
    args = parser.parse_args()

    args.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as work:
        cases = ((seed, make_case(args, seed, Path(work))) for seed in itertools.count(args.seed))
        usable = ((seed, case) for seed, case in cases if case)
        for seed, case in itertools.islice(usable, args.programs):
            (args.folder / f"csmith-{seed}.ll").write_text(case)


if __name__ == "__main__":
    main()
