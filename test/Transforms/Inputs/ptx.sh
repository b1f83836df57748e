#!/bin/bash
# ptx.sh ARCH ARGUMENT...
#
# Prints the PTX of `nvvmify compile`, once ptxas has accepted it. libNVVM uses its legacy reader
# below sm_100, and its modern one from there on. With PTXAS=-c, symbols may stay undefined.
set -e
arch=$1
shift
file=$(mktemp)
trap 'rm "$file"' EXIT
nvvmify compile --verify-each --arch="$arch" --emit=ptx -o - "$@" > "$file"
"$CUDA_HOME/bin/ptxas" -arch="$arch" -O0 $PTXAS -o /dev/null "$file"
cat "$file"
