"""Shows an erratum's fault on each toolkit that is installed.

    show.py TEST DEPS COMMAND...

The erratum is the one whose entry in Errata.def names the file TEST. COMMAND runs twice for each
toolkit, with options added: once as usual, and once with the workaround turned off. FileCheck reads
all that it prints, and then a line such as "status 0".

- With the workaround, the test's FAULT lines must not match. Its RIGHT lines must; if it has none,
  the command must succeed.
- Without it, the FAULT lines must match on just those releases that the entry says have the fault.
- If the test calls its fault ERRATIC, no run proves it gone. It must then show in one of many runs
  on the release where it was first seen.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[3] / "tools/dev/docs"))
from errata_table import read_errata

test, deps, *command = sys.argv[1:]
[erratum] = [entry for entry in read_errata() if entry.test == Path(test).name]
text = Path(test).read_text()


def number(release):
    return tuple(map(int, release.split(".")))


def toolkits():
    """The release and folder of each toolkit that has the command's arch."""
    found = {}
    for folder in [*sorted(Path(deps).glob("cuda-1*")), os.environ["CUDA_HOME"]]:
        version = subprocess.check_output([f"{folder}/bin/ptxas", "--version"], text=True)
        release = re.search(r"release ([\d.]+),", version)[1]
        if number(release) >= (12, 9) or not re.search(r"sm_100|\+modern", " ".join(command)):
            found[release] = folder
    return found


def run(*options):
    prefix = "--option=" if command[0] == "nvvmify-fuzz" else "--"
    done = subprocess.run(
        command + [prefix + option for option in options],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    return done.stdout + b"\nstatus %d\n" % done.returncode


def matches(prefix, output):
    check = ["FileCheck", test, f"--check-prefix={prefix}"]
    status = subprocess.run(check, input=output, capture_output=True, check=False).returncode
    assert status in (0, 1), f"FileCheck can't read the {prefix} lines"
    return status == 0


def problems(release, toolkit):
    output = run(toolkit)
    is_right = matches("RIGHT", output) if "RIGHT:" in text else output.endswith(b"status 0\n")
    if not is_right or matches("FAULT", output):
        yield "the workaround fails", output

    if "ERRATIC" in text:
        off = f"disable-erratum={erratum.name}"
        runs = (run(toolkit, off, "timeout=20") for _ in range(50))
        if release == erratum.seen_in and not any(matches("FAULT", each) for each in runs):
            yield "the fault never shows", b""
        return

    expected = number(erratum.seen_in) <= number(release) and not (
        erratum.mended_in and number(erratum.mended_in) <= number(release)
    )
    # Only a hang that is expected gets a time limit, so that a slow machine fails no test.
    limit = ["timeout=2"] if expected and "time limit" in text else []
    output = run(toolkit, f"disable-erratum={erratum.name}", *limit)
    seen = matches("FAULT", output)
    print(f"{release}: {'seen' if seen else 'not seen'}")
    if seen != expected:
        yield f"the fault is {'there' if seen else 'gone'}; correct Errata.def", output


if erratum.where in ("Clang", "LLVM"):
    version = subprocess.check_output(["llvm-config", "--version"], text=True)
    releases = {version.split(".")[0]: os.environ["CUDA_HOME"]}
else:
    releases = toolkits()

failed = False
for release, folder in sorted(releases.items()):
    for problem, output in problems(release, f"cuda-path={folder}"):
        print(f"{erratum.name}, {release}: {problem}\n{output.decode(errors='replace')}")
        failed = True
sys.exit(failed)
