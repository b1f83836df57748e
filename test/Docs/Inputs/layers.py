"""Compares the layers of docs/design.md with the includes and the include paths of lib."""

import json
import re
import sys
from pathlib import Path

root, build = map(Path, sys.argv[1:])
lib = root / "lib"
table = (root / "docs/design.md").read_text().split("## Layers")[1].split("Outside `lib`")[0]
commands = json.loads((build / "compile_commands.json").read_text())

earlier = []
for folder, listed in re.findall(r"^\| `(\S+)` \|.*\|(.*)\|$", table, re.M):
    uses = set(listed.replace(",", "").split())
    assert uses <= set(earlier), f"{folder} uses a later folder"
    earlier.append(folder)

    for file in (lib / folder).glob("*.*"):
        for header in re.findall(
            r'^#include "(?!llvm/|nvvmify/)(.*)/[^/]*"', file.read_text(), re.M
        ):
            assert header in uses | {folder}, f"{file} includes from {header}"

    # These are all the folders whose headers the compiler can find.
    command = next(c["command"] for c in commands if Path(c["file"]).parent == lib / folder)
    visible = {
        str(header.parent.relative_to(path))
        for path in map(Path, re.findall(r"-I(\S+)", command))
        if path != root / "include"
        for header in path.rglob("*.h")
    }
    with_headers = {use for use in uses if any((lib / use).glob("*.h"))}
    assert visible - {folder} == with_headers, f"{folder} can include from {visible}"

assert set(earlier) == {str(file.parent.relative_to(lib)) for file in lib.rglob("*.cpp")}
