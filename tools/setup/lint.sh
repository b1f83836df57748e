#!/usr/bin/env bash
# Checks the format and lints all source. It needs a clang build in build/.
source "$(dirname "$0")/common.sh"

files() { git ls-files --cached --others --exclude-standard -- "$@"; }
python_tools=$NVVMIFY_DEPS/lint/bin
status=0

files '*.h' '*.c' '*.cpp' '*.cu' | xargs clang-format-22 --dry-run --Werror || status=1

files '*.py' | xargs "$python_tools/ruff" check --quiet || status=1
files '*.py' | xargs "$python_tools/ruff" format --check --quiet || status=1
for folder in $(files 'tools/*.py' | grep -oE '^tools/(dev/)?[^/]+' | sort -u); do
  "$python_tools/mypy" --cache-dir=build/mypy --strict --ignore-missing-imports \
    --no-error-summary "$folder" || status=1
done

# Where the build has no command for a file, clang-tidy borrows a neighbour's.
files '*.c' '*.cpp' | xargs -n 1 -P "$(nproc)" clang-tidy-22 -p build --quiet \
  --extra-arg={-I"$PWD"/{include,lib,tools/nvvmify},-I"$PWD/build/test/Packaging"} || status=1
exit $status
