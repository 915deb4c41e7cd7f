#!/usr/bin/env bash
# Prints the crowd figures of docs/benchmarks.md. The two sides take turns, and each round gives a ratio.
# Usage: tests/benchmarks/crowd.sh CHARACTER CLIP OTHER_CLIP    Needs jq and a release build.
set -euo pipefail
program=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../build/release/bin/rigscope
bench=("$program" bench "$1" --clip "$2" --json)

# compare TITLE FIELD ROUNDS OPTIONS OTHER_OPTIONS
compare() {
    local round side options
    for ((round = 0; round < $3; ++round)); do
        for side in 4 5; do
            read -ra options <<<"${!side}"
            "${bench[@]}" "${options[@]}" | jq "$2"
        done | jq -sc .
    done | jq -rs --arg title "$1" 'def median: sort | .[length / 2 | floor];
        map(.[0] / .[1] * 100 | round / 100) as $ratios
        | "\($title): \(map(.[0]) | median) against \(map(.[1]) | median)"
          + ", ratio \($ratios | median) (\($ratios | min) to \($ratios | max))"'
}

ten_thousand="--instances 10000 --frames 100"
"${bench[@]}" --instances 10000 --frames 100 --blend "$3" | jq -c '{max_error, bytes_per_instance, palette_bytes}'
compare "ns a pose, exact and baked" .ns_per_pose 5 "--instances 10000 --frames 5 --path reference" "$ten_thousand"
compare "ns a pose, one thread and two" .ns_per_pose 21 "$ten_thousand" "$ten_thousand --threads 2"
compare "ns a pose, 100,000 and 1,000" .ns_per_pose 21 "--instances 100000 --frames 10" "--instances 1000 --frames 1000"
for count in 1000 10000; do
    compare "ms a frame of $count, one full draw each and instanced with LOD and impostors" .frame_ms.median 3 \
        "--instances $count --frames $((count == 1000 ? 3 : 1)) --draw single --no-lod" \
        "--instances $count --frames 20 --draw instanced"
done
compare "ms a frame of 1000 in full detail, one draw each and instanced" .frame_ms.median 3 \
    "--instances 1000 --frames 3 --draw single --no-lod" "--instances 1000 --frames 3 --draw instanced --no-lod"
for count in 100000 1000000; do
    compare "ms a frame of $count, posed on the processor and on the GPU" .frame_ms.median 3 \
        "--instances $count --frames 3 --threads 2 --draw instanced" "--instances $count --frames 3 --threads 2 --draw gpu"
done
