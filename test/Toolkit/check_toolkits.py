#!/usr/bin/env python3
"""Compiles every module of test/Cases to a cubin with each toolkit, on each reader that it has."""

import argparse
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("nvvmify")
parser.add_argument("toolkits", nargs="*", type=Path, help="folders, besides the default toolkit")
parser.add_argument("--deps", type=Path, help="take each cuda-* in this folder too")
parser.add_argument("--only", default="", metavar="REGEX", help="take the cases that match")
args = parser.parse_args()
cases = sorted(Path(__file__).parents[1].glob("Cases/**/*.ll"))
cases = [case for case in cases if re.search(args.only, case.name)]


def nvvmify(*words):
    return subprocess.run([args.nvvmify, *words], capture_output=True, text=True, check=False)


def check(options):
    info = json.loads(nvvmify("info", "--json", *options).stdout)
    if problem := info["pieces"]["libNVVM"]["problem"]:
        sys.exit(problem)

    def build(case, arch):
        flags = [f"--arch={arch}", "--no-cache", "--timeout=60", *options]
        done = nvvmify("compile", case, *flags, "-o", os.devnull)
        if done.returncode:
            print(f"{arch}: {done.stderr}", end="")
        return not done.returncode

    archs = [arch for arch in ("sm_75", "sm_90", "sm_100") if arch in info["archs"]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda pair: build(*pair), product(cases, archs)))
    version = info["pieces"]["libNVVM"]["version"]
    print(f"CUDA {version}: {sum(passed)} of {len(passed)} compile, for {', '.join(archs)}")
    return bool(passed) and all(passed)


toolkits = args.toolkits + (sorted(args.deps.glob("cuda-*")) if args.deps else [])
results = [check([f"--cuda-path={toolkit}"]) for toolkit in toolkits] + [check([])]
sys.exit(not all(results))
