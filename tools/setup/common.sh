# What the scripts in this folder share.
set -euo pipefail

cd "$(dirname "$0")/../.."
export NVVMIFY_DEPS=${NVVMIFY_DEPS:-$PWD/build/deps}

# configure FOLDER C-COMPILER C++-COMPILER [OPTION...]
configure() {
  local compilers=()
  # A folder that exists keeps its compilers.
  [[ -e $1/CMakeCache.txt ]] || compilers=(-G Ninja -DCMAKE_C_COMPILER="$2" -DCMAKE_CXX_COMPILER="$3")
  cmake -S . -B "$1" "${compilers[@]}" -DNVVMIFY_DEPS="$NVVMIFY_DEPS" "${@:4}"
}
