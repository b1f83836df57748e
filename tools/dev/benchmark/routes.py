"""The ways from a source to a cubin that the kernel benchmark compares."""

from dataclasses import dataclass
from pathlib import Path

from commands import HERE, cuda_includes, cuda_root
from launches import Launch, read_launches

# Each route, and the one that its time is a ratio to. The second nvcc shows the noise.
PEERS = {
    "nvcc-again": "nvcc",
    "clang": "nvcc",
    "nvvmify": "nvcc",
    "plugin": "nvcc",
    "specialized": "nvcc",
    "adapt": "nvcc",
    "optimized": "llc",
    "lto": "nvcc",
    "no-lto": "nvcc",
}

Command = list[object]


@dataclass(frozen=True)
class Module:
    """A folder that prepare.py wrote."""

    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def arch(self) -> str:
        return (self.folder / "arch").read_text()

    @property
    def launches(self) -> list[Launch]:
        return read_launches(self.folder / "launches")

    def routes(self) -> dict[str, Command]:
        """The command of each route, without its output. The reference comes first.

        Any other PTX in the folder is a route too, under its own name.
        """
        routes: dict[str, Command] = {}
        source = HERE / "kernels" / f"{self.name}.cu"
        if source.exists():
            routes["nvcc"] = routes["nvcc-again"] = nvcc(source, self.arch)
        for ptx in sorted(self.folder.glob("*.ptx"), key=lambda path: (path.stem != "llc", path)):
            routes[ptx.stem] = [cuda_root() / "bin/ptxas", f"-arch={self.arch}", ptx]

        nvvmify: Command = ["nvvmify", "compile", "--no-cache", f"--arch={self.arch}"]
        front = self.folder / "front.bc"
        callee = source.with_stem(f"{self.name}_callee")
        if callee.exists():
            includes = [f"--include-dir={folder}" for folder in cuda_includes()]
            routes["no-lto"] = [*nvvmify, *includes, front, callee]
            routes["lto"] = [*routes["no-lto"], "--lto"]
        elif front.exists():
            facts = [f"--specialize={launch.specialization()}" for launch in self.launches]
            routes["nvvmify"] = [*nvvmify, front]
            routes["specialized"] = [*nvvmify, front, *facts]
            routes["adapt"] = [*nvvmify, front, "--adapt"]
        for optimized in self.folder.glob("optimized.*"):
            # clang spells CUDA's relaxed atomics as seq_cst ones, which llc then ignores.
            flags = ["--relaxed-atomics"] if source.exists() else []
            routes["optimized"] = [*nvvmify, *flags, optimized]
        return routes


def nvcc(source: Path, arch: str) -> Command:
    return [cuda_root() / "bin/nvcc", "-std=c++17", "-cubin", f"-arch={arch}", source]


def find_modules(folders: list[Path]) -> list[Module]:
    found = [path.parent for folder in folders for path in sorted(folder.glob("*/launches"))]
    return [module for module in map(Module, found) if module.launches]
