#!/usr/bin/env bash
# Prints the figures of docs/benchmarks.md.
# Usage: tests/benchmarks/run.sh CHARACTER.glb CLIP_FILE.glb    Needs f3d, hyperfine, time and a release build.
set -euo pipefail
character=$(readlink -f "$1")
clip_file=$(readlink -f "$2")
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
bin=$PWD/build/release/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

echo "== render against F3D"
ours=("$bin/rigscope" render "$character" --size 1280x720 -o "$scratch/ours.png")
theirs=(f3d "$character" --output "$scratch/f3d.png" --resolution "1280,720")
for cache_off in false true; do
    echo "Mesa's shader cache turned off: $cache_off"
    MESA_SHADER_CACHE_DISABLE=$cache_off cmake/with_display.sh hyperfine --style basic --warmup 2 --runs 10 \
        -n rigscope "${ours[*]@Q}" -n f3d "${theirs[*]@Q}"
done
/usr/bin/time -f 'rigscope: %M KiB' "${ours[@]}"
cmake/with_display.sh /usr/bin/time -f 'f3d: %M KiB' "${theirs[@]}"

echo "== the window's first picture against F3D's"
python3 tests/benchmarks/launch.py "${ours[0]@Q} ${character@Q}" "f3d ${character@Q} --resolution 1366,768"

echo "== check"
for count in 100 1000; do
    mkdir "$scratch/$count"
    for ((i = 0; i < count; ++i)); do cp "$clip_file" "$scratch/$count/$i.glb"; done
    /usr/bin/time -f "$count files: %e s, %M KiB" "$bin/rigscope" check "$scratch/$count" >/dev/null
done

echo "== the window and the engine"
cmake/with_display.sh "$bin/rigscope-benchmarks" "$character"
