#!/usr/bin/env bash
# Packs the tests and benchmarks for a GPU host that has CUDA, Python and no
# LLVM. The nvvmify-gpu-bundle target runs this.
#
#   bundle.sh SOURCE BUILD LLVM-BIN OUTPUT
set -euo pipefail

source=$1 build=$2 llvm=$3 output=$4
stage=$build/gpu-bundle/nvvmify-gpu-tests
rm -rf "$stage"
mkdir -p "$stage"/build/{lib,llvm/bin,llvm/lib,test}

cp -r "$source"/{README.md,docs,examples,include,test,tools} "$stage"
install -D "$source/lib/Support/Errata.def" "$stage/lib/Support/Errata.def"
cp -r "$build"/{bin,prebuilt,python} "$stage/build"
cp -rP "$build"/lib/{libnvvmify.so*,nvvmify} "$stage/build/lib"
cp -L "$llvm"/{FileCheck,count,not,split-file} "$stage/build/llvm/bin"
# Debian links these with Z3, and they look for it in ../lib.
ldd "$llvm/FileCheck" | awk '/libz3/ { print $3 }' | xargs -r cp -Lt "$stage/build/llvm/lib"
cp -rL "$llvm/../utils/lit/lit" "$stage/build/llvm/lit"
find "$stage/build" -type f -perm -u+x -exec "$llvm/llvm-strip" {} \; 2>/dev/null

cat >"$stage/build/test/lit.site.cfg.py" <<'END'
from pathlib import Path

root = Path(__file__).resolve().parents[2]
config.source_dir = str(root)
config.build_dir = str(root / "build")
config.llvm_dir = str(root / "build/llvm/bin")
config.deps_dir = str(root / "build/deps")
config.cc, config.cxx, config.sanitizer_runtime = "cc", "c++", ""

lit_config.load_config(config, config.source_dir + "/test/lit.cfg.py")
END

cat >"$stage/run-tests" <<'END'
#!/bin/sh
# Runs the tests that need a GPU. Arguments go to lit.
cd "$(dirname "$0")"
PYTHONPATH=build/llvm exec python3 -c 'from lit.main import main; main()' -sv --show-unsupported "$@" \
  $(grep -rlE 'REQUIRES:.*[ ,]gpu\b' test | sed 's,^,build/,')
END
chmod +x "$stage/run-tests"

# Each program holds much the same LLVM, which a long window stores once.
tar -C "$stage/.." -c --exclude=__pycache__ nvvmify-gpu-tests | zstd -qf -9 -T0 --long=27 -o "$output"
rm -rf "$build/gpu-bundle"
echo "On the GPU host: tar xf $(basename "$output") && nvvmify-gpu-tests/run-tests"
