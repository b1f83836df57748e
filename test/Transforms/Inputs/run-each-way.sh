#!/bin/bash
# run-each-way.sh FILE ARGUMENT...
#
# Prints the output of `nvvmify run`, if it is the same whichever way the code gets to the GPU.
file=$1
shift
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

cubin() { nvvmify run --verify-each "$file" "$@"; }
unoptimized() { nvvmify run --verify-each "$file" -O0 "$@"; }
lto() { nvvmify run --verify-each "$file" --lto "$@"; }
driver() { nvvmify run --verify-each "$file" --jit=opt-level=4 "$@"; }
# The modern reader starts at sm_100, but ordinary PTX of its making also runs on Hopper.
modern() {
  nvvmify compile --verify-each "$file" --arch=sm_100 --emit=ptx -o - $OPTIONS |
    sed 's/^\.target sm_100/.target sm_90/' > "$work/modern.ptx"
  nvvmify run "$work/modern.ptx" "$@"
}

status=0
for way in cubin unoptimized lto driver modern; do
  if ! $way $OPTIONS "$@" > "$work/$way" || ! diff "$work/cubin" "$work/$way" >&2; then
    echo "wrong by way of: $way" >&2
    status=1
  fi
done
cat "$work/cubin"
exit $status
