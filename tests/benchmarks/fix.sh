#!/usr/bin/env bash
# Prints the time and memory of fixing a folder of 50 copies of a file and one of 500, beside checking them.
# Usage: tests/benchmarks/fix.sh CHARACTER.glb    Needs time and a release build.
set -euo pipefail
rigscope=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../build/release/bin/rigscope
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for count in 50 500; do
    mkdir "$scratch/$count"
    for ((i = 0; i < count; ++i)); do cp "$1" "$scratch/$count/$i.glb"; done
    /usr/bin/time -q -f "check, $count files: %e s, %M KiB" "$rigscope" check "$scratch/$count" --engine raylib >/dev/null || true
    /usr/bin/time -f "fix, $count files: %e s, %M KiB" "$rigscope" fix "$scratch/$count" --engine raylib -o "$scratch/out" >/dev/null
done
