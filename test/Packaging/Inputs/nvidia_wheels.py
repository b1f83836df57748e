"""nvidia_wheels.py PREFIX FOLDER: packs a conda environment's CUDA as NVIDIA's wheels are packed.

They have the names, versions and layout of those on the package index, so that the extras can be
installed without it.
"""

import json
import re
import sys
from pathlib import Path
from zipfile import ZipFile

prefix, folder = map(Path, sys.argv[1:])
packages = {
    p["name"]: p for p in (json.loads(f.read_text()) for f in prefix.glob("conda-meta/*.json"))
}
is_12 = packages["cuda-version"]["version"].startswith("12")
TARGET = "targets/x86_64-linux/"

# A conda package; its files, with the part of the path that stays; their wheel for 13, and for 12.
CONTENT = [
    (
        "cuda-nvvm-impl",
        r"(nvvm/lib64/libnvvm\.so)" if is_12 else r"nvvm/(lib64/libnvvm\.so\.4)",
        "nvvm",
        "cuda-nvcc",
    ),
    ("cuda-nvvm-tools", r"(nvvm/libdevice/.*)", "nvvm", "cuda-nvcc"),
    ("libnvjitlink", TARGET + r"(lib/.*\.so\.\d+)", "nvjitlink", "nvjitlink"),
    ("libnvfatbin", TARGET + r"(lib/.*\.so\.\d+)", "nvfatbin", "nvfatbin"),
    (
        "cuda-nvrtc",
        TARGET + r"(lib/libnvrtc(\.so\.\d+|-builtins\.so\.\d+\.\d+))",
        "cuda-nvrtc",
        "cuda-nvrtc",
    ),
    ("cuda-cudart-dev_linux-64", TARGET + "(include/.*)", "cuda-runtime", "cuda-runtime"),
    ("cuda-cccl_linux-64", TARGET + "(include/.*)", "cuda-cccl", "cuda-cccl"),
    ("cuda-crt-dev_linux-64", TARGET + "(include/.*)", "cuda-crt", "cuda-nvcc"),
]

folder.mkdir(exist_ok=True)
wheels = {}
for package, pattern, in_13, in_12 in CONTENT:
    name = f"nvidia-{in_12}-cu12" if is_12 else f"nvidia-{in_13}"
    home = in_12.replace("-", "_") if is_12 else "cu13"
    _, files = wheels.setdefault(name, (packages[package]["version"], {}))
    found = [match for path in packages[package]["files"] if (match := re.fullmatch(pattern, path))]
    assert found, package
    for match in found:
        files[f"nvidia/{home}/{re.sub('^lib64', 'lib', match[1])}"] = prefix / match[0]

for name, (version, files) in wheels.items():
    stem = f"{name.replace('-', '_')}-{version}"
    with ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        for inside, path in files.items():
            wheel.writestr(inside, path.read_bytes())
        info = f"{stem}.dist-info"
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        )
        wheel.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr(f"{info}/RECORD", "")
