"""A CUDA program to compare: a lone .cu file, or a folder.

A folder may hold a file program.ini of `KEY = VALUE` lines, each of them optional:

    sources      the files to compile, or patterns. Default: *.cu *.cpp
    flags        for both compilers, such as -Iinclude -DN=100 -lcublas
    nvcc-flags   for nvcc alone
    clang-flags  for clang alone
    fast-math    yes: compile device code with fast math
    data         the files that the program reads from its current folder, or patterns
    arguments    its command line
    status       its exit status. Default: 0
    expect       a regular expression that its output must contain
    reject       one that its output must not contain
    same         one that picks the output lines that must equal those of nvcc's build
    tolerance    the relative error allowed to the numbers in those lines. Default: 0
"""

import configparser
import math
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

SETTINGS = "program.ini"
DEFAULTS = {
    "sources": "*.cu *.cpp",
    "flags": "",
    "nvcc-flags": "",
    "clang-flags": "",
    "fast-math": "no",
    "data": "",
    "arguments": "",
    "status": "0",
    "expect": "",
    "reject": "",
    "same": "",
    "tolerance": "0",
}
NUMBER = re.compile(r"([-+]?\d+\.?\d*(?:[eE][-+]?\d+)?)")


class ProgramError(Exception):
    pass


@dataclass(frozen=True)
class Check:
    """What makes a run's result right."""

    status: int
    expect: re.Pattern[str] | None
    reject: re.Pattern[str] | None
    same: re.Pattern[str] | None
    tolerance: float

    def verify(self, status: int, output: str, reference: str) -> None:
        """Raises an error unless the result is right. The reference is nvcc's build's output."""
        if status != self.status:
            ending = f"signal {-status}" if status < 0 else f"exit status {status}"
            raise ProgramError(ending + last_lines(output))
        if self.reject and (match := self.reject.search(output)):
            raise ProgramError(f"the output has '{match[0]}'{last_lines(output)}")
        if self.expect and not self.expect.search(output):
            raise ProgramError(f"the output lacks '{self.expect.pattern}'{last_lines(output)}")
        if not self.same:
            return
        ours = list(filter(self.same.search, output.splitlines()))
        theirs = list(filter(self.same.search, reference.splitlines()))
        if not ours:
            raise ProgramError(f"the output lacks '{self.same.pattern}'{last_lines(output)}")
        if len(ours) != len(theirs):
            raise ProgramError(f"{len(ours)} lines to compare, where nvcc has {len(theirs)}")
        for line, expected in zip(ours, theirs, strict=True):
            if not self.alike(line, expected):
                raise ProgramError(f"'{line}', where nvcc has '{expected}'")

    def alike(self, line: str, expected: str) -> bool:
        if not self.tolerance:
            return line == expected
        ours, theirs = (NUMBER.split("".join(f"{w} " for w in s.split())) for s in (line, expected))
        return ours[::2] == theirs[::2] and all(
            math.isclose(float(a), float(b), rel_tol=self.tolerance)
            for a, b in zip(ours[1::2], theirs[1::2], strict=True)
        )


def last_lines(output: str) -> str:
    return "".join(f"\n    {line[:200]}" for line in output.strip().splitlines()[-5:])


class Program:
    def __init__(self, path: Path) -> None:
        self.folder = path if path.is_dir() else path.parent
        file = path / SETTINGS
        self.text = file.read_text() if file.is_file() else ""
        parser = configparser.ConfigParser(DEFAULTS, interpolation=None, delimiters="=")
        try:
            parser.read_string(f"[program]\n{self.text}", SETTINGS)
            settings = parser["program"]
            if unknown := [*parser.sections()[1:], *(set(settings) - set(DEFAULTS))]:
                raise ValueError(f"unknown key '{unknown[0]}'")
            self.sources = shlex.split(settings["sources"]) if path.is_dir() else [path.name]
            self.flags = shlex.split(settings["flags"])
            self.nvcc_flags = shlex.split(settings["nvcc-flags"])
            self.clang_flags = shlex.split(settings["clang-flags"])
            self.fast_math = parser.getboolean("program", "fast-math")
            self.data = shlex.split(settings["data"])
            self.arguments = shlex.split(settings["arguments"])
            expect, reject, same = (
                re.compile(settings[key], re.MULTILINE) if settings[key] else None
                for key in ("expect", "reject", "same")
            )
            tolerance = float(settings["tolerance"])
            if not tolerance >= 0:
                raise ValueError("the tolerance must be 0 or more")
            self.check = Check(int(settings["status"]), expect, reject, same, tolerance)
        except (configparser.Error, re.error, ValueError) as error:
            raise ProgramError(f"{file}: {error}") from None

    def files(self, patterns: list[str]) -> list[Path]:
        """Paths from the program's folder. A plain name must exist; a pattern may match nothing."""
        found = []
        for pattern in patterns:
            if Path(pattern).is_absolute():
                raise ProgramError(f"{pattern} is not a relative path")
            matches = sorted(self.folder.glob(pattern))
            if not matches and not set(pattern) & set("*?["):
                raise ProgramError(f"no file {self.folder / pattern}")
            found += [path.relative_to(self.folder) for path in matches]
        return list(dict.fromkeys(found))


def find_programs(folder: Path) -> dict[str, Path]:
    """A subfolder with neither CUDA source nor settings, such as one of headers, is no program."""
    programs = {}
    for path in sorted(folder.iterdir()):
        if path.is_dir() and ((path / SETTINGS).exists() or any(path.glob("*.cu"))):
            programs[path.name] = path
        elif path.suffix == ".cu":
            programs[path.name if path.with_suffix("").exists() else path.stem] = path
    return programs
