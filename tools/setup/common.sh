# What the scripts in this folder share.
set -euo pipefail

cd "$(dirname "$0")/../.."
export NVVMIFY_DEPS=${NVVMIFY_DEPS:-$PWD/build/deps}

# conda-forge's LLVM and build tools. This exists only where apt is not used.
toolchain=$NVVMIFY_DEPS/toolchain
conda=$(command -v "${MAMBA_EXE:-micromamba}" mamba conda "${CONDA_EXE:-}" | head -n 1 || true)
PATH=$toolchain/bin:$PATH

# All that conda, ccache and nvvmify keep stays with the rest.
export XDG_CACHE_HOME=$NVVMIFY_DEPS/cache
export CONDA_PKGS_DIRS=${CONDA_PKGS_DIRS:-$XDG_CACHE_HOME/packages}
export CCACHE_DIR=${CCACHE_DIR:-$XDG_CACHE_HOME/ccache}

say() { printf 'setup: %s\n' "$*" >&2; }
die() { say "$@"; exit 1; }

# from_conda FOLDER PACKAGE...
from_conda() {
  local folder=$NVVMIFY_DEPS/$1
  shift
  # The stamp comes last, so an install that was cut short starts over.
  [[ $(cat "$folder/.packages" 2>/dev/null) != "$*" ]] || return 0
  [[ $conda ]] || die "this needs micromamba, mamba or conda, and none is on PATH"
  say "installing from conda-forge into $folder: $*"
  rm -rf "$folder"
  # conda lists each environment in its user's home. This one has just the settings.
  local home=$XDG_CACHE_HOME/home log=$XDG_CACHE_HOME/conda.log settings
  mkdir -p "$home" "$CONDA_PKGS_DIRS"
  for settings in ~/.{condarc,config,mambarc,netrc}; do
    [[ ! -e $settings ]] || ln -sfnt "$home" "$settings"
  done
  HOME=$home MAMBA_ROOT_PREFIX=$home "$conda" create --yes --prefix "$folder" --override-channels \
    --channel conda-forge "$@" &>"$log" || die "that failed:"$'\n'"$(tail -n 40 "$log")"
  echo "$*" >"$folder/.packages"
}

# configure FOLDER C-COMPILER C++-COMPILER [OPTION...]
configure() {
  local options=(-DNVVMIFY_DEPS="$NVVMIFY_DEPS")
  if [[ -d $toolchain ]]; then
    options+=(-DCMAKE_PREFIX_PATH="$toolchain")
    # What was configured for the system's LLVM starts again.
    grep -qsF "LLVM_DIR:PATH=$toolchain" "$1/CMakeCache.txt" || rm -f "$1/CMakeCache.txt"
  fi
  # Otherwise a folder that exists keeps its compilers.
  [[ -e $1/CMakeCache.txt ]] || options+=(-G Ninja -DCMAKE_C_COMPILER="$2" -DCMAKE_CXX_COMPILER="$3")
  cmake -S . -B "$1" "${options[@]}" "${@:4}"
}
