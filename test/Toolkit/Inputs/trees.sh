# Makes toolkits of each layout in the current folder, and defines `bare`.

real() { nvvmify info | awk -v name="$1" '$1 == name { print $3 }'; }
nvvm=$(real libNVVM) libdevice=$(real libdevice) linker=$(real nvJitLink)

put() { mkdir -p "$(dirname "$2")" && ln -s "$1" "$2"; }

# tree ROOT LIBNVVM LIBDEVICE-FOLDER [NVJITLINK]
tree() {
  put "$nvvm" "$1/$2"
  put "$libdevice" "$1/$3/libdevice.10.bc"
  if [ $# = 4 ]; then put "$linker" "$1/$4"; fi
}

multiarch=lib/$(uname -m)-linux-gnu
target=targets/$(uname -m | sed s/aarch64/sbsa/)-linux
wheels=lib/python3.12/site-packages/nvidia

tree installer nvvm/lib64/libnvvm.so.4 nvvm/libdevice lib64/libnvJitLink.so.13
tree conda nvvm/lib64/libnvvm.so.4.0.0 nvvm/libdevice "$target/lib/libnvJitLink.so.12.9.86"
tree debian "$multiarch/libnvvm.so.4" lib/nvidia-cuda-toolkit/libdevice "$multiarch/libnvJitLink.so.12"
tree pip12/$wheels cuda_nvcc/nvvm/lib64/libnvvm.so cuda_nvcc/nvvm/libdevice nvjitlink/lib/libnvJitLink.so.12
tree pip13/$wheels/cu13 lib/libnvvm.so.4 nvvm/libdevice lib/libnvJitLink.so.13
tree no-linker lib/libnvvm.so.4 nvvm/libdevice
put "$nvvm" no-libdevice/lib/libnvvm.so.4
nvvm=gone tree dangling lib/libnvvm.so.4 nvvm/libdevice

# Neither a stub nor a stray file may be taken for the library.
touch installer/lib64/libnvJitLink.so installer/lib64/libnvJitLink.so.13.bak

install -D /bin/true installer/bin/nvcc
put ../installer/bin/nvcc links/nvcc
install -D /bin/false pip12/bin/python3
touch pip12/pyvenv.cfg
mkdir shims
printf '#!/bin/sh\necho %s\n' "$PWD/pip13/${wheels%/*}" > shims/python3
chmod +x shims/python3

# Runs a command with no way to find CUDA but what is in $settings.
settings=
bare() {
  local programs=$(dirname "$(command -v nvvmify)")
  local first=$(command -v "$1")
  shift
  env -i XDG_CACHE_HOME=/dev/null NVVMIFY_SYSTEM_PREFIXES="${NVVMIFY_SYSTEM_PREFIXES-}" \
    PATH="$programs" $settings "$first" "$@"
}
