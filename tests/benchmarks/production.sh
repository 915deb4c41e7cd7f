#!/usr/bin/env bash
# Prints the time and peak memory that production-sized files take to read and to draw, beside those of a tenth of each.
# Usage: tests/benchmarks/production.sh    Needs time and a release build.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build/release/bin/rigscope-make-fixtures production "$scratch"
for file in "$scratch"/{morphs,channels,textures}-{tenth,full}.glb; do
    for command in info "render --clip-index 0 --time 0.5 --size 640x480 -o $scratch/picture.png"; do
        for _ in 1 2 3; do
            # shellcheck disable=SC2086
            /usr/bin/time -o "$scratch/used" -f '%e s, %M KiB' build/release/bin/rigscope $command "$file" >/dev/null 2>&1
            echo "$(<"$scratch/used"): ${command%% *} ${file##*/}"
        done | sort -n | sed -n 1p
    done
done
