#!/usr/bin/env bash
# Installs LLVM 22, the build tools, and CUDA if there is none, and says what it
# installs.
#
#   --tests    also the linters, LLVM 7 and 23, the other CUDA toolkits, and the
#              tools that there are adapters for
#   --conda    take LLVM and the build tools from conda-forge, and not from apt.
#              That is also what happens where apt can't be used
#
# Debian packages go to the system. All else goes to $NVVMIFY_DEPS, by default
# build/deps.
source "$(dirname "$0")/common.sh"
deps=$NVVMIFY_DEPS

# Fails, and says why, where apt can't supply the packages.
from_apt() {
  local package missing=() sudo=()
  command -v apt-get >/dev/null || { say "this is not Debian or Ubuntu"; return 1; }
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID)); then
    # A password is asked for only where there is no other way.
    sudo=(sudo ${conda:+--non-interactive})
    "${sudo[@]}" true 2>/dev/null ||
      { say "only root can run: apt-get install ${missing[*]}"; return 1; }
  fi
  "${sudo[@]}" apt-get update -qq || return
  apt-cache show llvm-22-dev >/dev/null 2>&1 ||
    { say "apt has no LLVM 22 here, unless you add the LLVM project's repository"; return 1; }
  say "installing with apt: ${missing[*]}"
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# One list serves building and testing, so that LLVM never changes under a build.
install_toolchain() {
  from_conda toolchain {llvmdev,clangxx,clang-tools,compiler-rt,lld,lit,llvm-openmp}=22.1 \
    gxx=14 sysroot_linux-64=2.28 binutils ccache cmake git make ninja pkg-config python=3.12 zlib zstd
}

find_cuda() {
  local folder nvcc
  nvcc=$(command -v nvcc) && nvcc=$(dirname "$(realpath "$nvcc")")/..
  for folder in "${CUDA_HOME:-}" "${CUDA_PATH:-}" "$nvcc" /usr/local/cuda; do
    if [[ $folder && -e $folder/nvvm/libdevice && -e $folder/include/cuda.h ]]; then
      realpath "$folder"
      return
    fi
  done
}

# conda spreads a toolkit over its prefix. clang wants NVIDIA's layout.
install_cuda() {
  from_conda cuda-packages cuda-version=13.0 cuda-nvcc-impl cuda-cccl cuda-nvrtc \
    libcurand-dev libnvjitlink=13.0
  mkdir -p "$deps/toolkit"
  local target
  target=$(cd "$deps" && echo cuda-packages/targets/*-linux)
  ln -sfn ../cuda-packages/bin ../cuda-packages/nvvm "../$target/include" "$deps/toolkit"
  ln -sfn "../$target/lib" "$deps/toolkit/lib64"
}

# conda-forge has no libraries for Rust's GPU target, so they are built here.
install_rust() {
  from_conda rust rust=1.95 rust-src=1.95
  local library=$deps/rust/lib/rustlib/src/rust/library
  local out=$deps/rust/lib/rustlib/nvptx64-nvidia-cuda/lib
  [[ ! -e $out/libcompiler_builtins.rlib ]] || return 0
  say "building Rust's core for nvptx64-nvidia-cuda"
  local rustc=(env RUSTC_BOOTSTRAP=1 "$deps/rust/bin/rustc" --target=nvptx64-nvidia-cuda
    --edition=2024 --crate-type=rlib -O -Zforce-unstable-if-unmarked --cap-lints=allow
    --out-dir="$out")
  "${rustc[@]}" --crate-name=core "$library/core/src/lib.rs"
  "${rustc[@]}" --crate-name=compiler_builtins --cfg='feature="'{compiler-builtins,mem}'"' \
    "$library/compiler-builtins/compiler-builtins/src/lib.rs"
}

tests= no_apt=
for argument; do
  case $argument in
  --tests) tests=1 ;;
  --conda) no_apt=1 ;;
  *) die "unknown argument '$argument'; there are --tests and --conda" ;;
  esac
done

packages=(ccache clang-22 clang-tools-22 cmake g++ libomp-22-dev libpolly-22-dev
  libzstd-dev lld-22 llvm-22-dev llvm-22-tools ninja-build python3 zlib1g-dev)
[[ -z $tests ]] || packages+=(clang-format-22 clang-tidy-22 csmith git libclang-rt-22-dev
  libcsmith-dev llvm-22-runtime mlir-22-tools pkg-config python3-venv zstd)
if [[ $no_apt || -d $toolchain ]] || ! from_apt "${packages[@]}"; then
  install_toolchain
fi

# $deps/toolkit is the toolkit that the build and the tests use.
cuda=$(find_cuda)
if [[ $cuda && $cuda != "$(realpath -m "$deps")/toolkit" ]]; then
  mkdir -p "$deps"
  rm -rf "$deps/toolkit"
  ln -s "$cuda" "$deps/toolkit"
elif [[ $conda ]]; then
  [[ ! -L $deps/toolkit ]] || rm "$deps/toolkit"
  install_cuda
else
  die "no CUDA toolkit was found. Install NVIDIA's CUDA toolkit, 12.2 or later, and set" \
    "CUDA_HOME to it. Or install micromamba or conda, and this script will fetch the pieces."
fi
[[ $tests ]] || exit 0

if [[ -z $conda ]]; then
  say "with no micromamba or conda, the tests on other LLVMs, toolkits and tools are skipped"
  if [[ ! -x $deps/lint/bin/mypy ]]; then
    say "installing with pip into $deps/lint: ruff mypy"
    python3 -m venv "$deps/lint"
    "$deps/lint/bin/pip" install --quiet ruff mypy
  fi
  exit 0
fi
from_conda lint ruff mypy
from_conda llvm7 llvmdev=7.0.1
from_conda llvm23 clang-23
from_conda cuda cuda-version=13.0 cuda-cuobjdump cuda-nvdisasm libnvfatbin
for version in 12.2 12.4 12.9 13.2; do
  from_conda "cuda-$version" "cuda-version=$version" cuda-nvcc-tools cuda-nvrtc \
    cuda-nvvm-impl cuda-nvvm-tools "libnvjitlink=$version"
done
for version in 12.9 13.2; do
  from_conda "wheels-${version%.*}" "cuda-version=$version" cuda-{cccl,crt-dev,cudart-dev}_linux-64 \
    cuda-nvrtc cuda-nvvm-{impl,tools} libnvfatbin libnvjitlink
done
from_conda python python=3.11 cuda-version=13.2 cuda-bindings=13.2 cuda-core numba=0.61 \
  numba-cuda=0.5 triton=3.6
from_conda julia julia=1.12
install_rust
