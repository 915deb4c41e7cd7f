#!/usr/bin/env bash
# Draws each model with three.js (left) and Rigscope (right), and prints how many 8-bit sRGB steps their colour channels
# differ by, over the pixels that are not black in both.
# Usage: tests/benchmarks/pictures.sh ENV.hdr MODEL...
# Needs chromium, imagemagick, python3, `npm ci` in tests/web_engines and a release build.
#   OUT       The folder for the pictures. Default: build/pictures
#   RIGSCOPE  Another program to draw with
set -euo pipefail
if (($# < 2)); then
    echo "Usage: $0 ENV.hdr MODEL..." >&2
    exit 2
fi
root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../..
rigscope=${RIGSCOPE:-$root/build/release/bin/rigscope}
out=${OUT:-$root/build/pictures}
environment=$(readlink -f "$1")
shift
mkdir -p "$out"

# MToon takes no environment, so three.js gets the two lights that Rigscope makes of this one.
read -ra toon_lights < <("$rigscope" render "$1" --environment "$environment" --size 16x16 --json -o "$out/probe.png" |
    python3 -c '
import json, sys
made = json.load(sys.stdin)["environment"]
listed = lambda values, scale: ",".join(f"{value * scale:.4f}" for value in values)
print("--light-direction=" + listed(made["key_direction"], 1),
      "--light-color=" + listed(made["key_color"], 0.9 / max(made["key_color"])),
      "--ambient-color=" + listed(made["mean_color"], 0.1 / max(made["mean_color"])))')

# Draws MODEL to STEM.threejs.png and writes its camera to STEM.rigscope, unless they are there from the same inputs.
draw_reference() {
    local model=$1 stem=$2 lights=() inputs camera
    if [[ ${model,,} == *.vrm ]]; then lights=("${toon_lights[@]}"); fi
    inputs="$(cksum "$environment" "$model") ${lights[*]}"
    if [[ -f $stem.threejs.png && -f $stem.rigscope && -f $stem.inputs && $(<"$stem.inputs") == "$inputs" ]]; then
        return
    fi
    camera=$(node "$root/tests/web_engines/picture.js" "$environment" "$model" "$stem.threejs.png" "${lights[@]}") ||
        return
    printf '{"format": "rigscope-workspace", "version": 1, "character": "%s", "camera": %s}\n' \
        "${model//\"/\\\"}" "$camera" >"$stem.rigscope"
    echo "$inputs" >"$stem.inputs"
}

pixels() { convert "$1" -alpha off -depth 8 rgb:- | od -An -v -tu1 -w3; }

# Prints the mean and the 95th percentile as table cells.
difference() {
    paste <(pixels "$1") <(pixels "$2") | awk '
        $1 + $2 + $3 + $4 + $5 + $6 > 0 {
            for (i = 1; i <= 3; ++i) {
                steps = $i > $(i + 3) ? $i - $(i + 3) : $(i + 3) - $i
                ++counts[steps]
                sum += steps
                ++total
            }
        }
        END {
            for (steps = 0; (seen += counts[steps]) < 0.95 * total;) ++steps
            if (total) printf "%.1f | %d", sum / total, steps
            else printf "empty | empty"
        }'
}

status=0
echo "| Model | Mean | 95th percentile |"
echo "| --- | --- | --- |"
for model in "$@"; do
    name=$(basename "${model%.*}")
    stem=$out/$name
    if draw_reference "$(readlink -m "$model")" "$stem" &&
        "$rigscope" render "$stem.rigscope" --environment "$environment" --background black --no-ground \
            --size 640x480 -o "$stem.rigscope.png" >/dev/null; then
        convert "$stem.threejs.png" "$stem.rigscope.png" +append "$stem.png"
        echo "| $name | $(difference "$stem.threejs.png" "$stem.rigscope.png") |"
    else
        echo "| $name | failed | failed |"
        status=1
    fi
done
exit "$status"
