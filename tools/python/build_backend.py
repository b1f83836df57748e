"""A PEP 517 backend that builds the package with CMake.

CMAKE_ARGS adds to CMake's command line. With the config setting build-dir, as in
`pip wheel --config-settings build-dir=$PWD/build tools/python`, an existing build tree is used.
"""

import base64
import hashlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

HERE = Path(__file__).resolve().parent
# An sdist holds the CMake project in a folder of its own.
SOURCE = HERE / "native" if (HERE / "native").is_dir() else HERE.parent.parent
VERSION = re.findall(r"project\(nvvmify VERSION (\S+)", (SOURCE / "CMakeLists.txt").read_text())[0]
NAME = f"nvvmify-{VERSION}"
# NVIDIA's wheels, in the versions that are tested. nvFatbin came with CUDA 12.4.
EXTRAS = {
    "cu12": [
        *(
            f"nvidia-{name}-cu12>=12.2,<13"
            for name in ("cuda-nvcc", "nvjitlink", "cuda-nvrtc", "cuda-runtime", "cuda-cccl")
        ),
        "nvidia-nvfatbin-cu12>=12.4,<13",
    ],
    "cu13": [
        f"nvidia-{name}>=13,<13.3"
        for name in (
            "nvvm",
            "nvjitlink",
            "cuda-nvrtc",
            "cuda-runtime",
            "cuda-cccl",
            "cuda-crt",
            "nvfatbin",
        )
    ],
}
REQUIREMENTS = "".join(
    f"Provides-Extra: {extra}\n"
    + "".join(f'Requires-Dist: {wheel}; extra == "{extra}"\n' for wheel in wheels)
    for extra, wheels in EXTRAS.items()
)
METADATA = f"""\
Metadata-Version: 2.1
Name: nvvmify
Version: {VERSION}
Summary: Compiles LLVM IR with NVIDIA's libNVVM, links it, and launches its kernels
License: Apache-2.0 WITH LLVM-exception
Requires-Python: >=3.10
{REQUIREMENTS}""".encode()
ENTRY_POINTS = b"""\
[console_scripts]
nvvmify = nvvmify.__main__:main
nvvmify-rust-linker = nvvmify.__main__:_rust_linker
"""

Settings = Mapping[str, str] | None


def _cmake(*arguments: str | Path) -> None:
    if not shutil.which("cmake"):
        raise SystemExit("building nvvmify needs CMake, a C++ compiler and LLVM 22's headers")
    subprocess.run(["cmake", *arguments], check=True)


def _install(build: Path, prefix: Path) -> None:
    if not (build / "CMakeCache.txt").exists():
        extra = shlex.split(os.environ.get("CMAKE_ARGS", ""))
        _cmake("-S", SOURCE, "-B", build, "-DNVVMIFY_BUILD_TESTS=OFF", *extra)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    _cmake("--build", build, "--target", "nvvmify-python", "--parallel", jobs)
    _cmake("--install", build, "--component", "python", "--prefix", prefix, "--strip")


def _write_wheel(tree: Path, directory: Path) -> str:
    """Packs an installed python component, and returns the wheel's file name."""
    tag = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    info = f"{NAME}.dist-info"
    paths = sorted(path for path in tree.rglob("*") if path.is_file())
    files = {path.relative_to(tree).as_posix(): path.read_bytes() for path in paths}
    files[f"{info}/METADATA"] = METADATA
    files[f"{info}/LICENSE.txt"] = (SOURCE / "LICENSE.txt").read_bytes()
    files[f"{info}/entry_points.txt"] = ENTRY_POINTS
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: nvvmify\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    record = ""
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        record += f"{name},sha256={digest},{len(data)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel = directory / f"{NAME}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            mode = 0o100755 if os.access(tree / name, os.X_OK) else 0o100644
            entry.external_attr = mode << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        build = Path((config_settings or {}).get("build-dir") or Path(scratch, "build"))
        _install(build, Path(scratch, "tree"))
        return _write_wheel(Path(scratch, "tree"), Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    def skip_caches(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
        return None if entry.name.endswith(("__pycache__", "_cache")) else entry

    sdist = Path(sdist_directory, f"{NAME}.tar.gz")
    with tarfile.open(sdist, "w:gz") as archive:
        for name in ("pyproject.toml", "build_backend.py"):
            archive.add(HERE / name, f"{NAME}/{name}")
        for name in (
            "CMakeLists.txt",
            "LICENSE.txt",
            "README.md",
            "docs",
            "cmake",
            "include",
            "lib",
            "tools",
        ):
            if (SOURCE / name).exists():
                archive.add(SOURCE / name, f"{NAME}/native/{name}", filter=skip_caches)
        entry = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(METADATA)
        archive.addfile(entry, io.BytesIO(METADATA))
    return sdist.name
