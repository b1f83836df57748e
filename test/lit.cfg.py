"""The test suite's features and substitutions."""

import ctypes
import os
import shutil
import sys
from pathlib import Path

import lit.formats
from lit.TestingConfig import SubstituteCaptures

build, source, deps = map(Path, (config.build_dir, config.source_dir, config.deps_dir))

config.name = "nvvmify"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".test", ".cu", ".cl"]
config.excludes = ["Inputs"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

env = config.environment
env["PYTHONPATH"] = str(build / "python")
env["PYTHONDONTWRITEBYTECODE"] = "1"
# The cache can't be made under a device, so each compile is real unless its test gives a folder.
env["XDG_CACHE_HOME"] = os.devnull
env["CUDA_CACHE_DISABLE"] = "1"
if config.sanitizer_runtime:
    config.available_features.add("sanitizers")
    env["LD_PRELOAD"] = config.sanitizer_runtime
    # Other programs leak, LLVM's libraries never unpoison what its headers poison, and the CUDA
    # driver maps memory into the shadow gap.
    env["ASAN_OPTIONS"] = "detect_leaks=0:allow_user_poisoning=0:protect_shadow_gap=0"
    # Some tests crash libNVVM on purpose, and nvcc crashes with the runtime preloaded.
    env["ASAN_OPTIONS"] += ":handle_segv=0"
    config.substitutions.append((r"(?<![\w/-])nvcc(?= -)", "env -u LD_PRELOAD nvcc"))


def find_cuda():
    nvcc = shutil.which("nvcc")
    roots = [os.environ.get("CUDA_HOME"), nvcc and Path(nvcc).resolve().parents[1]]
    roots += ["/usr/local/cuda", deps / "toolkit"]
    return next((Path(root) for root in roots if root and Path(root, "bin/ptxas").exists()), None)


def has_gpu():
    try:
        return ctypes.CDLL("libcuda.so.1").cuInit(0) == 0
    except OSError:
        return False


cuda = find_cuda() or lit_config.fatal(
    "no CUDA toolkit: run tools/setup/setup.sh, or set CUDA_HOME"
)
env["CUDA_HOME"] = str(cuda)
# conda-forge keeps FileCheck and its kin in libexec.
programs = [build / "bin", config.llvm_dir, Path(config.llvm_dir).parent / "libexec/llvm"]
env["PATH"] = os.pathsep.join([*map(str, programs), str(cuda / "bin"), os.environ["PATH"]])
# A toolkit may lack libnvfatbin, which the set-up script then takes from conda-forge.
env["CONDA_PREFIX"] = str(deps / "cuda")

features = {
    "gpu": has_gpu(),
    "llvm7": (deps / "llvm7/bin/llvm-dis").exists(),
    "llvm23": (deps / "llvm23/bin/clang-23").exists(),
    "mlir": (Path(config.llvm_dir) / "mlir-opt").exists(),
    "nvcc": (cuda / "bin/nvcc").exists(),
    "csmith": Path("/usr/include/csmith").exists(),
    "nvdisasm": (deps / "cuda/bin/nvdisasm").exists(),
    "nvfatbin": any(any(root.glob("lib*/libnvfatbin.so*")) for root in (cuda, deps / "cuda")),
    **{f"cuda-{v}": (deps / f"cuda-{v}").exists() for v in ("12.2", "12.4", "12.9", "13.2")},
}
config.available_features.update(name for name, present in features.items() if present)

plugin = build / "lib/nvvmify-plugin.so"
config_files = build / "share/nvvmify"
clang23 = str(deps / "llvm23/bin/clang-23")
if (toolchain := deps / "toolchain").exists():
    # The system may have no C and C++ headers.
    triple = "x86_64-conda-linux-gnu"
    clang23 += (
        f" --target={triple} --gcc-toolchain={toolchain} --sysroot={toolchain}/{triple}/sysroot"
    )
config.substitutions += [
    ("%opt", f"opt -load-pass-plugin={plugin}"),
    ("%plugin", str(plugin)),
    (
        "%clang_cuda",
        f"clang++ -xcuda -std=c++17 --cuda-path={cuda} -isystem {cuda}/include/cccl "
        "-Wno-unknown-cuda-version",
    ),
    ("%clang_config", f"clang++ --config={config_files}/clang.cfg -Wno-unknown-cuda-version"),
    ("%cuda", str(cuda)),
    ("%llvm7", str(deps / "llvm7/bin")),
    ("%clang23", clang23),
    (
        "%rewrite23",
        f"{deps}/llvm23/bin/clang-23 -w --target=nvptx64-nvidia-cuda -nogpulib -xir -emit-llvm "
        "-Xclang -disable-llvm-passes",
    ),
    # Prints the blocks of a page of the manual that are in one language.
    ("%blocks", f"sh {source}/test/Inputs/blocks.sh {source}/docs"),
    ("%deps", str(deps)),
    ("%build", str(build)),
    ("%root", str(source)),
    ("%python", sys.executable),
    ("%cxx", config.cxx),
    ("%cc", config.cc),
    # Every compile checks itself.
    (
        r"(?<![\w/'-])nvvmify (compile|check|run)(?= )",
        SubstituteCaptures(r"nvvmify \1 --verify-each"),
    ),
]
