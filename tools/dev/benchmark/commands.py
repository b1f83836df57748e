"""Finding the CUDA toolkit, and running its programs and others."""

import os
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent


class CommandError(Exception):
    pass


def cuda_root() -> Path:
    if home := os.environ.get("CUDA_HOME"):
        return Path(home).absolute()
    if nvcc := shutil.which("nvcc"):
        return Path(nvcc).resolve().parents[1]
    raise SystemExit("error: no CUDA toolkit; set CUDA_HOME, or put nvcc on the path")


def cuda_includes() -> list[Path]:
    """The folders of CUDA's headers, in NVIDIA's layout or conda's."""
    roots = [cuda_root(), *cuda_root().glob("targets/*")]
    folders = (root / name for root in roots for name in ("include", "include/cccl"))
    return [folder for folder in folders if folder.is_dir()]


def cuda_libraries() -> list[Path]:
    """The folders of CUDA's libraries, CUPTI's among them."""
    roots = [cuda_root(), *cuda_root().glob("targets/*"), cuda_root() / "extras/CUPTI"]
    folders = (root / name for root in roots for name in ("lib64", "lib"))
    return [folder for folder in folders if folder.is_dir()]


def run(*command: object, folder: Path | None = None) -> str:
    """Returns what the command printed."""
    words = list(map(str, command))
    try:
        done = subprocess.run(
            words, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
    except OSError as error:
        raise CommandError(f"can't run {words[0]}: {error.strerror}") from None
    if done.returncode:
        raise CommandError(f"{' '.join(words)}\n{done.stdout}")
    return done.stdout
