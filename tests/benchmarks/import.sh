#!/usr/bin/env bash
# Prints the time and peak memory that large files take to open, beside those of files a tenth their size.
# Usage: tests/benchmarks/import.sh    Needs time and a release build.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build/release/bin/rigscope-make-fixtures large "$scratch"
for file in "$scratch"/{vertices,chain,take}-{tenth,full}.{fbx,glb}; do
    # The fastest of five runs. The memory is that of the larger of the two processes.
    for _ in 1 2 3 4 5; do
        start=$(date +%s%N)
        /usr/bin/time -o "$scratch/memory" -f %M build/release/bin/rigscope info "$file" >/dev/null 2>&1
        echo "$((($(date +%s%N) - start) / 1000000)) ms, $(($(<"$scratch/memory") / 1024)) MiB: ${file##*/}"
    done | sort -n | sed -n 1p
done
